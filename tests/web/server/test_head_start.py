import pytest

from sidepot.web.server import head_start


@pytest.fixture
def compilers(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("SIDEPOT_WARM_UP", "on")
    monkeypatch.setattr(head_start, "all_cores", lambda: 2)
    monkeypatch.setattr(head_start, "_compilers", [])
    return head_start._compilers


def test_a_room_that_closes_early_ends_its_compiler_and_has_another_next_time(compilers):
    for _ in range(2):
        with head_start.compiling():
            pass

    assert [bool(compiler.returncode) for compiler in compilers] == [True, True]


@pytest.mark.slow
@pytest.mark.marathon
def test_the_first_start_alone_compiles_ahead_into_the_cache(compilers, tmp_path):
    for _ in range(2):
        with head_start.compiling():
            head_start.wait()

    assert len(compilers) == 1
    assert list(tmp_path.rglob("cfr.walk-*.nbc"))
