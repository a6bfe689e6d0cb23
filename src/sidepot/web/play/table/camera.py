"""The face cards, and the route that reads one from a camera's frame."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from sidepot.errors import SidepotError
from sidepot.rules.action import FACES
from sidepot.web.core.limits.concurrency import allowance
from sidepot.web.core.refusals import status_of

# Under the 512 KB at which the server moves a request's body from memory to a temporary file.
MOST_BYTES = 256 * 1024


def face_cards(request: HttpRequest) -> HttpResponse:
    return render(request, "table/face_cards.html", {"faces": FACES})


def face_card(request: HttpRequest, face: str) -> HttpResponse:
    if face not in FACES:
        raise Http404
    return render(request, "table/face_card.html", {"faces": FACES, "shown": face})


@never_cache
@require_POST
def read_frame(request: HttpRequest) -> HttpResponse:
    """The body is the image itself, so that no upload handler writes it anywhere."""
    from sidepot.camera import read_face  # only rooms that use a camera pay for loading it

    if not request.user.is_authenticated:
        return _refusal("sit down at a table first", 403)
    if not (request.content_type or "").startswith("image/"):
        return _refusal("send the frame as an image", 415)
    frame = request.read(MOST_BYTES + 1)
    if len(frame) > MOST_BYTES:
        return _refusal(f"a frame is at most {MOST_BYTES // 1024} KB", 413)
    try:
        with allowance(request):
            return JsonResponse({"face": read_face(frame)})
    except SidepotError as error:
        return _refusal(str(error), status_of(error))


def _refusal(detail: str, status: int) -> HttpResponse:
    return JsonResponse({"detail": detail}, status=status)
