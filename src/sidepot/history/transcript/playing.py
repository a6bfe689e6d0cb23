"""A transcript's lines, turned into the events of the rules."""

from functools import reduce

from sidepot.cards.card import UNKNOWN, Cards
from sidepot.errors import IllegalError, InvalidError
from sidepot.history.first_deal import dealt_at_once
from sidepot.history.transcript.model import ActionLine, Transcript
from sidepot.rules import Act, Action, DealBoard, DealHole, Event, Forfeit, Hand, Muck, Setup, Show
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.games import Phase


class Replayer:
    """Give it each line to `do`, and then `finish`."""

    def __init__(self, setup: Setup, transcript: Transcript) -> None:
        self.hand = Hand.start(setup)
        self._transcript = transcript
        self._seats = {name: seat for seat, name in enumerate(setup.players)}
        self._owed = {self._seats[name]: cards for name, cards in transcript.dealt.items()}
        self._rerun: Cards = ()
        self._flashed: dict[int, Cards] = {}  # shown by players who gave up the pot
        self.bomb_pot = False
        # All that each seat pushed forward, whether or not it was called.
        self.staked = [start - left for start, left in zip(setup.stacks, self.hand.state.stacks, strict=True)]

    def do(self, action: ActionLine) -> None:
        verb = action.verb
        if verb == "draw":  # a site deals to each player straight after their discard
            self._owed[self._seats[action.name]] = action.cards
            return
        if self.hand.state.waiting:
            self._deal()
        if verb == "board":
            self._deal_board(action.cards, action.amount)
            return
        state = self.hand.state
        if (seat := self._seats.get(action.name, state.actor)) is None:
            raise state.out_of_turn()
        if verb == "fold":
            self._apply(Forfeit(seat) if seat != state.actor and state.may_forfeit(seat) else Act(seat, FOLD))
            if action.cards:
                self._flashed[seat] = action.cards
        elif verb in ("check", "call"):
            self._call(seat, action.amount)
        elif verb == "raise":
            self._raise(seat, action.amount)
        elif verb in ("add", "reach"):
            bet = state.round.bets[seat]
            to = action.amount + (bet if verb == "add" else 0)
            self._raise(seat, to) if to > state.round.price else self._call(seat, to - bet)
        elif verb == "match":
            self._call(seat, state.round.to_call(seat))
        elif verb == "discard":
            self._apply(Act(seat, Action.discard(action.cards) if action.cards else _unseen_discard(action.amount)))
        elif verb == "muck" and self._transcript.tacit_showdown:
            self._show_or_muck(seat, (), False)
        else:
            self._show_or_muck(seat, action.cards or self._transcript.revealed.get(action.name, ()), verb == "show")

    def finish(self) -> None:
        if self.hand.state.waiting:
            self._deal()
        if self._transcript.tacit_showdown:
            self._finish_showdown()
        state = self.hand.state
        if not state.over:
            raise InvalidError(f"the hand stops early: {state.out_of_turn()}")
        for seat, cards in self._flashed.items():
            if not state.shown[seat]:
                self._apply(Show(seat, cards + (UNKNOWN,) * (state.game.hole_cards - len(cards))))

    def _apply(self, event: Event) -> None:
        self.hand = self.hand.apply(event)

    def _deal(self) -> None:
        state = self.hand.state
        if state.phase is not Phase.HOLE:
            return
        deals = [
            DealHole(seat, self._owed.pop(seat, ()) or (UNKNOWN,) * state.cards_owed(seat)) for seat in state.waiting
        ]
        self.hand = dealt_at_once(self.hand, deals) or reduce(Hand.apply, deals, self.hand)

    def _deal_board(self, cards: Cards, run: int) -> None:
        state = self.hand.state
        if run and len(state.board) < state.game.board_cards:
            raise InvalidError("sidepot does not play with two boards at once")
        if run:
            self._rerun += cards
            if len(self._rerun) >= state.cards_due:
                self._apply(DealBoard(self._rerun))
                self._rerun = ()
            return
        if not state.history and not any(state.setup.blinds):  # a bomb pot has no betting before the flop
            self.bomb_pot = True
            while (seat := self.hand.state.actor) is not None:
                self._call(seat, 0)
        if self._transcript.tacit_showdown:
            self._show_known()
        self._apply(DealBoard(cards))

    def _call(self, seat: int, chips: int) -> None:
        state = self.hand.state
        if state.actor is None and not state.round.contested and seat in state.live and not state.over:
            self.staked[seat] += chips
            return  # a turn given to the last player with chips, who has nobody to bet at
        due = state.round.to_call(seat) if state.actor == seat else chips
        if chips < due or (chips > due and state.round.contested):  # against an all-in, too much is handed back
            raise IllegalError(f"there is {self._transcript.write_amount(due) if due else 'nothing'} to call")
        self.staked[seat] += chips
        self._apply(Act(seat, CALL))

    def _raise(self, seat: int, to: int) -> None:
        """A site may let a player raise where nobody could call, and then hand the raise back."""
        round = self.hand.state.round
        rivals = [round.stacks[other] + round.bets[other] for other in round.active if other != seat]
        hollow = max(rivals, default=0) <= round.price < to
        self.staked[seat] += to - round.bets[seat]
        self._apply(Act(seat, CALL if hollow else Action("raise", to)))

    def _show_or_muck(self, seat: int, cards: Cards, shows: bool) -> None:
        """Mucked cards that the summary gives away count as shown. Showing only some of them gives up the pot."""
        state = self.hand.state
        if state.shown[seat]:  # again, for the second board
            return
        may_show = state.over or seat in state.live
        if may_show and len(cards) >= state.game.hole_cards and (shows or UNKNOWN in self.hand.holes[seat]):
            self._apply(Show(seat, cards))
            return
        if seat in state.to_show:
            self._apply(Muck(seat))
        if cards and shows:
            self._flashed[seat] = cards

    def _show_known(self) -> None:
        state = self.hand.state
        for seat in state.to_show:
            cards = self._transcript.revealed.get(state.setup.players[seat], ())
            cards = cards if len(cards) >= state.game.hole_cards else self.hand.holes[seat]
            if UNKNOWN not in cards:
                self._apply(Show(seat, cards))

    def _finish_showdown(self) -> None:
        """Those whose cards are not known muck them, and the last to hold cards is the one who was paid most."""
        transcript, players = self._transcript, self.hand.state.setup.players
        if self.hand.state.phase is Phase.SHOWDOWN:
            self._show_known()
            for seat in sorted(self.hand.state.to_show, key=lambda seat: transcript.collected.get(players[seat], 0)):
                if not self.hand.state.over:
                    self._apply(Muck(seat))
        self._flashed |= {seat: cards for seat, name in enumerate(players) if (cards := transcript.revealed.get(name))}


def _unseen_discard(count: int) -> Action:
    return Action("discard", cards=(UNKNOWN,) * count)
