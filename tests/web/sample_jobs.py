"""Jobs that leave a line in a file each time that they start."""

import os
import time
from pathlib import Path

from django_tasks import task


def _start(path):
    with Path(path).open("a") as file:
        print(os.getpid(), file=file)
    return len(Path(path).read_text().split())


@task
def fail(path, times):
    if _start(path) <= times:
        raise RuntimeError("not this time")


@task
def hang_once(path):
    if _start(path) == 1:
        time.sleep(600)
