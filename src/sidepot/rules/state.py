"""A hand as everyone at the table sees it. It holds no hidden card, so it is safe to hand to anybody."""

from msgspec import Struct
from msgspec.structs import replace

from sidepot.cards.card import UNKNOWN, Cards
from sidepot.errors import IllegalError
from sidepot.rules.action import Action
from sidepot.rules.betting import Legal, Round, clockwise, replaced, without
from sidepot.rules.events import Act, DealBoard, DealHole, Event, Forfeit, Muck, Show
from sidepot.rules.games import Game, Phase
from sidepot.rules.pots import Award, Pot, award_pots, build_pots, take_rake
from sidepot.rules.setup import Chips, Setup

_NO_BETTING = {
    Phase.DISCARD: Legal(0, no_raise="it is time to discard", kind="discard"),
    Phase.FACE: Legal(0, no_raise="it is time to show a face", kind="face"),
}


class State(Struct, frozen=True):
    """Immutable: `apply` returns the next state."""

    setup: Setup
    round: Round
    shown: tuple[Cards, ...]
    waiting: tuple[int, ...]  # seats still to be dealt to, to discard or to show a face
    faces: tuple[str, ...]  # the last that each seat showed, if any
    drawn: tuple[int, ...]  # how many cards each seat threw away
    phase: Phase = Phase.HOLE
    step: int = 0  # into the game's steps
    street: int = 0
    actor: int | None = None  # the seat that has a decision to make
    board: Cards = ()
    reruns: tuple[Cards, ...] = ()  # further boards, whole
    shared: int = 0  # board cards that were out when the last betting round began
    mucked: tuple[int, ...] = ()  # in order
    awards: tuple[Award, ...] = ()
    history: tuple[tuple[int, int, Action], ...] = ()
    events: tuple[Event, ...] = ()

    @classmethod
    def start(cls, setup: Setup) -> "State":
        """Antes and blinds are posted, in that order."""
        seats = tuple(range(len(setup.stacks)))
        behind = [max(stack - ante, 0) for stack, ante in zip(setup.stacks, setup.antes, strict=True)]
        due = [setup.blinds[seat] + (setup.posts[seat] if setup.posts else 0) for seat in seats]
        bets = tuple(map(min, due, behind))
        stacks = tuple([behind[seat] - bets[seat] for seat in seats])
        active = tuple([seat for seat in seats if stacks[seat]])
        round = Round(setup.rules, sum(setup.stacks) - sum(stacks), stacks, bets, seats, active, ())
        round = round.opened(setup.first_to_act, setup.rules.min_bet, max(due))
        return cls(setup, round, ((),) * len(seats), seats, ("",) * len(seats), (0,) * len(seats))

    @property
    def pot(self) -> int:
        """Includes the bets on the table, and is 0 once paid out."""
        return self.round.pot

    @property
    def game(self) -> Game:
        return self.setup.rules.game

    @property
    def stacks(self) -> Chips:
        return self.round.stacks

    @property
    def live(self) -> tuple[int, ...]:
        return self.round.live

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def legal(self) -> Legal | None:
        if self.actor is None:
            return None
        return _NO_BETTING[self.phase] if self.waiting else self.round.legal()

    @property
    def boards(self) -> tuple[Cards, ...]:
        return (self.board, *self.reruns)

    @property
    def cards_due(self) -> int:
        """How many cards the next deal to the board must have."""
        if self.step < len(self.game.steps):
            return self.game.steps[self.step].cards
        return len(self.board) - self.shared

    def cards_owed(self, seat: int) -> int:
        return self.game.steps[self.step].cards or self.drawn[seat]

    @property
    def to_show(self) -> tuple[int, ...]:
        """Once the betting is over for good: who has yet to show or muck, the last to bet first."""
        if self.phase is not Phase.SHOWDOWN and (self.phase is not Phase.BOARD or self.round.contested):
            return ()
        order = clockwise(self.live, self.round.aggressor or 0)
        return tuple([seat for seat in order if not self.shown[seat] and seat not in self.mucked])

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The chips gathered so far, without the bets on the table. Meaningful until the hand is over."""
        setup, stacks, bets, live = self.setup, self.stacks, self.round.bets, self.live
        antes = (0,) * len(stacks) if setup.trim_antes else tuple(map(min, setup.antes, setup.stacks))
        paid = tuple([start - stacks[seat] - bets[seat] - antes[seat] for seat, start in enumerate(setup.stacks)])
        return build_pots(paid, sum(antes), live, [seat for seat in live if not stacks[seat] + bets[seat]])

    def apply(self, event: Event) -> "State":
        """Hole cards and discards are recorded as unknown, whatever the event says."""
        if isinstance(event, Act):
            return self._act(event)
        if isinstance(event, DealHole):
            return self._deal_hole(event)
        if isinstance(event, DealBoard):
            return self._deal_board(event)
        if isinstance(event, Forfeit):
            return self._forfeit(event)
        return self._show_or_muck(event)

    def _act(self, event: Act) -> "State":
        if event.seat != self.actor:
            raise self.out_of_turn(event.seat)
        if self.waiting:
            return self._discard_or_face(event.seat, event.action)
        round = self.round.play(event.action)
        history, events = (*self.history, (self.street, event.seat, event.action)), (*self.events, event)
        if round.queue:
            return replace(self, round=round, actor=round.queue[0], history=history, events=events)
        return replace(self, round=round.closed(), actor=None, history=history, events=events)._next_step()

    def _discard_or_face(self, seat: int, action: Action) -> "State":
        if action.answers != self.phase.value:
            raise IllegalError(_NO_BETTING[self.phase].no_raise)
        if action.kind == "face":
            state = replace(self, faces=replaced(self.faces, seat, action.expression))
        else:
            if (count := len(action.cards) or action.mask.bit_count()) > self.game.hole_cards:
                raise IllegalError(f"p{seat + 1} can discard only the cards held")
            action = Action("discard", cards=(UNKNOWN,) * count)
            state = replace(self, drawn=replaced(self.drawn, seat, len(action.cards)))
        waiting, history = self.waiting[1:], (*self.history, (self.street, seat, action))
        state = replace(state, waiting=waiting, history=history, events=(*self.events, Act(seat, action)))
        return replace(state, actor=waiting[0]) if waiting else replace(state, actor=None)._next_step()

    def _deal_hole(self, event: DealHole) -> "State":
        if self.phase is not Phase.HOLE or event.seat >= len(self.shown):
            raise self.out_of_turn(event.seat)
        if event.seat not in self.waiting:
            raise IllegalError(f"p{event.seat + 1} is owed no cards")
        if len(event.cards) != (owed := self.cards_owed(event.seat)):
            raise IllegalError(f"p{event.seat + 1} is dealt {owed} cards, not {len(event.cards)}")
        waiting = without(self.waiting, event.seat)
        face_down = DealHole(event.seat, (UNKNOWN,) * len(event.cards))
        state = replace(self, waiting=waiting, events=(*self.events, face_down))
        return state if waiting else state._next_step()

    def _deal_board(self, event: DealBoard) -> "State":
        if self.phase is not Phase.BOARD:
            raise self.out_of_turn()
        if len(event.cards) != (due := self.cards_due):
            raise IllegalError(f"the {self.game.streets[self.street]} takes {due}, not {len(event.cards)} cards")
        if self.step < len(self.game.steps):
            return replace(self, board=self.board + event.cards, events=(*self.events, event))._next_step()
        reruns = (*self.reruns, self.board[: self.shared] + event.cards)
        return replace(self, reruns=reruns, events=(*self.events, event))._next_step()

    def _show_or_muck(self, event: Show | Muck) -> "State":
        """Any order is accepted, as at a real table, and anyone may turn cards over once the hand is settled."""
        seat, state = event.seat, replace(self, events=(*self.events, event))
        if seat not in (range(len(self.shown)) if self.over else self.to_show):
            raise self.out_of_turn(seat)
        if isinstance(event, Muck):
            state = state if self.over else replace(state, mucked=(*self.mucked, seat))
        elif len(event.cards) != self.game.hole_cards or (UNKNOWN in event.cards and not self.over):
            raise IllegalError(f"a hand is shown whole: all {self.game.hole_cards} cards")
        else:
            state = replace(state, shown=replaced(self.shown, seat, event.cards))
        return state._settled() if self.phase is Phase.SHOWDOWN and state._decided else state

    def may_forfeit(self, seat: int) -> bool:
        in_hand = seat in self.live and seat not in self.mucked and not self.shown[seat]
        return in_hand and not self.stacks[seat] and not self.waiting and not self.over

    def _forfeit(self, event: Forfeit) -> "State":
        if not self.may_forfeit(event.seat):
            raise self.out_of_turn(event.seat)
        round = replace(self.round, live=without(self.live, event.seat))
        state = replace(self, round=round, events=(*self.events, event))
        if len(round.live) == 1:
            return replace(state, round=replace(round.closed(), queue=()), actor=None)._settled()
        return state._settled() if self.phase is Phase.SHOWDOWN and state._decided else state

    def _next_step(self) -> "State":
        steps, round, step = self.game.steps, self.round, self.step + 1
        if len(round.live) == 1:
            return self._settled()
        if step >= len(steps):
            if len(self.boards) < self.setup.runs and self.shared < len(self.board):
                return replace(self, step=step, phase=Phase.BOARD)
            state = replace(self, step=step, phase=Phase.SHOWDOWN)
            return state._settled() if state._decided else state

        phase, street, _, big_bets = steps[step]
        if phase is not Phase.BET:
            state = replace(self, step=step, phase=phase, street=street)
            return state if phase is Phase.BOARD else state._round_the_table()
        if street and round.contested:
            rules = self.setup.rules
            round = round.opened(0, rules.big_bet if big_bets else rules.min_bet)
        if not round.queue:
            return replace(self, step=step, round=round.closed())._next_step()
        return replace(
            self, step=step, phase=phase, street=street, round=round, actor=round.queue[0], shared=len(self.board)
        )

    def _round_the_table(self) -> "State":
        """Begins a step that takes the seats one by one, or passes over it where it concerns nobody."""
        if self.phase is Phase.HOLE:
            waiting, actor = tuple([seat for seat in self.live if self.cards_owed(seat)]), None
        elif self.phase is Phase.DISCARD or self.setup.rules.faces:
            first = self.setup.people if self.phase is Phase.FACE else ()
            waiting = tuple(sorted(self.live, key=lambda seat: seat not in first))
            actor = waiting[0]
        else:
            waiting = ()
        return replace(self, waiting=waiting, actor=actor) if waiting else self._next_step()

    @property
    def _decided(self) -> bool:
        return not self.to_show or len(self.live) - len(self.mucked) == 1

    def _settled(self) -> "State":
        pots = take_rake(self.pots, self.setup.rake, self.setup.pot_rakes) if self.setup.rake else self.pots
        awards = award_pots(pots, [{seat: self._claim(seat, board) for seat in self.live} for board in self.boards])
        stacks = list(self.stacks)
        for award in awards:
            for seat, chips in award.shares:
                stacks[seat] += chips
        return replace(self, phase=Phase.OVER, awards=awards, round=replace(self.round, pot=0, stacks=tuple(stacks)))

    def _claim(self, seat: int, board: Cards) -> int:
        """Any hand beats a mucked one. Where everyone in a side pot mucks, the last to hold cards has won it."""
        if seat in self.mucked:
            return self.mucked.index(seat) - len(self.mucked)
        if not self.shown[seat]:
            return 0
        if UNKNOWN in board:
            raise IllegalError("a showdown needs every board card to be known")
        return self.game.ranking.score(self.shown[seat], board)

    def out_of_turn(self, seat: int | None = None) -> IllegalError:
        if seat is not None and not 0 <= seat < len(self.shown):
            return IllegalError(f"there is no p{seat + 1} in this hand")
        if self.over:
            return IllegalError("the hand is over")
        if seat is not None and seat not in self.live:
            return IllegalError(f"p{seat + 1} has folded")
        if self.actor is not None:
            return IllegalError(f"it is p{self.actor + 1}'s turn")
        if self.phase is Phase.HOLE:
            return IllegalError(f"p{self.waiting[0] + 1} has yet to be dealt cards")
        if self.phase is Phase.BOARD:
            return IllegalError(f"the {self.game.streets[self.street]} is dealt next")
        return IllegalError(f"the betting is over, and p{self.to_show[0] + 1} is to show or muck")
