"""Runs inside a Dask worker, and keeps its runners. It handles only bytes, so it never imports a bot."""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from typing import Any

_IDLE_SECONDS = 300  # for a runner whose client has vanished

_lock = threading.Lock()
_runners: set["_Runner"] = set()
_dismissed: deque[str] = deque(maxlen=100)  # a task that was already on its way must not start a runner for one


class _Runner:
    def __init__(self, run: str) -> None:
        self.run = run
        self.idle: threading.Timer | None = None
        self._process = subprocess.Popen(  # Dask's workers are daemons, which `multiprocessing` allows no children
            [sys.executable, "-P", "-m", "sidepot.arena.cluster.runner"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )

    def send(self, task: bytes) -> None:
        assert self._process.stdin
        self._process.stdin.write(pickle.dumps(task))
        self._process.stdin.flush()

    def receive(self) -> Any:
        assert self._process.stdout
        return pickle.load(self._process.stdout)

    def end(self) -> None:
        if self.idle:
            self.idle.cancel()
        self._process.kill()  # it has nothing to save
        with suppress(OSError), self._process:  # closes the pipes, and waits
            pass


def relay(run: str, package: str, task: bytes) -> tuple[str, bytes]:
    """Gives "done" with the pickled outcome, "died", or "stranger" where this sidepot is not the client's."""
    from distributed import get_worker

    with _lock:
        if run in _dismissed:
            return "died", b""
        runner = next((runner for runner in _runners if runner.run == run and runner.idle), None)
        if runner and runner.idle:
            runner.idle.cancel()
            runner.idle, is_new = None, False
        else:
            runner, is_new = _Runner(run), True
            _runners.add(runner)
    try:
        if is_new and runner.receive() != ("ready", package):
            _end(runner)
            return "stranger", b""
        runner.send(task)
        while (reply := runner.receive())[0] == "compiling":
            get_worker().log_event(run, "compiling")
    except (OSError, EOFError, ValueError, pickle.UnpicklingError):
        _end(runner)
        return "died", b""
    with _lock:
        if runner in _runners:
            runner.idle = threading.Timer(_IDLE_SECONDS, _end_if_idle, [runner])
            runner.idle.daemon = True
            runner.idle.start()
    return "done", reply[1]


def dismiss(run: str) -> None:
    """Ends a run's runners, whatever they are doing."""
    with _lock:
        _dismissed.append(run)
        leaving = [runner for runner in _runners if runner.run == run]
    for runner in leaving:
        _end(runner)


def _end(runner: _Runner) -> None:
    with _lock:
        _runners.discard(runner)
    runner.end()


def _end_if_idle(runner: _Runner) -> None:
    with _lock:
        if not runner.idle:
            return
        _runners.discard(runner)
    runner.end()
