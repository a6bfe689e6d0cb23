"""Having the coach give first grades to all the imported hands that have none."""

from django.db.models import Exists, OuterRef

from sidepot.web.core.jobs import queue
from sidepot.web.study.imports.models import Upload, UploadStage
from sidepot.web.study.review import whole_import
from sidepot.web.study.review.models import ImportGrading

_MOST_UPLOADS = 50  # for one press


def start(user_id: int) -> None:
    """The latest imports first."""
    ungraded = whole_import.without_grades(OuterRef("pk"))
    uploads = Upload.objects.filter(Exists(ungraded), user_id=user_id).exclude(stage=UploadStage.REMOVING)
    for upload in uploads.order_by("-sent")[:_MOST_UPLOADS]:
        whole_import.start(upload)


def under_way(user_id: int) -> bool:
    jobs = ImportGrading.objects.filter(upload__user_id=user_id, in_full=False).values_list("job", flat=True)
    return "waiting" in queue.standings(jobs).values()
