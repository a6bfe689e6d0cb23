"""A result is the same wherever it is played, and what would change it is refused."""

import shutil
import signal
import subprocess
import sys
import threading
import time
from functools import partial
from pathlib import Path

import numba
import numpy as np
import psutil
import pytest
from distributed import LocalCluster
from numba.extending import overload

import sidepot
from sidepot import Action, Bot, SidepotError, match
from sidepot.arena.cluster import client, relay
from sidepot.arena.match import run_match
from sidepot.arena.plan import Plan
from sidepot.arena.workers import hire
from sidepot.kernels.compiling import watching_for_compiling

CALLER = f"{Path(__file__).with_name('simple_bots.py')}:Caller"
LOOPBACK = {
    "host": "127.0.0.1",
    "protocol": "tcp",
    "dashboard_address": "127.0.0.1:0",
    "worker_dashboard_address": "127.0.0.1:0",
    "silence_logs": 50,
}
DICE = """
import random, time
import numpy as np
from sidepot import Action, Bot

class Dice(Bot):
    def decide(self, view):
        print("thinking")
        time.sleep(0.0005)  # so that threads take turns
        if random.random() < 0.3:
            return view.raise_near(0)
        return Action.fold() if np.random.rand() < 0.2 else Action.call()
"""


@pytest.fixture(scope="module")
def threaded():
    with LocalCluster(n_workers=1, threads_per_worker=2, processes=False, **LOOPBACK) as cluster:
        yield cluster.scheduler_address


@pytest.fixture
def no_runner_is_left():
    yield
    children = [child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE]
    assert not [child for child in children if "sidepot.arena.cluster.runner" in child.cmdline()]


@pytest.mark.usefixtures("no_runner_is_left")
@pytest.mark.slow
def test_bots_that_draw_at_random_give_the_local_result_on_threaded_workers(tmp_path, threaded):
    (tmp_path / "dice.py").write_text(DICE)
    play = partial(match, [f"{tmp_path}/dice.py:Dice", CALLER], hands=80, seed=1, raw=True)
    local = play(workers=2)  # not in this process, where the cluster's own threads draw on `random`

    assert play(cluster=threaded) == local
    assert local.bots != play(seed=2).bots


@pytest.mark.usefixtures("no_runner_is_left")
@pytest.mark.slow
def test_tournaments_give_the_local_result_on_a_cluster(threaded):
    play = partial(sidepot.tournament, ["chump", CALLER], preset="turbo", stack=4, tournaments=4, seed=1)

    assert play(cluster=threaded) == play()


@pytest.mark.parametrize("name", ["mine.py", "mines_neighbour.py"])
@pytest.mark.parametrize(("change", "reason"), [(Path.unlink, "can't read"), (None, "edited, or is a stale copy")])
def test_a_bots_file_that_differs_from_the_one_that_was_named_is_refused(tmp_path, monkeypatch, name, change, reason):
    (tmp_path / "mines_neighbour.py").write_text("from sidepot import Action\nANSWER = Action.call()\n")
    (tmp_path / "mine.py").write_text(
        "import sidepot, mines_neighbour\nclass Mine(sidepot.Bot): decide = lambda *_: mines_neighbour.ANSWER"
    )
    monkeypatch.syspath_prepend(tmp_path)
    plan = Plan.make([f"{tmp_path}/mine.py:Mine", CALLER], "nlhe", 2, stack=100, seed=1, clock=60, raw=True)
    del sys.modules["mines_neighbour"]
    (change or partial(Path.write_text, data="pass"))(tmp_path / name)

    with hire(1) as crew, pytest.raises(SidepotError, match=reason) as caught:
        run_match(plan, crew)
    assert name in str(caught.value)


@pytest.mark.usefixtures("no_runner_is_left")
def test_a_worker_with_a_stale_copy_of_an_installed_bot_is_named(tmp_path, monkeypatch, threaded):
    for place, answer in (("worker", "fold"), ("client", "call")):
        (tmp_path / place).mkdir()
        source = f"import sidepot\nclass Mine(sidepot.Bot): decide = lambda *_: sidepot.Action.{answer}()"
        (tmp_path / place / "copied_bot.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path / "client")
    bot = __import__("copied_bot").Mine
    monkeypatch.syspath_prepend(tmp_path / "worker")

    with pytest.raises(SidepotError, match=r"worker at tcp://127.0.0.1:\d+, .*worker.copied_bot.py .* stale copy"):
        match([bot, CALLER], hands=2, raw=True, cluster=threaded)


@pytest.mark.usefixtures("no_runner_is_left")
def test_a_worker_whose_sidepot_differs_by_a_line_is_refused(tmp_path, monkeypatch, threaded):
    other = shutil.copytree(Path(sidepot.__file__).parent, tmp_path / "sidepot", ignore=shutil.ignore_patterns("web"))
    with (other / "bots" / "chump.py").open("a") as file:
        file.write("CHANGED = True\n")
    monkeypatch.syspath_prepend(tmp_path)

    with pytest.raises(SidepotError, match=r"worker at tcp://127.0.0.1:\d+ has another sidepot"):
        match([CALLER, CALLER], hands=2, raw=True, cluster=threaded)


@pytest.mark.usefixtures("no_runner_is_left")
def test_a_task_that_reaches_a_worker_after_its_match_has_ended_starts_no_runner():
    relay.dismiss("a finished match")

    assert relay.relay("a finished match", "", b"") == ("died", b"")


def test_a_worker_with_no_sidepot_is_refused(monkeypatch, threaded):
    monkeypatch.setitem(sys.modules, "sidepot.arena.cluster.relay", None)

    with pytest.raises(SidepotError, match="has another sidepot, or none"):
        match([CALLER, CALLER], hands=2, raw=True, cluster=threaded)


def test_a_cluster_with_no_workers_is_refused(monkeypatch):
    monkeypatch.setattr(client, "PATIENCE", 0)

    with (
        LocalCluster(n_workers=0, processes=False, **LOOPBACK) as cluster,
        pytest.raises(SidepotError, match="has had no workers"),
    ):
        match([CALLER, CALLER], hands=2, raw=True, cluster=cluster.scheduler_address)


def test_a_bot_that_overruns_its_clock_is_stopped_even_if_it_swallows_errors():
    threads = []

    class Spinner(Bot):
        def decide(self, view):
            threads.append(threading.current_thread())
            for _ in range(2):
                try:
                    while True:
                        pass
                except BaseException:
                    pass
            while True:
                pass

    with pytest.raises(SidepotError, match="spinner overran its clock"):
        match([Spinner, CALLER], hands=2, raw=True, clock=0.1)
    threads[0].join(30)

    assert not threads[0].is_alive()


def test_compiling_does_not_count_against_a_bots_clock():
    def answer():
        pass

    @overload(answer)
    def slow_to_compile():
        time.sleep(1)
        return lambda: 1

    kernel = numba.njit(lambda: answer())

    class Compiler(Bot):
        def decide(self, view):
            assert kernel() == 1
            return Action.call()

    assert match([Compiler, CALLER], hands=2, raw=True, clock=0.9).hands == 2


@pytest.mark.slow
@pytest.mark.usefixtures("no_runner_is_left")
@pytest.mark.parametrize(("fault", "reason"), [("while True: pass", "overran its clock"), ("os._exit(1)", "died")])
def test_a_bot_that_spins_or_crashes_leaves_the_worker_as_it_was(tmp_path, threaded, fault, reason):
    (tmp_path / "bad.py").write_text(
        f"import os, sidepot\nclass Bad(sidepot.Bot):\n def decide(self, view):\n  {fault}"
    )

    with pytest.raises(SidepotError, match=reason):
        match([f"{tmp_path}/bad.py:Bad", CALLER], hands=40, raw=True, clock=0.3, cluster=threaded)
    assert match([CALLER, CALLER], hands=2, raw=True, cluster=threaded).hands == 2


@pytest.mark.slow
def test_a_dask_cluster_that_loses_a_worker_gives_the_same_result():
    class Caller(Bot):  # as in a notebook, no worker can import it
        def decide(self, view):
            return Action.call()

    plan = Plan.make(["tight", Caller], "nlhe", 1200, stack=100, seed=5, clock=60, raw=True)

    def kill_one(cluster, seen, chunk):
        seen.append(chunk)
        if len(seen) == 3:
            victim = next(iter(cluster.workers.values())).process.process
            cluster.sync(victim.kill)
            killed.append(victim.pid)

    killed = []
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as cluster,
        hire(1, cluster.scheduler_address) as crew,
    ):
        result = run_match(plan, crew, on_chunk=partial(kill_one, cluster, []))
    with hire(1) as crew:
        assert killed
        assert result == run_match(plan, crew)


@pytest.mark.skipif(sys.platform == "win32", reason="it is stopped with a signal")
@pytest.mark.parametrize("workers", ["1", pytest.param("2", marks=pytest.mark.slow)])
@pytest.mark.marathon
def test_the_first_match_on_a_machine_says_that_it_is_compiling(tmp_path, monkeypatch, workers):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    command = [sys.executable, "-m", "sidepot", "match", "tight", "weak", "--hands", "2", "--workers", workers]

    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as running:
        first = running.stderr.readline()
        running.send_signal(signal.SIGKILL if workers == "1" else signal.SIGINT)
        rest = running.stderr.read()

    assert first.startswith("Compiling")
    assert "Compiling" not in rest


@pytest.mark.slow
def test_a_client_hears_that_a_worker_is_compiling(tmp_path, monkeypatch, threaded):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    heard = threading.Event()

    with watching_for_compiling(heard.set), hire(1, threaded) as crew:
        list(crew.map(sidepot.evaluate_many, [np.arange(5, dtype=np.uint8)[None]]))
        assert heard.wait(30)
