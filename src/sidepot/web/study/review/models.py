from django.conf import settings
from django.db import models

from sidepot.web.study.imports.models import Upload
from sidepot.web.study.notepad.models import Entry


class Grading(models.Model):
    """A hand that waits for its grades, and the job that is to give them."""

    entry = models.OneToOneField(Entry, on_delete=models.CASCADE, primary_key=True, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    job = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"the grading of entry {self.entry_id}"


class ImportGrading(models.Model):
    """An import that is being graded as a whole, and the latest job of the chain that does it."""

    upload = models.OneToOneField(Upload, on_delete=models.CASCADE, primary_key=True, related_name="+")
    job = models.CharField(max_length=64, blank=True)
    in_full = models.BooleanField(default=False)  # the first grades have all been given

    def __str__(self) -> str:
        return f"the grading of upload {self.upload_id}"
