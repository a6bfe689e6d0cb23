"""The bubble drill: shove, call or fold, where the next player out wins nothing."""

from random import Random
from typing import NamedTuple

import numpy as np

from sidepot.cards.card import DECK, UNKNOWN, Cards
from sidepot.cards.grid import CELL
from sidepot.cards.holdings import HOLDINGS
from sidepot.coach.drills.puzzle import Puzzle
from sidepot.coach.drills.spot import DrillSpot
from sidepot.coach.verdict.measure import error_step
from sidepot.history.played import state_with_prizes
from sidepot.rules import GAMES, Act, DealHole, Hand, Rules, Setup, State
from sidepot.rules.action import FOLD
from sidepot.solver.sound.hand import sound_point

_BIG_BLIND = 100
_STACKS = range(2, 26)  # big blinds
_NAMES = ("Ann", "Ben", "Cal", "Dee", "Eli")
_COMMON = 0.1  # of hands: a rarer shove is not one to face
_CALLING = 0.65  # of the questions: the rest are about being first in
_TELLING = 0.6  # of the questions, where it can be: the right play for chips is wrong
_NEAREST = 0.15  # of the hands with a clear answer: those nearest the edge, from which the others are asked


class _Format(NamedTuple):
    prizes: tuple[int, ...]
    question: str


_SIT_AND_GO = _Format((450, 270, 180), "The bubble of a sit-and-go. What do you do?")
_FORMATS = (
    *[_SIT_AND_GO] * 3,
    _Format((390, 210), "The bubble of a six-player sit-and-go. What do you do?"),
    _Format((300, 300, 300), "The bubble of a satellite, whose prizes are all the same. What do you do?"),
)


def on_the_bubble(random: Random) -> Puzzle:
    calling = random.random() < _CALLING
    while True:
        prizes, question = random.choice(_FORMATS)
        if (state := _decision(prizes, calling, random)) and (hole := _holding(state, random)):
            break
    seat, events = state.round.queue[0], list(state.events)
    events[seat] = DealHole(seat, hole)
    view = Hand.start(state.setup, events).view(seat)
    sizes = tuple(action.to for action in sound_point(state).actions if action.to)
    return Puzzle(DrillSpot.of(view, [None] * len(view.players)), question, sizes=sizes)


def _decision(prizes: tuple[int, ...], calling: bool, random: Random) -> State | None:
    """After folds and, if `calling`, one shove. None where sound play would seldom come there."""
    seats = len(prizes) + 1
    order = [*range(2, seats), 0, 1]
    *shover, own = sorted(random.sample(range(seats), 2)) if calling else [random.randrange(seats - 1)]
    names = tuple("You" if seat == order[own] else _NAMES[seat] for seat in range(seats))
    stacks = tuple(_BIG_BLIND * depth for depth in random.sample(_STACKS, seats))
    blinds = (_BIG_BLIND // 2, _BIG_BLIND, *[0] * (seats - 2))
    state = State.start(
        Setup(Rules.usual(GAMES["nlhe"], _BIG_BLIND), stacks, blinds, (0,) * seats, names, prizes=prizes)
    )
    for seat in range(seats):
        state = state.apply(DealHole(seat, (UNKNOWN, UNKNOWN)))
    for turn, seat in enumerate(order[:own]):
        point = sound_point(state)
        if turn in shover and point.frequencies[-1] < _COMMON:
            return None
        state = state.apply(Act(seat, point.actions[-1] if turn in shover else FOLD))
    return state


def _holding(state: State, random: Random) -> Cards | None:
    """One for which folding is clearly right or clearly wrong, and each as often."""
    seat = state.round.queue[0]
    step = error_step(Hand.start(state.setup, state.events).view(seat))
    values = sound_point(state).values[:, 1:]
    gains, for_chips = values.max(axis=1), sound_point(state_with_prizes(state, ()), cheap=True).values[:, 1:]
    # A fold is asked about only if going all-in is an error: a small raise seldom loses much.
    plays = random.random() < 0.5
    margins = (gains if plays else -values[:, -1] * (gains < 0))[CELL]
    clear = np.flatnonzero(margins > 1.5 * step)
    telling = clear[(for_chips.max(axis=1) > 0)[CELL][clear] != plays]
    if not len(clear):
        return None
    nearest = clear[margins[clear] <= np.quantile(margins[clear], _NEAREST)]
    asked = telling if len(telling) and random.random() < _TELLING else nearest
    return tuple(DECK[card] for card in HOLDINGS[random.choice(asked.tolist())].tolist())
