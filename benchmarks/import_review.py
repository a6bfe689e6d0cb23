"""How long an import takes to get its first grades and its leaks. Exits 1 if 10,000 hands would take over a minute.

    SIDEPOT_TEST_HANDS=FOLDER python benchmarks/import_review.py [HANDS]

It imports Pluribus's hands on SQLite, presses Review, and does the jobs in this process, on one core. The time is
the processor's, and includes loading the coach and the charts.
"""

import os
import re
import sys
import tempfile
import time
from pathlib import Path

from _race import processor
from notepad import start_django
from threadpoolctl import threadpool_limits

HANDS, TARGET = 10_000, 60


def review(text: str, player: str) -> tuple[int, float]:
    """The hands, and the seconds from the press to the page that names their leaks."""
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test import Client

    from sidepot.web.core import jobs
    from sidepot.web.core.jobs.worker import work_off
    from sidepot.web.people.accounts.guests import create_guest
    from sidepot.web.study.imports import uploads
    from sidepot.web.study.progress.standing import PlayerProgress
    from sidepot.web.study.review.models import ImportGrading

    client, user = Client(HTTP_HOST="localhost"), create_guest()
    client.force_login(user)
    page = f"/tables/{uploads.receive(user, [SimpleUploadedFile('hands', text.encode())], player).pk}/review"
    work_off(jobs.LONG, "benchmark")
    began = time.process_time()
    client.post(page)
    while not ImportGrading.objects.get().in_full:
        work_off(jobs.QUICK, "benchmark", most=1)
    assert client.get(page).status_code == 200
    seconds, standing = time.process_time() - began, PlayerProgress(user.pk)
    print(*[leak.sentence for leak in standing.named_leaks()] or ["No leak."], sep="\n")
    return standing.first_graded(), seconds


def main() -> int:
    hands = int(sys.argv[1]) if len(sys.argv) > 1 else HANDS
    text = (Path(os.environ["SIDEPOT_TEST_HANDS"]) / "pluribus.phhs").read_text("utf-8")
    starts = [heading.start() for heading in re.finditer(r"(?m)^\[\d+\]", text)]
    with tempfile.TemporaryDirectory() as home, threadpool_limits(1):
        start_django(home)
        graded, seconds = review(text[: starts[hands] if hands < len(starts) else None], "Pluribus")
    print(f"{graded:,} hands on {processor()}: {seconds:.1f} s, {1000 * seconds / graded:.1f} ms a hand")
    return int(seconds / graded * HANDS > TARGET)


if __name__ == "__main__":
    sys.exit(main())
