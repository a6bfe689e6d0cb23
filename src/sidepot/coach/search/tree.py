"""The betting ahead, grown as it is asked for. A node has a public state, and every opponent's range there."""

from collections.abc import Sequence

from sidepot.cards.card import UNKNOWN, Cards
from sidepot.coach.opponents import Opponent, ask, cost_of_asking
from sidepot.coach.search.hero_equity import HeroEquity
from sidepot.ranges import draw
from sidepot.ranges.deals import unblocked_odds
from sidepot.ranges.weighted import WeightedRange
from sidepot.rules import Act, Action, DealBoard, DealHole, State
from sidepot.rules.games import Phase

_STRAIGHT_FACE = Action.face("straight")
_STEP = 25  # microseconds to make a node


class SearchTree:
    """What the nodes of one search share."""

    def __init__(self, state: State, seat: int, opponents: dict[int, Opponent]) -> None:
        self.start, self.seat, self.opponents = state, seat, opponents
        self.work = 0.0  # microseconds, roughly
        self.stood_in: set[int] = set()  # seats that a stand-in has answered for
        self._asked: set[tuple[int, Cards]] = set()

    def replies(self, state: State, hands: WeightedRange) -> dict[Action, WeightedRange]:
        """The seat to act's range, divided among its actions. Heads-up, the real bot sees this street out."""
        assert state.actor is not None
        opponent, cards = self.opponents[state.actor], hands.rows.cards[hands.held]
        bot = opponent.bot if len(self.start.live) == 2 and state.street == self.start.street else opponent.quick
        if bot is not opponent.bot:
            self.stood_in.add(state.actor)
        asked = state.actor, state.board
        self.work += cost_of_asking(bot, cards, new_board=asked not in self._asked)
        self._asked.add(asked)
        odds = ask(bot, state, cards)
        if state.phase is Phase.DISCARD:
            return {unseen_discard(count): after for count, after in draw.by_count(hands, odds).items()}
        return {action: hands.times(column) for action, column in odds.items()}


def unseen_discard(count: int) -> Action:
    return Action("discard", cards=(UNKNOWN,) * count)


class SearchNode:
    __slots__ = ("_children", "_odds", "_replies", "choices", "ranges", "state", "tree")

    def __init__(self, tree: SearchTree, state: State, ranges: dict[int, WeightedRange]) -> None:
        self.tree, self.state, self.ranges = tree, state, ranges
        self.choices: dict[HeroEquity, Action] = {}  # the hero's, once worked out
        self._children: dict[Action, SearchNode] = {}
        self._replies: dict[Action, WeightedRange] | None = None
        self._odds: dict[HeroEquity, list[tuple[Action, float]]] = {}

    @property
    def replies(self) -> dict[Action, WeightedRange]:
        if self._replies is None:
            assert self.state.actor is not None
            self._replies = self.tree.replies(self.state, self.ranges[self.state.actor])
        return self._replies

    @property
    def rivals(self) -> Sequence[int]:
        return [seat for seat in self.state.live if seat != self.tree.seat]

    def odds(self, equity: HeroEquity) -> list[tuple[Action, float]]:
        """Of each action by the opponent to act."""
        if equity not in self._odds:
            assert self.state.actor is not None
            unblocked = unblocked_odds(self.state.actor, self.ranges)
            weights = [float((equity.weights(hands) * unblocked).sum()) for hands in self.replies.values()]
            total = sum(weights)
            self._odds[equity] = [
                (action, part / total) for action, part in zip(self.replies, weights, strict=True) if part
            ]
            self.tree.work += _STEP * len(self.ranges)
        return self._odds[equity]

    def after(self, action: Action) -> "SearchNode":
        if (child := self._children.get(action)) is None:
            seat, ranges = self.state.actor, self.ranges
            assert seat is not None
            if seat != self.tree.seat:
                ranges = ranges | {seat: self.replies[action]}
            state = _moved_on(self.state.apply(Act(seat, action)))
            child = self._children[action] = SearchNode(self.tree, state, ranges)
            self.tree.work += _STEP
        return child

    def dealt(self, cards: Cards, equity: HeroEquity) -> "SearchNode":
        """With more of the board out. `equity` has seen it."""
        ranges = {seat: self.ranges[seat].without(equity.seen) for seat in self.rivals}
        return SearchNode(self.tree, self.state.apply(DealBoard(cards)), ranges)


def _moved_on(state: State) -> State:
    """Past the dealing of draws, and past faces, which ahead are all straight."""
    while state.phase is Phase.FACE or state.phase is Phase.HOLE:
        seat = state.waiting[0]
        if state.phase is Phase.FACE:
            state = state.apply(Act(seat, _STRAIGHT_FACE))
        else:
            state = state.apply(DealHole(seat, (UNKNOWN,) * state.drawn[seat]))
    return state
