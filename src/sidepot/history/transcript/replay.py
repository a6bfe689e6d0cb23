"""A transcript, played through the rules."""

import re

from sidepot.cards.card import UNKNOWN, Cards
from sidepot.errors import IllegalError, InvalidError, SidepotError
from sidepot.history.origin import Origin, Tournament
from sidepot.history.phh.actions import ActionError
from sidepot.history.played import Played
from sidepot.history.transcript.audit import audit
from sidepot.history.transcript.model import ActionLine, Transcript
from sidepot.history.transcript.seating import set_up
from sidepot.rules import Act, Action, DealBoard, DealHole, Event, Forfeit, Hand, Muck, Setup, Show
from sidepot.rules.games import Phase


def replay(transcript: Transcript) -> Played:
    """Raises where the hand breaks the rules, or the site paid otherwise than they do."""
    setup = set_up(transcript)
    replayer = _Replayer(setup, transcript)
    for number, action in enumerate(transcript.actions, 1):
        try:
            replayer.do(action)
        except SidepotError as error:
            raise ActionError(number, action.text, _with_names(error, setup)) from None
    try:
        hand = replayer.finish()
    except SidepotError as error:
        raise InvalidError(_with_names(error, setup)) from None
    hand, recorded = audit(hand, transcript)
    seen = [seat for seat, name in enumerate(setup.players) if name in transcript.dealt]
    hero = seen[0] if len(seen) == 1 else None
    header = transcript.header
    origin = Origin(
        *(hero, header.site, header.number, header.played_at, transcript.table, header.tournament, header.currency),
        tournament=Tournament(header.tournament.partition("#")[2]) if header.tournament else None,
    )
    stacks = tuple([transcript.stacks[name] for name in setup.players])
    return Played(hand, origin, recorded, stacks if stacks != setup.stacks else ())


def _with_names(error: SidepotError, setup: Setup) -> str:
    """The file knows no p1 and p2."""
    names = {f"p{seat + 1}": name for seat, name in enumerate(setup.players)}
    return re.sub(r"\bp\d+\b", lambda seat: names.get(seat[0], seat[0]), str(error))


class _Replayer:
    def __init__(self, setup: Setup, transcript: Transcript) -> None:
        self.hand = Hand.start(setup)
        self.seats = {name: seat for seat, name in enumerate(setup.players)}
        self.transcript = transcript
        self.owed = {self.seats[name]: cards for name, cards in transcript.dealt.items() if name in self.seats}
        self.second_board: Cards = ()
        self.flashed: dict[int, Cards] = {}  # shown by players who gave up the pot

    def do(self, action: ActionLine) -> None:
        verb, seat = action.verb, self.seats.get(action.name, -1)
        if verb == "draw":  # a site deals to each player straight after their discard
            self.owed[seat] = action.cards
            return
        if self.hand.state.phase is Phase.HOLE:
            self._deal()
        if verb == "fold":
            self._apply(Forfeit(seat) if self.hand.state.may_forfeit(seat) else Act(seat, Action.fold()))
            if action.cards:
                self.flashed[seat] = action.cards
        elif verb in ("check", "call"):
            self._call(seat, action.amount)
        elif verb in ("bet", "raise"):
            self._raise(seat, action.amount)
        elif verb == "board":
            self._apply(DealBoard(action.cards))
        elif verb == "second board":
            self.second_board += action.cards
            if len(self.second_board) >= self.hand.state.cards_due:
                self._apply(DealBoard(self.second_board))
        elif verb == "discard":
            self._apply(Act(seat, Action.discard(action.cards) if action.cards else _unseen_discard(action.amount)))
        else:
            self._show_or_muck(seat, action.cards or self.transcript.mucked.get(action.name, ()), verb == "show")

    def finish(self) -> Hand:
        if self.hand.state.phase is Phase.HOLE:
            self._deal()
        if not self.hand.state.over:
            raise InvalidError(f"the hand stops early: {self.hand.state.out_of_turn()}")
        for seat, cards in self.flashed.items():
            self._apply(Show(seat, cards + (UNKNOWN,) * (self.hand.state.game.hole_cards - len(cards))))
        return self.hand

    def _apply(self, event: Event) -> None:
        self.hand = self.hand.apply(event)

    def _deal(self) -> None:
        for seat in self.hand.state.waiting:
            self._apply(DealHole(seat, self.owed.pop(seat, ()) or (UNKNOWN,) * self.hand.state.cards_owed(seat)))

    def _call(self, seat: int, chips: int) -> None:
        state = self.hand.state
        if state.actor is None and not state.round.contested and seat in state.to_show:
            return  # a turn given to the last player with chips, who has nobody to bet at
        due = state.round.to_call(seat) if state.actor == seat else chips
        if chips < due or (chips > due and state.round.contested):  # against an all-in, too much is handed back
            raise IllegalError(f"there is {self.transcript.write_amount(due) if due else 'nothing'} to call")
        self._apply(Act(seat, Action.call()))

    def _raise(self, seat: int, to: int) -> None:
        """A site may let a player raise where nobody could call, and then hand the raise back."""
        round = self.hand.state.round
        rivals = [round.stacks[other] + round.bets[other] for other in round.active if other != seat]
        hollow = max(rivals, default=0) <= round.price < to
        self._apply(Act(seat, Action.call() if hollow else Action("raise", to)))

    def _show_or_muck(self, seat: int, cards: Cards, shows: bool) -> None:
        """Mucked cards that the summary gives away count as shown. Showing only some of them gives up the pot."""
        state = self.hand.state
        if state.shown[seat]:  # again, for the second board
            return
        if len(cards) >= state.game.hole_cards and (shows or UNKNOWN in self.hand.holes[seat]):
            self._apply(Show(seat, cards))
            return
        if seat in state.to_show:
            self._apply(Muck(seat))
        if cards and shows:
            self.flashed[seat] = cards


def _unseen_discard(count: int) -> Action:
    return Action("discard", cards=(UNKNOWN,) * count)
