"""Slow work, kept in the database and done by low-priority processes.

A job is a function under `django_tasks.task`. It may be run more than once, so it must be safe to repeat.
"""

QUICK = "default"  # seconds: someone may be waiting
LONG = "long"  # minutes. It has its own worker, so that it holds up nothing quick
QUEUES = (QUICK, LONG)

SPARE_TIME = -20  # a quick job of this priority or less waits while the server is busy
