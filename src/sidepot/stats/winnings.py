"""What a hand was worth: as it fell, with the luck of an all-in taken out, and between two players."""

from collections.abc import Sequence

from sidepot.cards.card import DECK, UNKNOWN, Cards
from sidepot.history.played import Played
from sidepot.rules import DealBoard, State
from sidepot.rules.games import Phase
from sidepot.rules.pots import Pot, take_rake

_PATIENCE = 0.03  # seconds on one core, for an exact answer
_TRIALS = 100_000


def won(state: State) -> list[float]:
    """By seat, in big blinds, after rake."""
    return _in_big_blinds(state, state.stacks)


def deserved(state: State) -> list[float]:
    """All-in EV: as `won`, but an all-in before the last card is paid by each hand's equity.

    It reads only the public state, so it uses only cards that were turned over.
    """
    face_up = all(state.shown[seat] and UNKNOWN not in state.shown[seat] for seat in state.live)
    if len(state.live) < 2 or not face_up or not (all_in := all_in_state(state)):
        return won(state)
    chips = [float(stack) for stack in all_in.stacks]
    for pot in take_rake(all_in.pots, state.setup.rake, state.setup.pot_rakes):
        for seat, share in zip(pot.seats, _shares(state, all_in, pot), strict=True):
            chips[seat] += pot.chips * share
    return _in_big_blinds(state, chips)


def deserved_for(state: State, own: int | None) -> list[float]:
    """By seat. The luck of an all-in that this seat had no part in changes nothing of its own."""
    return deserved(state) if own in state.live else won(state)


def as_paid(played: Played, seat: int, by_equity: float) -> tuple[float, float]:
    """What the seat won and what it deserved. A site may pay otherwise than the rules, as after a cash-out."""
    state = played.hand.state
    setup = state.setup
    by_the_rules = (state.stacks[seat] - setup.stacks[seat]) / setup.rules.min_bet
    if not played.recorded_stacks or abs(paid := played.results[seat]) > sum(setup.stacks):
        return by_the_rules, by_equity
    no_all_in = by_equity == by_the_rules
    return paid / setup.rules.min_bet, paid / setup.rules.min_bet if no_all_in else by_equity


def taken(results: Sequence[float], seat: int) -> list[float]:
    """What this seat won from each of the others. Every loss is shared among the winners by the size of their gains.

    Heads-up it is simply the result. Rake goes to no player, so it counts for none.
    """
    own = results[seat]
    lost = -sum(result for result in results if result < 0)
    return [-result * abs(own) / lost if result * own < 0 else 0.0 for result in results]


def _in_big_blinds(state: State, stacks: Sequence[float]) -> list[float]:
    setup = state.setup
    return [(now - start) / setup.rules.min_bet for now, start in zip(stacks, setup.stacks, strict=True)]


def all_in_state(end: State) -> State | None:
    """The moment when the betting was over for good, if board cards were still to come."""
    if end.shared >= len(end.board):
        return None
    state = State.start(end.setup)
    for event in end.events:
        if isinstance(event, DealBoard) and state.phase is Phase.BOARD and not state.round.contested:
            return state
        state = state.apply(event)
    return None


def _shares(end: State, all_in: State, pot: Pot) -> list[float]:
    if len(pot.seats) == 1:
        return [1.0]
    others = tuple(card for seat in end.live if seat not in pot.seats for card in end.shown[seat])
    return _equity([end.shown[seat] for seat in pot.seats], all_in.board, others, end.game.key)


def _equity(hands: list[Cards], board: Cards, dead: Cards, game: str, patience: float = _PATIENCE) -> list[float]:
    # Numba is slow to import, and most hands need none.
    from sidepot.cards.equity.calculator import work_out
    from sidepot.cards.equity.spot import EquitySpot

    return work_out(EquitySpot.read(hands, board, dead, game), patience, _TRIALS, threads=1, seed=0).equity


def warm_up() -> None:
    """Has Numba compile what an all-in needs, so that no hand waits for it."""
    for game, size in (("nlhe", 2), ("plo", 4)):
        for board, patience in ((DECK[-3:], _PATIENCE), ((), _PATIENCE), ((), 0)):
            _equity([DECK[:size], DECK[size : 2 * size]], board, (), game, patience)
