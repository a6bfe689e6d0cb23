"""A hand as frames of animation, from one seat's view. Whoever shows these needs to know no rules."""

from collections import Counter
from functools import lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from sidepot.cards.card import UNKNOWN, Cards, high_to_low, with_symbol
from sidepot.cards.ranking import Ranking
from sidepot.cards.value import RANK_NAMES, HandValue
from sidepot.rules import Act, DealBoard, DealHole, Event, Muck, Setup, Show, State, View
from sidepot.rules.betting import Round, replaced
from sidepot.rules.pots import Award

Kind: TypeAlias = Literal[
    "blinds",
    "deal",
    "fold",
    "check",
    "call",
    "raise",
    "gather",
    "board",
    "show",
    "muck",
    "award",
    "discard",
    "draw",
    "face",
]

_LOOKS = {"smile": "smile", "frown": "frown", "angry": "look angry", "straight": "keep a straight face"}


class SeatPicture(Struct, frozen=True, gc=False):
    """What lies in front of one chair."""

    stack: int = 0
    bet: int = 0
    cards: tuple[str, ...] = ()  # "??" is face down; the hero's own stay after a fold
    folded: bool = False  # or mucked
    all_in: bool = False
    out: bool = False  # not dealt in
    made: str = ""  # the name of a hand that has been shown
    won: int = 0  # in this frame
    face: str = ""
    drew: int | None = None  # how many cards, once it has discarded
    made_on: int = 0  # of several boards, the one on which `made` is made, from 1


class Frame(Struct, frozen=True, gc=False):
    """One step of the hand, and the whole table after it."""

    kind: Kind
    chair: int | None
    say: str  # for a speech bubble; `amount` follows it where there is one
    amount: int | None
    log: str  # may be empty
    places: tuple[SeatPicture, ...]  # by chair
    board: tuple[str, ...]
    pots: tuple[int, ...]  # gathered chips, the main pot first
    pot: int  # with the bets on the table
    actor: int | None  # the chair to act next
    highlight: tuple[str, ...]  # the winning cards
    made: str  # the hero's hand in words
    events: int  # how many of the hand's events it shows
    boards: tuple[tuple[str, ...], ...] = ()  # where there are several. `board` is the one being dealt or paid
    run: int = 0  # which of those that is, from 1


_OUT = SeatPicture(out=True)


def tell(view: View, chairs: tuple[int, ...], chair_count: int) -> tuple[Frame, ...]:
    """`chairs` has each seat's chair. As a hand goes on, frames are only ever added."""
    return FrameBuilder().tell(view, chairs, chair_count)


class FrameBuilder:
    """An incremental `tell`: where a view only adds events to the last one, it adds only their frames."""

    def __init__(self) -> None:
        self._subject: object = None
        self._told: tuple[Event, ...] = ()

    def tell(self, view: View | State, chairs: tuple[int, ...], chair_count: int) -> tuple[Frame, ...]:
        """A spectator has no view but the `State`."""
        setup, seat = (view.state.setup, view.seat) if isinstance(view, View) else (view.setup, None)
        subject = (setup, seat, chairs, chair_count)
        events = view.events
        told = self._told
        if subject != self._subject or events[: len(told)] != told:
            self._story, told = _Story(setup, seat, chairs, chair_count), ()
        self._subject = None  # until the story is whole again
        for event in events[len(told) :]:
            self._story.follow(event)
        self._subject, self._told = subject, events
        return tuple(self._story.frames)


class _Story:
    """Keeps a table of its own, because the engine does in one step what takes a dealer several."""

    def __init__(self, setup: Setup, seat: int | None, chairs: tuple[int, ...], chair_count: int) -> None:
        self.seat = seat
        self.chairs = chairs
        self.chair_count = chair_count
        self.state = State.start(setup)
        self.round = self.state.round
        self._count_pots(self.state)
        self.cards: list[Cards] = [()] * len(chairs)
        self.drew: list[int | None] = [None] * len(chairs)
        self.run = 0  # of several boards, the one being dealt or paid
        self.won_on: dict[int, int] = {}  # by seat, the last board on which it was paid
        self.frames: list[Frame] = []
        self._add("blinds", log=self._forced_bets())

    def follow(self, event: Event) -> None:
        before, self.state = self.state, self.state.apply(event)
        match event:
            case Act(seat, action) if action.kind == "face":
                self._add("face", seat, log=self._does(seat, _LOOKS[action.expression]))
            case Act(seat, action) if action.kind == "discard":
                self._discard(seat, action.cards)
            case Act():
                self._act(event, before)
            case DealHole(seat, cards) if before.step:
                self.cards[seat] = self._arranged(self.cards[seat] + cards)
                self._add("draw", seat, log=f"{self._does(seat, 'get')} {_faces(cards)}" if seat == self.seat else "")
            case DealHole(seat, cards):
                self.cards[seat] = self._arranged(cards)
                if len(before.waiting) == 1:
                    self._add("deal", log=self._own_deal())
            case DealBoard(cards):
                self.run = len(self.state.reruns)
                street = f"Board {self.run + 1}" if self.run else before.game.streets[before.street].capitalize()
                self._add("board", log=f"{street}: {_faces(cards)}")
            case Show(seat, cards):
                self.cards[seat] = cards = self._arranged(cards)
                self._add("show", seat, log=f"{self._does(seat, 'show')} {_faces(cards)}")
            case Muck(seat):
                self._add("muck", seat, "Muck", log=f"{self._does(seat, 'muck')}")
        if any(self.round.bets) and not any(self.state.round.bets):
            self._gather(before)
        if not self.state.over:
            self.round = self.state.round
        elif not before.over:
            for award in sorted(self.state.awards, key=lambda one: -one.pot):  # side pots first, as a dealer pays them
                self._award(award)

    def _own_deal(self) -> str:
        if self.seat is None or UNKNOWN in self.cards[self.seat]:
            return ""
        return f"{self._does(self.seat, 'get')} {_faces(self.cards[self.seat])}"

    def _forced_bets(self) -> str:
        setup, bets = self.state.setup, self.round.bets
        all_in = [", all-in" * (not stack) for stack in self.round.stacks]
        posts = [f"{self._does(seat, 'post')} {bet:,}{all_in[seat]}" for seat, bet in enumerate(bets) if bet]
        payers = [seat for seat, ante in enumerate(setup.antes) if ante]
        who = self._does(payers[0], "ante") if len(payers) == 1 else "Antes of"
        antes = [f"{who} {max(setup.antes):,}"] if payers else []
        return ". ".join(antes + (posts[::-1] if len(bets) == 2 else posts))

    def _act(self, event: Act, before: State) -> None:
        seat, action = event.seat, event.action
        self.round = before.round.play(action)
        paid = before.stacks[seat] - self.round.stacks[seat]
        if not paid:
            kind: Kind = "fold" if action.kind == "fold" else "check"
            self._add(kind, seat, kind.capitalize(), log=self._does(seat, kind))
            return
        verb, to = ("call", "") if action.kind == "call" else ("raise", " to") if before.round.price else ("bet", "")
        amount, all_in = action.to or paid, not self.round.stacks[seat]
        log = f"{self._does(seat, verb)}{to} {amount:,}{', all-in' * all_in}"
        self._add(action.kind, seat, "All-in" if all_in else verb.capitalize() + to, amount, log)

    def _discard(self, seat: int, cards: Cards) -> None:
        self.cards[seat] = tuple((Counter(self.cards[seat]) - Counter(cards)).elements())
        self.drew[seat] = len(cards)
        if cards:
            taken = f"{len(cards)} card{'s' * (len(cards) > 1)}"
            self._add("discard", seat, f"Draws {len(cards)}", log=f"{self._does(seat, 'draw')} {taken}")
        else:
            self._add("discard", seat, "Stands pat", log=f"{self._does(seat, 'stand')} pat")

    def _arranged(self, cards: Cards) -> Cards:
        return high_to_low(cards) if self.state.game.hole_cards > 2 else cards

    def _gather(self, before: State) -> None:
        played, self.round = self.round, self.round.closed()
        self._count_pots(replace(before, round=self.round))
        seat = played.bets.index(max(played.bets))
        back = self.round.stacks[seat] - played.stacks[seat]
        self._add("gather", log=f"{self._does(seat, 'take')} back {back:,}, which nobody called" if back else "")

    def _count_pots(self, state: State) -> None:
        pots = state.pots
        self.pots = [pot.chips for pot in pots]
        self.contenders = [pot.seats for pot in pots]

    def _award(self, award: Award) -> None:
        state, winners = self.state, [seat for seat, _ in award.shares]
        for seat, chips in award.shares:
            self.round = _paid(self.round, seat, chips)
            self.won_on[seat] = award.board
        total = sum(chips for _, chips in award.shares)
        self.pots[award.pot] -= total
        pot = "the pot" if len(self.pots) == 1 else f"side pot {award.pot}" if award.pot else "the main pot"
        if len(winners) == 1:
            log = f"{self._does(winners[0], 'win')} {pot} of {total:,}"
        else:
            *others, last = (state.setup.players[seat] for seat in winners)
            log = f"{', '.join(others)} and {last} split {pot} of {total:,}"
        log += f" on board {award.board + 1}" * bool(state.reruns)
        self.run = award.board
        hands = [self._best(seat) for seat in winners if state.shown[seat]]
        name = str(hands[0]) if hands else ""
        best = tuple(dict.fromkeys(str(card) for hand in hands for card in hand.best))
        if hands:
            losers = [seat for seat in self.contenders[award.pot] if seat not in winners and self._is_known(seat)]
            log += f": {name}{_tie_break(hands[0], [self._best(seat) for seat in losers])}"
        self._add("award", winners[0], name, None, log, best, dict(award.shares))

    def _is_known(self, seat: int) -> bool:
        """One who mucks still wants to know what beat them."""
        own_muck = seat == self.seat and seat in self.state.mucked and UNKNOWN not in self.cards[seat]
        return own_muck or bool(self.state.shown[seat])

    def _best(self, seat: int) -> HandValue:
        return self.state.game.ranking.best(self.cards[seat], self.state.boards[self.run])

    def _does(self, seat: int, verb: str) -> str:
        name = self.state.setup.players[seat]
        verb, gap, rest = verb.partition(" ")
        return f"{name} {verb}{'s' * (name != 'You')}{gap}{rest}"

    def _made(self, seat: int) -> str:
        return _hand_name(self.state.game.ranking, self.cards[seat], self.state.boards[self._run_of(seat)])

    def _run_of(self, seat: int) -> int:
        """A winner goes on being named by the hand that won."""
        return self.won_on.get(seat, self.run)

    def _place(self, seat: int, won: int) -> SeatPicture:
        state, round = self.state, self.round
        folded = seat not in round.live or seat in state.mucked
        cards = () if folded and seat != self.seat and not state.shown[seat] else self.cards[seat]
        made = self._made(seat) if state.shown[seat] else ""
        stack, bet = round.stacks[seat], round.bets[seat]
        picture = _seat_picture(stack, bet, cards, folded, made, won, state.faces[seat], self.drew[seat])
        return replace(picture, made_on=self._run_of(seat) + 1) if state.reruns else picture

    def _add(
        self,
        kind: Kind,
        seat: int | None = None,
        say: str = "",
        amount: int | None = None,
        log: str = "",
        highlight: tuple[str, ...] = (),
        won: dict[int, int] | None = None,
    ) -> None:
        places = [_OUT] * self.chair_count
        for at, chair in enumerate(self.chairs):
            places[chair] = self._place(at, won.get(at, 0) if won else 0)
        actor, boards = self.state.actor, tuple(tuple(map(str, board)) for board in self.state.boards)
        self.frames.append(
            Frame(
                kind,
                None if seat is None else self.chairs[seat],
                say,
                amount,
                log,
                tuple(places),
                boards[self.run],
                tuple(self.pots),
                sum(self.pots) + sum(self.round.bets),
                None if actor is None else self.chairs[actor],
                highlight,
                "" if self.seat is None else self._made(self.seat),
                len(self.state.events),
                boards if self.state.reruns else (),
                self.run + 1 if self.state.reruns else 0,
            )
        )


# A frame changes little, so most of it is shared with the frames before.
@lru_cache(maxsize=4096)
def _seat_picture(
    stack: int, bet: int, cards: Cards, folded: bool, made: str, won: int, face: str, drew: int | None
) -> SeatPicture:
    all_in = not stack and not folded
    return SeatPicture(stack, bet, tuple(map(str, cards)), folded, all_in, False, made, won, face, drew)


@lru_cache(maxsize=1024)
def _hand_name(ranking: Ranking, hole: Cards, board: Cards) -> str:
    known = hole and UNKNOWN not in hole + board
    return str(ranking.best(hole, board)) if known else ""


def _paid(round: Round, seat: int, chips: int) -> Round:
    return replace(round, stacks=replaced(round.stacks, seat, round.stacks[seat] + chips))


def _tie_break(winner: HandValue, losers: list[HandValue]) -> str:
    """The card that decides, where the best of the losers has a hand of the same name."""
    if not losers or str(second := max(losers)) != str(winner) or second > winner:
        return ""
    ranks = [card.rank for card, other in zip(winner.best, second.best, strict=True) if card.rank != other.rank]
    return f" (the {RANK_NAMES[ranks[0]]} decides)" if ranks else ""


def _faces(cards: Cards) -> str:
    return " ".join(map(with_symbol, cards))
