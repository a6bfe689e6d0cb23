"""How much to bet."""

from sidepot.bots.pro.spots import SHORT_STACK
from sidepot.rules import Action
from sidepot.rules.betting import Round
from sidepot.rules.sizing import ALL_IN, BetSizer, effective_stack, pot_after_call

SIZER = BetSizer(committed=0.45, round_to=0.5)
_LATER_BETS = (0.0, 0.55, 1.1, 2.0)  # the most that later streets add, in pots, by how many are left


def usual_share(street: int, wagers: int) -> float:
    """Of the pot after calling."""
    return (0.75, 1.1, 0.65)[min(wagers, 2)] if street == 0 else 0.7


def menu(round: Round, street: int, wagers: int) -> list[Action]:
    """The sizes that it chooses among, smallest first."""
    shares: tuple[float, ...] = (usual_share(street, wagers),)
    short = street == 0 and effective_stack(round) <= SHORT_STACK * round.rules.min_bet
    if not round.price:
        shares = (0.33, 0.75) if street < 2 and not round.rules.game.draws else (0.33, 0.75, 1.3)
    elif street == 0 and not wagers:
        shares = (0.5,) if short else (0.5, 1.0) if round.to_call(round.queue[0]) else (1.5,)
    if short or effective_stack(round) - round.price <= (2.5 if street else 3.5) * pot_after_call(round):
        shares += (ALL_IN,)
    return SIZER.menu(round, shares)


def later_bets(round: Round, street: int, pot: float, behind: float) -> float:
    """What a hand that is good enough to pay would lose on the streets to come."""
    rules = round.rules
    left = len(rules.game.streets) - 1 - street
    most = left * rules.big_bet if rules.game.structure.limited else _LATER_BETS[left] * pot
    return min(most, 0.7 * behind)
