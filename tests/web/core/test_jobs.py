import os
import sys
import time
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone
from django_tasks_db.models import DBTaskResult as Job

from sidepot.web.core.jobs import LONG, QUICK, queue, supervisor, worker
from tests.web import sample_jobs


@pytest.fixture
def starts(tmp_path):
    path = tmp_path / "starts"
    path.touch()
    return path


@pytest.fixture
def no_pauses(monkeypatch):
    monkeypatch.setattr(queue, "PAUSES", (timedelta(0),) * len(queue.PAUSES))


@pytest.mark.parametrize(("failures", "tries", "end"), [(0, 1, "done"), (2, 3, "done"), (9, 3, "failed")])
def test_a_job_gets_three_tries(run_jobs, no_pauses, starts, failures, tries, end):
    job = sample_jobs.fail.enqueue(str(starts), failures)
    standings = []
    for _ in range(5):
        standings.append(queue.standing(job.id))
        queue.tend()
        run_jobs(may_fail=True)

    assert len(starts.read_text().split()) == tries
    assert standings == ["waiting"] * tries + [end] * (5 - tries)


def test_a_job_is_taken_from_a_vanished_server_only_once_its_lease_is_over(db, no_pauses, monkeypatch, starts):
    sample_jobs.fail.enqueue(str(starts), 0)
    Job.objects.get().claim("elsewhere")
    start = timezone.now()

    def due_after(seconds, living=()):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(seconds=seconds))
        queue.tend(living)
        return queue.is_due(QUICK)

    assert not due_after(50)
    assert not due_after(3600, living=["elsewhere"])
    assert not due_after(3650)
    assert due_after(3670)


def test_old_jobs_are_forgotten(run_jobs, starts):
    old, new = (sample_jobs.fail.enqueue(str(starts), 0) for _ in range(2))
    run_jobs()
    Job.objects.filter(id=old.id).update(finished_at=timezone.now() - timedelta(days=2))

    queue.forget_old()

    assert [queue.standing(job) for job in (old.id, new.id, "nonsense")] == ["unknown", "done", "unknown"]


def test_a_server_is_busy_while_it_uses_over_a_quarter_of_a_core(monkeypatch):
    moment = {"now": 0, "used": 50}
    monkeypatch.setattr(worker, "monotonic", lambda: moment["now"])
    monkeypatch.setattr(worker.psutil.Process, "cpu_times", lambda _: (moment["used"] - 1, 1))
    monkeypatch.setattr(worker.psutil.Process, "children", lambda _: [])
    gauge, found = worker.Gauge(os.getpid()), []
    for now, used in ((2, 50.4), (4, 51), (5, 51), (6, 51.4)):
        moment.update(now=now, used=used)
        found.append(gauge.busy())

    assert found == [False, True, True, False]


@pytest.mark.parametrize(("module", "busy"), [("multiprocessing.spawn", True), (worker.__name__, False)])
def test_a_server_is_busy_with_its_other_answering_processes_but_not_with_its_jobs(monkeypatch, module, busy):
    moment = {"now": 0}
    child = SimpleNamespace(cmdline=lambda: ["python", "-m", module], cpu_times=lambda: (moment["now"], 0))
    monkeypatch.setattr(worker, "monotonic", lambda: moment["now"])
    monkeypatch.setattr(worker.psutil.Process, "cpu_times", lambda _: (0, 0))
    monkeypatch.setattr(worker.psutil.Process, "children", lambda _: [child])
    gauge = worker.Gauge(os.getpid())

    moment["now"] = 2

    assert gauge.busy() == busy


def test_looking_for_jobs_does_not_read_the_finished_ones(db, starts):
    if connection.vendor != "sqlite":
        pytest.skip("counts SQLite's steps")

    def steps_with(more_finished):
        job = {"args_kwargs": {}, "status": "SUCCESSFUL", "run_after": timezone.now(), "backend_name": "default"}
        Job.objects.bulk_create(Job(**job) for _ in range(more_finished))
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        queue.tend()
        assert [queue.is_due(name) for name in (QUICK, LONG)] == [True, False]
        connection.connection.set_progress_handler(None, 1)
        return len(steps)

    sample_jobs.fail.enqueue(str(starts), 0)
    few = steps_with(5)
    assert steps_with(300) <= few


@pytest.fixture
def real_crew(transactional_db, no_pauses, monkeypatch, tmp_path):
    """Its workers are real processes, on the test's database."""
    (tmp_path / "worker_settings.py").write_text(
        f"from tests.web.settings import *\nDATABASES['default']['NAME'] = {str(connection.settings_dict['NAME'])!r}"
    )
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "worker_settings")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), str(Path(__file__).parents[3])]))
    monkeypatch.setattr(supervisor, "_RESTART_SECONDS", 0)
    real = supervisor.Supervisor()

    def until(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            real.look()
            time.sleep(0.05)

    yield real, until
    real.dismiss()


@pytest.mark.slow
def test_a_long_job_holds_up_no_other_and_outlives_its_worker_and_its_server(real_crew, starts, tmp_path):
    real, until = real_crew
    long = sample_jobs.hang_once.using(queue_name=LONG).enqueue(str(starts))
    quick = sample_jobs.fail.enqueue(str(tmp_path / "quick"), 0)
    until(lambda: starts.read_text() and queue.standing(quick.id) == "done")
    assert queue.standing(long.id) == "waiting"
    if sys.platform != "win32":
        assert os.getpriority(os.PRIO_PROCESS, int(starts.read_text())) >= 15

    starts.write_text("")
    real.workers[LONG].process.kill()
    until(starts.read_text)
    assert len(Job.objects.get(id=long.id).worker_ids) == 2

    real.workers[QUICK].process.stdin.close()  # all that a worker sees of a server's death
    assert real.workers[QUICK].process.wait(60) == 0
    real.dismiss()
    assert queue.is_due(LONG)
    assert len(Job.objects.get(id=long.id).worker_ids) == 1
