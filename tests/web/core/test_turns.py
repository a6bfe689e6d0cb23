import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from sidepot.web.core.turns import Turns

PATIENCE = 30  # seconds: only a broken test waits so long


def test_quick_work_is_done_one_piece_at_a_time_even_after_a_fault():
    turns, log = Turns(PATIENCE), []

    def work(_):
        with suppress(ZeroDivisionError), turns.take():
            log.append("in")
            time.sleep(0.001)
            log.append("out")
            raise ZeroDivisionError

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(20)))

    assert log == ["in", "out"] * 20


def test_work_that_is_held_up_lets_the_next_in():
    turns, everyone = Turns(0.01), threading.Barrier(3, timeout=PATIENCE)

    def work(_):
        with turns.take():
            return everyone.wait()

    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(work, range(3))) == [0, 1, 2]
