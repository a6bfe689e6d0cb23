import pytest

from sidepot import InvalidError, solve

# The first player has the nuts 3 times in 7, or else nothing, and can bet the pot against a bluff-catcher.
RIVER = {"board": "Ks9d6h3c2s", "oop": "KK, 87s", "ip": "JJ", "pot": 100, "stack": 100, "bets": "allin; ip=none"}


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize(("rake", "cap", "small", "large"), [(10, None, 10, 30), (10, 15, 10, 15), (0, None, 0, 0)])
def test_a_raked_river_matches_the_closed_form(rake, cap, small, large, quick):
    """`small` and `large` are the rakes on the pots of 100 and 300."""
    solution = solve(**RIVER, rake=rake, rake_cap=cap, target=0.005, quick=quick)

    calls = (100 - small) / (200 - small)  # a bluff wins the raked pot or loses its bet, and breaks even
    bluffs = 3 / 7 * 100 / (200 - large)  # and a call wins the raked pot and the bet, or loses its own
    assert solution.at().frequencies[1] == pytest.approx(3 / 7 + bluffs, abs=0.005)
    assert solution.at("allin").frequencies[1] == pytest.approx(calls, abs=0.005)
    assert solution.ev_oop == pytest.approx(3 / 7 * (calls * (200 - large) + (1 - calls) * (100 - small)), abs=0.3)
    assert solution.ev_ip == pytest.approx((4 / 7 - bluffs) * (100 - small), abs=0.3)
    assert solution.exploitability < (0.5 if quick else 0.02)


def test_a_split_pot_shares_the_rake():
    solution = solve("AsKsQsJsTs", "22", "33", 100, 100, bets="none", rake=5)

    assert (solution.ev_oop, solution.ev_ip) == pytest.approx((47.5, 47.5))


@pytest.mark.parametrize(
    "settings", [{"rake": -1}, {"rake": 80}, {"rake": "5"}, {"rake": 5, "rake_cap": -1}, {"rake_cap": 3}]
)
def test_a_senseless_rake_is_refused(settings):
    with pytest.raises(InvalidError, match="rake"):
        solve(**RIVER, **settings)
