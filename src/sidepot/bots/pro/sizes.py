"""How much to bet."""

from sidepot.bots.pro.spots import SHORT_STACK, depth
from sidepot.rules import Action
from sidepot.rules.betting import Round

_COMMITTED = 0.45  # a bet of more than this share of the stack might as well be all of it


def wager(round: Round, total: float) -> Action | None:
    """The legal bet nearest to this total, in round numbers."""
    legal, most = round.legal(), depth(round)
    if not legal.can_raise:
        return None
    step = max(round.rules.min_bet // 2, 1)
    return legal.raise_near(most if total > _COMMITTED * most else int(total / step + 0.5) * step)


def by_pot(round: Round, share: float) -> Action | None:
    return wager(round, round.price + share * (round.pot + round.to_call(round.queue[0])))


def usual_share(street: int, wagers: int) -> float:
    """Of the pot after calling."""
    return (0.75, 1.1, 0.65)[min(wagers, 2)] if street == 0 else 0.7


def menu(round: Round, street: int, wagers: int) -> list[Action]:
    """The sizes that it chooses among, smallest first."""
    shares: tuple[float, ...] = (usual_share(street, wagers),)
    short = street == 0 and depth(round) <= SHORT_STACK * round.rules.min_bet
    if not round.price:
        shares = (0.33, 0.75) if street < 2 and not round.rules.game.draws else (0.33, 0.75, 1.3)
    elif street == 0 and not wagers:
        shares = (0.5,) if short else (0.5, 1.0) if round.to_call(round.queue[0]) else (1.5,)
    if short or depth(round) - round.price <= (2.5 if street else 3.5) * (round.pot + round.to_call(round.queue[0])):
        shares += (1e9,)
    return [action for action in dict.fromkeys(by_pot(round, share) for share in shares) if action]
