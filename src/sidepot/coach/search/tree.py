"""The betting ahead, grown as it is asked for. A node has a public state, and every opponent's range there."""

from collections.abc import Sequence

from sidepot.cards.card import UNKNOWN, Cards
from sidepot.coach.opponents import Opponent, ask, toll
from sidepot.coach.search.hero_equity import HeroEquity
from sidepot.ranges import draw
from sidepot.ranges.deals import room_for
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
        self.work += toll(bot, cards, (asked := (state.actor, state.board)) not in self._asked)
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
        self.choices: dict[HeroEquity, Action] = {}  # the viewer's, once worked out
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

    def odds(self, sight: HeroEquity) -> list[tuple[Action, float]]:
        """Of each action by the opponent to act."""
        if sight not in self._odds:
            assert self.state.actor is not None
            room = room_for(self.state.actor, self.ranges)
            weights = [float((sight.weights(hands) * room).sum()) for hands in self.replies.values()]
            total = sum(weights)
            self._odds[sight] = [
                (action, part / total) for action, part in zip(self.replies, weights, strict=True) if part
            ]
            self.tree.work += _STEP * len(self.ranges)
        return self._odds[sight]

    def after(self, action: Action) -> "SearchNode":
        if (child := self._children.get(action)) is None:
            seat, ranges = self.state.actor, self.ranges
            assert seat is not None
            if seat != self.tree.seat:
                ranges = ranges | {seat: self.replies[action]}
            child = self._children[action] = SearchNode(
                self.tree, _moved_on(self.state.apply(Act(seat, action))), ranges
            )
            self.tree.work += _STEP
        return child

    def dealt(self, cards: Cards, sight: HeroEquity) -> "SearchNode":
        """With more of the board out. `sight` has seen it."""
        ranges = {seat: self.ranges[seat].without(sight.seen) for seat in self.rivals}
        return SearchNode(self.tree, self.state.apply(DealBoard(cards)), ranges)


def _moved_on(state: State) -> State:
    """Past the dealing of draws, and past faces, which ahead are all straight."""
    while state.phase is Phase.FACE or state.phase is Phase.HOLE:
        seat = state.waiting[0]
        event = (
            Act(seat, _STRAIGHT_FACE) if state.phase is Phase.FACE else DealHole(seat, (UNKNOWN,) * state.drawn[seat])
        )
        state = state.apply(event)
    return state
