import pytest

from sidepot.coach.solver_spot import HeadsUp
from sidepot.solver.postflop.lines import Place
from sidepot.solver.postflop.solving import quick_solver
from sidepot.solver.sound.hand import sound_point
from tests.kit import deal


def flop(betting, game="nlhe", stack=1000):
    hand = deal(game, stacks=(stack, stack), holes=("Qs Qc", "As Ac"), board="Kh Kd 8c 5s 2h")
    return HeadsUp.on(hand.play(f"call, check, {betting}").hand.view(0), 1)


@pytest.mark.parametrize(
    ("game", "stack", "betting"),
    [
        ("nlhe", 25, "bet 15, call"),
        ("nlhe", 10**9, "check, bet 13, raise 47, raise 150, call"),
        ("plhe", 5000, "check, bet 20, raise 80, call"),
        ("lhe", 5000, "bet 10, raise 20, raise 30, raise 40, call"),
    ],
)
def test_a_flop_to_study_has_the_sizes_played_and_is_small_at_any_depth(game, stack, betting):
    street = flop(betting, game, stack)
    spot = street.spot()

    end = Place(spot.first_street(), spot.cards, 0).follow(street.line(len(street.view.events)))

    assert not end.round.queue
    assert quick_solver(spot, {}).memory() < 250e6


def test_a_flop_that_nobody_has_acted_on_has_the_ranges_and_the_sizes_of_sound_play():
    view = (
        deal("nlhe", stacks=(1000, 1000), holes=("Qs Qc", "As Ac"), board="Kh Kd 8c").play("call, check").hand.view(0)
    )
    street, point = HeadsUp.on(view, 1), sound_point(view.state)
    spot = street.spot()

    assert street.line(len(view.events)) == []
    assert [*spot.oop, *spot.ip] == pytest.approx(point.ranges.ravel().tolist(), abs=1e-3)
    assert Place(spot.first_street(), spot.cards, 0).actions == point.actions


def test_a_war_of_small_raises_still_gives_a_spot_to_study():
    street = flop(", ".join(["bet 10", *(f"raise {to}" for to in range(20, 80, 10)), "call"]), stack=10**6)

    assert quick_solver(street.spot(), {}).memory() < 250e6
