"""A hand of the plain engine as an observation and numbered actions, by the definition in `layout.py`."""

import math
from collections.abc import Iterable, Sequence
from numbers import Integral, Real

import numpy as np

from sidepot.cards.card import UNKNOWN
from sidepot.errors import IllegalError, InvalidError, quoted
from sidepot.hands.arguments import flag
from sidepot.rules import FACES, Act, Action, Public, Rules, Stakes, View, find_game
from sidepot.rules.setup import require_seats
from sidepot.vector import layout
from sidepot.vector.records import NOBODY, PER_STREET, PLAYER, TABLE, Flags, Floats

_FOLD_AND_CALL = (Action.fold(), Action.call())


class Encoding:
    """The observations and actions of one kind of table. `raises` are shares of the pot."""

    def __init__(self, rules: Rules, seats: int, raises: Sequence[float]) -> None:
        game = rules.game
        require_seats(game, seats)
        shares = tuple(raises) if isinstance(raises, Iterable) else None
        if shares is None or not all(isinstance(share, Real) and 0 < float(share) < math.inf for share in shares):
            raise InvalidError(f"raises are a list of shares of the pot above zero, not {quoted(raises)}")
        self.rules, self.seats = rules, seats
        self.shares = np.array(shares, np.float64)

        sized = ["raise min", *(f"raise {share:g} pot" for share in self.shares), "raise max"]
        sized = [f"raise {step} bb" for step in game.structure.steps] or sized
        bets = ["fold", "call", *(["raise"] if game.structure.fixed_sizes else sized)]
        masks = range(2**game.hole_cards if game.draws else 0)
        others = {f"discard {mask:05b}": Action.discard_mask(mask) for mask in masks}
        others |= {f"face {face}": Action.face(face) for face in FACES if rules.faces}
        self.names = (*bets, *others)
        self._others = dict(enumerate(others.values(), len(bets)))
        self._totals = 3 if game.structure.limited else len(bets)

        self._streets = len(game.streets)
        self._players_at = layout.STREET + self._streets + layout.PLAYERS
        self.size = self._players_at + seats * (layout.BETTING + self._streets * PER_STREET)

    def read(self, view: View) -> tuple[Floats, dict[int, Action]]:
        """The seat's observation, and the actions that it is offered, by number."""
        if UNKNOWN in view.hole:
            raise InvalidError(f"an observation needs p{view.seat + 1}'s cards, and they are not known")
        row, offered = self.read_public(view)
        for card in view.hole:
            row[layout.HOLE + card] = 1
        for event in view.events if self.rules.game.draws else ():
            if isinstance(event, Act) and event.seat == view.seat:
                row[[layout.DISCARDS + card for card in event.action.cards if card != UNKNOWN]] = 1
        return row, offered

    def read_public(self, public: Public) -> tuple[Floats, dict[int, Action]]:
        """The same, with no card of the seat's own marked."""
        if public.state.game is not self.rules.game:
            raise IllegalError(f"these observations are for {self.rules.game.key}, and the hand is of {public.game}")
        row, totals = np.zeros(self.size, np.float32), np.empty(self._totals, np.int64)
        places = self._places(len(public.players))
        facts = np.array(self._facts(public, places), np.int64)
        layout.encode(facts, np.zeros(1, TABLE), np.zeros(self.seats, PLAYER), self.shares, row, totals)
        if self.rules.faces or self.rules.game.draws:
            self._write_draw_and_faces(row, public, places)
        return row, self._offered(public, totals.tolist())

    def mask(self, offered: Iterable[int]) -> Flags:
        mask = np.zeros(len(self.names), np.bool_)
        for number in offered:
            mask[number] = True
        return mask

    def refusal(self, number: object, allowed: Iterable[int]) -> str:
        choices = ", ".join(f"{each} ({self.names[each]})" for each in allowed)
        if isinstance(number, Integral):
            return f"the action mask doesn't allow {quoted(number)}: choose from {choices}"
        return f"an action is a whole number, not the {type(number).__name__} {quoted(number)}: choose from {choices}"

    def _places(self, seats: int) -> Sequence[int]:
        """Where each seat is put. A smaller table looks like a full one at which the first to act have folded."""
        if seats == self.seats:
            return range(seats)
        if seats > self.seats:
            raise IllegalError(f"these observations are for up to {self.seats} seats, and the table has {seats}")
        blinds = (1,) if seats == 2 else (0, 1)
        return (*blinds, *range(self.seats - seats + len(blinds), self.seats))

    def _facts(self, public: Public, places: Sequence[int]) -> list[int]:
        """In the order that `layout.encode` reads them."""
        state, legal, round = public.state, public.legal, public.state.round
        if UNKNOWN in state.board:
            raise InvalidError("an observation needs the board, and it is not known")
        facts = [places[public.seat], self._streets, legal.to_call, legal.min_raise_to or 0, legal.max_raise_to or 0]
        facts += round.pot, round.price, state.street
        facts += sum([1 << places[seat] for seat in round.live]), NOBODY if state.actor is None else places[state.actor]
        facts += len(state.board), *state.board
        starts = state.setup.stacks
        if len(places) == self.seats:
            facts += starts + round.stacks + round.bets
        else:
            for chips, absent in ((starts, max(starts)), (round.stacks, max(starts)), (round.bets, 0)):
                facts += [chips[places.index(place)] if place in places else absent for place in range(self.seats)]
        for street, seat, action in state.history:
            if action.kind in ("call", "raise"):
                facts += street, places[seat], action.to
        return facts

    def _write_draw_and_faces(self, row: Floats, public: Public, places: Sequence[int]) -> None:
        row[layout.STREET + self._streets + layout.DISCARDING] = public.kind == "discard"
        row[layout.STREET + self._streets + layout.FACING] = public.kind == "face"
        players = row[self._players_at :].reshape(self.seats, -1)
        for seat, place in enumerate(places):
            player = players[place - places[public.seat]]
            player[layout.DRAWN] = public.drawn[seat] / self.rules.game.hole_cards
            if face := public.faces[seat]:
                player[layout.FACE + FACES.index(face)] = 1

    def _offered(self, public: Public, totals: list[int]) -> dict[int, Action]:
        if public.state.actor != public.seat:
            return {}
        if (kind := public.legal.kind) != "bet":
            return {number: action for number, action in self._others.items() if action.answers == kind}
        if sizes := public.legal.sizes:
            totals[layout.SMALLEST_RAISE :] = sizes
        return bets_in(totals)


def usual_rules(game: str, faces: bool | None) -> Rules:
    """With `faces` of None, they are on in draw alone."""
    return Stakes(faces=None if faces is None else flag("faces", faces)).rules(find_game(game))


def bets_in(totals: Iterable[int]) -> dict[int, Action]:
    """What `layout.write_offers` wrote, as actions by number."""
    return {
        number: Action("raise", total) if total else _FOLD_AND_CALL[number]
        for number, total in enumerate(totals)
        if total != layout.NOT_OFFERED
    }
