from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from sidepot.web.people.accounts.models import User
from sidepot.web.study.ranked_guard import RankedGuard


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    """Only a POST has a table solved."""
    from sidepot.web.study.charts import page

    if isinstance(request.user, User):
        RankedGuard(request.user).keep_all()
    return page.solve(request) if request.method == "POST" else page.show(request)
