"""Each run is a process of its own, since a damaged file can abort it."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import sys, time
from pathlib import Path
from numba.core import caching
from sidepot.kernels.jit import kernel

@kernel
def doubled(number):
    return 2 * number

if __name__ == "__main__":
    if sys.argv[1] == "race":
        # Each process waits with the index in hand, for as long as the other needs to read it too.
        save = caching.IndexDataCacheFile._save_index
        def save_late(self, overloads):
            Path(f"saving-{sys.argv[2]}").touch()
            for _ in range(100):
                time.sleep(0.01 * (len(list(Path().glob("saving-*"))) < 2))
            save(self, overloads)
        caching.IndexDataCacheFile._save_index = save_late
    answers = [doubled(eval(number)) for number in sys.argv[2:]]
    print(*answers, "loaded" if not doubled.stats.cache_misses else "compiled")
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)

    def start(*arguments, cache="cache"):
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / cache)}
        command = [sys.executable, "program.py", *arguments]
        return subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True)

    return start


def output(process):
    return process.communicate()[0].strip()


def zeroed_in_the_middle(data):
    return data[:200] + bytes(2000) + data[2200:]


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [
        ("*.nbc", zeroed_in_the_middle),
        pytest.param("*.nbc", lambda data: data[: len(data) // 2], marks=pytest.mark.slow),
        pytest.param("*.nbi", lambda data: b"", marks=pytest.mark.slow),
    ],
)
@pytest.mark.slow
def test_a_damaged_kernel_is_compiled_again_and_then_kept(start, tmp_path, pattern, damage):
    assert output(start("run", "21")) == "42 compiled"
    (file,) = tmp_path.rglob(pattern)
    file.write_bytes(damage(file.read_bytes()))

    assert output(start("run", "21")) == "42 compiled"
    assert output(start("run", "21")) == "42 loaded"


@pytest.mark.slow
def test_two_processes_that_save_at_once_both_keep_their_code(start):
    racers = [start("race", "21"), start("race", "1.25")]
    assert [output(racer) for racer in racers] == ["42 compiled", "2.5 compiled"]

    assert output(start("run", "21", "1.25")) == "42 2.5 loaded"


@pytest.mark.slow
def test_kernels_run_where_no_cache_can_be_made(start):
    assert output(start("run", "21", cache="program.py/cache")) == "42 compiled"
