from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from sidepot.web.study.notepad.models import Entry

LONGEST_NAME = 100
LONGEST_NUMBER = 30


class UploadStage(models.TextChoices):
    WAITING = "waiting"
    READING = "reading"
    DONE = "done"
    FAILED = "failed"
    REMOVING = "removing"


class Upload(models.Model):
    """Files sent together. The entries that they add have this id as their `table_id`."""

    FORMAT = 1

    id = models.UUIDField(primary_key=True, default=uuid4)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    format = models.PositiveSmallIntegerField(default=FORMAT)  # of its pieces
    sent = models.DateTimeField(default=timezone.now)
    name = models.CharField(max_length=LONGEST_NAME)  # of the first file
    files = models.PositiveIntegerField()
    player = models.CharField(max_length=LONGEST_NAME, blank=True)  # the person's name, where a file has no hero
    stage = models.CharField(max_length=10, choices=UploadStage, default=UploadStage.WAITING)
    job = models.CharField(max_length=64, blank=True)

    # Hands. A file that can't be read at all counts as one.
    total = models.PositiveIntegerField(default=0)
    read = models.PositiveIntegerField(default=0)
    added = models.PositiveIntegerField(default=0)
    refused = models.PositiveIntegerField(default=0)
    watched = models.PositiveIntegerField(default=0)  # added, with no seat of the person's
    corrected = models.PositiveIntegerField(default=0, db_default=0)  # added in place of a copy with another seat
    superseded = models.PositiveIntegerField(default=0, db_default=0)  # added, and then corrected by a later upload

    def __str__(self) -> str:
        return f"upload {self.pk} of user {self.user_id}"

    @property
    def already_there(self) -> int:
        return max(self.read - self.refused - self.added, 0)

    @property
    def new(self) -> int:
        return max(self.added - self.corrected, 0)

    @property
    def has_hands(self) -> bool:
        """The notepad, or a later upload, may have taken them away."""
        return Entry.objects.filter(table_id=self.pk).exists()

    @property
    def busy(self) -> bool:
        return self.stage not in (UploadStage.DONE, UploadStage.FAILED)


class UploadPiece(models.Model):
    """Part of an upload's packed files, until they are read. A database may refuse a large row."""

    upload = models.ForeignKey(Upload, on_delete=models.CASCADE, related_name="pieces")
    data = models.BinaryField()

    class Meta:
        db_table = "imports_piece"

    def __str__(self) -> str:
        return f"a piece of upload {self.upload_id}"


class UploadClaim(models.Model):
    """A hand in an upload's files that is listed under another upload. It passes to this one if that is removed."""

    upload = models.ForeignKey(Upload, on_delete=models.CASCADE, related_name="claims")
    fingerprint = models.CharField(max_length=32)  # no foreign key: a correction replaces the entry
    superseded = models.BooleanField(default=False)  # this upload added it, and counts it as superseded

    class Meta:
        constraints = (models.UniqueConstraint(fields=["fingerprint", "upload"], name="one_claim_per_hand"),)

    def __str__(self) -> str:
        return f"the claim of upload {self.upload_id} to hand {self.fingerprint}"


class UploadRefusal(models.Model):
    upload = models.ForeignKey(Upload, on_delete=models.CASCADE, related_name="refusals")
    file = models.CharField(max_length=LONGEST_NAME)
    hand = models.PositiveIntegerField(null=True)  # its place in the file. None stands for the whole file
    number = models.CharField(max_length=LONGEST_NUMBER, blank=True)  # the site's own
    reason = models.TextField()

    class Meta:
        db_table = "imports_refusal"

    def __str__(self) -> str:
        return f"hand {self.hand} of {self.file}"
