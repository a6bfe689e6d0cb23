from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from sidepot.bots.bot import Bot, Policy
from sidepot.bots.character import EXPRESSIONS
from sidepot.bots.observer import Observer
from sidepot.bots.pro.opponent_model import notes as notebook
from sidepot.bots.pro.opponent_model.impressions import impressions
from sidepot.cards.holdings import Holdings
from sidepot.rules import Public, View

if TYPE_CHECKING:
    from sidepot.bots.pro.mind import Mind


class Pro(Observer):
    """Reads your range, mixes its play, and learns your habits from game to game."""

    name = "pro"
    version = 2
    # How many hands it takes for a note to fade to about a third. Infinity is total recall, and 0 takes no notes.
    span: ClassVar[float] = 2000

    _mind: "Mind | None" = None

    def bet(self, public: Public, holdings: Holdings) -> Policy:
        return self.mind.bet(public, holdings)

    def draw(self, public: Public, holdings: Holdings) -> Policy:
        return self.mind.draw(holdings)

    def face(self, public: Public, holdings: Holdings) -> Policy:
        # As often false as true, so there is nothing in it to learn.
        return EXPRESSIONS, np.tile((0.25, 0.25, 0.1, 0.4), (len(holdings), 1))

    def end_hand(self, view: View) -> None:
        if not self.span:
            return
        mind, fade = self.mind, max(1 - 1 / self.span, 0.0)
        for seat, player in enumerate(view.players):
            if seat != view.seat:
                self.recall(player, {**(self.notes_on(player) or {}), view.game: mind.noted(view.state, seat, fade)})

    def stand_in(self) -> Bot:
        return Likeness()

    @property
    def mind(self) -> "Mind":
        from sidepot.bots.pro.mind import Mind  # brings in Numba, which listing the bots need not wait for

        if self._mind is None or self._mind.memory is not self.memory:
            self._mind = Mind(self.memory, isinstance(self, Likeness))
        return self._mind

    @classmethod
    def impressions(cls, notes: Any) -> dict[str, list[str]]:
        return impressions(notes or {})

    @classmethod
    def check_notes(cls, notes: Any) -> None:
        notebook.check(notes)


class Goldfish(Pro):
    """Plays like Pro, but remembers only your last twenty hands or so."""

    name = "goldfish"
    span = 20


class Likeness(Pro):
    """Plays a seat as Pro believes that its player does: by the notes in `memory`, or else like a sound stranger."""

    name = "likeness"
