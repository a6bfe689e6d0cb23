from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from ninja import Field, Router, Schema
from ninja.errors import HttpError
from ninja.security import HttpBearer, SessionAuth

from sidepot.web.core.limits import quotas
from sidepot.web.people.accounts import credentials, guests
from sidepot.web.people.accounts.absence import stays
from sidepot.web.people.accounts.models import User

router = Router(tags=["guests"])


class SignedRequest(HttpRequest):
    auth: User


def is_program(request: SignedRequest) -> bool:
    return str(request.META.get("HTTP_AUTHORIZATION", "")).lower().startswith("bearer")


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return guests.owner_of(token)


class BrowserSession(SessionAuth):
    """The page's own way in, with a CSRF check."""

    def __call__(self, request: HttpRequest) -> object:
        # A program that forgot its token should hear 401, and nothing about CSRF.
        return super().__call__(request) if settings.SESSION_COOKIE_NAME in request.COOKIES else None

    def authenticate(self, request: HttpRequest, key: str | None) -> User | None:
        if not key or not key.isalnum() or (user := credentials.session_owners([key]).get(key)) is None:
            return None
        if stays.extend(user):
            stays.fit_session(request)
        request.user = user
        return user


class Guest(Schema):
    token: str
    erased_after_days: int | None = Field(description="Of absence, with all that the guest has. Null if that is kept.")


@router.post("/guests", auth=None, response=Guest)
def create_guest(request: HttpRequest) -> Guest:
    """Make a guest. The token is shown only this once."""
    if not settings.GUESTS:
        raise HttpError(403, "this room admits no guests: sign in, and make a token on your account's page")
    quotas.GUESTS.spend(request)
    with transaction.atomic():
        return Guest(token=guests.issue_token(guests.create_guest()), erased_after_days=settings.GUEST_DAYS)
