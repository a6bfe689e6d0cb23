import pytest

from sidepot import SidepotError
from sidepot.solver.core.sizes import read_sizes
from sidepot.solver.postflop.spot import Spot


def wagers(line, **sizes):
    tree = Spot.of("Ks9d6h3c2s", "KK", "JJ", pot=100, stack=1000, **sizes).lay_out().tree
    node = 0
    for total in line:
        (node,) = [child for child in tree.children(node) if tree.actions[child].to == total]
    return [tree.actions[child].to for child in tree.children(node) if tree.actions[child].kind == "raise"]


def test_sizes_can_be_written_as_other_solvers_write_them():
    sizes = {"bets": "a, 60%, 10c", "raises": "2.5x, 30c, A"}

    assert wagers([], **sizes) == [10, 60, 1000]
    assert wagers([60], **sizes) == [120, 150, 1000]  # 30 more is under the smallest raise
    assert wagers([10], **sizes) == [25, 40, 1000]


def test_sizes_are_written_as_they_are_read():
    assert ", ".join(map(str, read_sizes("all in, 2.5 x, 10c, 1.5%, 33"))) == "1.5%, 33, 2.5x, 10c, allin"


@pytest.mark.parametrize(
    ("sizes", "cause"),
    [
        ({"raises": "2,5x"}, "comma"),
        ({"bets": "33,3; river=50"}, "comma"),
        ({"bets": "2x"}, "write 200"),
        ({"raises": "0.5x"}, "above 1"),
        ({"bets": "2e"}, "2e"),
    ],
)
def test_a_doubtful_size_is_refused_with_its_cause(sizes, cause):
    with pytest.raises(SidepotError, match=cause):
        wagers([], **sizes)
