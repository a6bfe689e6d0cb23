"""From a policy over observations to a bot."""

import sys
from collections.abc import Callable, Sequence
from typing import ClassVar, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sidepot.bots.bot import Answer, Bot, Policy
from sidepot.bots.turn import bot_fault
from sidepot.cards.holdings import Holdings
from sidepot.errors import InvalidError, quoted
from sidepot.hands.arguments import whole
from sidepot.rules import Action, Public, View
from sidepot.vector.encoding import Encoding, usual_rules
from sidepot.vector.layout import HOLE
from sidepot.vector.records import Flags, Floats

Network: TypeAlias = Callable[[Floats, Flags], ArrayLike]  # from rows of observations and masks


def policy_bot(
    name: str,
    policy: Network,
    game: str = "nlhe",
    seats: int = 2,
    *,
    raises: Sequence[float] = (0.5, 1.0),
    faces: bool | None = None,
) -> type[Bot]:
    """A subclass of `Bot`. As with `namedtuple`, give it the name of its variable: `Mine = policy_bot("Mine", f)`.

    `policy(observations, masks)` has a row of each, and gives a row of probabilities, or an action's number, for each.
    The other arguments are those that it was trained with.
    """
    if not (isinstance(name, str) and name.isidentifier()):
        raise InvalidError(f'the name comes first, as in Mine = policy_bot("Mine", policy), and is not {quoted(name)}')
    if not callable(policy):
        raise InvalidError(f"a policy is a function of observations and masks, not {quoted(policy)}")
    rules, seats = usual_rules(game, faces), whole("seats", seats)
    members = {
        "__module__": sys._getframe(1).f_globals.get("__name__", "__main__"),  # where a worker will look for it
        "__doc__": "Plays a trained policy.",
        "games": (rules.game.key,),
        "max_seats": seats,
        "pure": not rules.game.draws,  # there it also sees its own discards, which a holding doesn't tell
        "_network": staticmethod(policy),
        "_encoding": Encoding(rules, seats, raises),
    }
    return type(name, (_PolicyBot,), members)


class _PolicyBot(Bot):
    _network: ClassVar[Network]
    _encoding: ClassVar[Encoding]

    def decide(self, view: View) -> Answer:
        row, offered = self._encoding.read(view)
        actions, odds = self._ask(row[None], offered)
        return list(zip(actions, odds[0].tolist(), strict=True))

    def policy(self, public: Public, holdings: Holdings) -> Policy:
        if not self.pure:
            return super().policy(public, holdings)
        row, offered = self._encoding.read_public(public)
        rows = np.tile(row, (len(holdings), 1))
        np.put_along_axis(rows, HOLE + holdings.astype(np.intp), 1, axis=1)
        return self._ask(rows, offered)

    def _ask(self, rows: Floats, offered: dict[int, Action]) -> Policy:
        if not offered:  # it was trained without faces, and this table shows them
            return [Action.face("straight")], np.ones((len(rows), 1))
        masks = np.tile(self._encoding.mask(offered), (len(rows), 1))
        odds = self._as_odds(type(self)._network(rows, masks), masks.shape)[:, list(offered)]
        totals = odds.sum(axis=1, keepdims=True)
        if not totals.all():
            raise bot_fault(
                f"{self.name} chose an illegal action", f"{self.name}'s policy chose none that its mask allows"
            )
        return list(offered.values()), odds / totals

    def _as_odds(self, given: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float64]:
        wrong = f"{self.name}'s policy must give a row of probabilities, or an action's number, for each observation"
        try:
            answer = np.asarray(given)
        except ValueError:
            raise bot_fault(wrong, f"{wrong}, and gave parts of unlike shapes: leave out values and states") from None
        if answer.shape == shape[:1] and answer.dtype.kind in "iu":
            return np.asarray(answer[:, None] == np.arange(shape[1]), np.float64)
        if answer.shape != shape or answer.dtype.kind not in "biuf":
            raise bot_fault(
                wrong, f"{wrong}: expected the shape {shape} or {shape[:1]}, and got {answer.dtype} in {answer.shape}"
            )
        odds = answer.astype(np.float64)
        if not (np.isfinite(odds) & (odds >= 0)).all():
            raise bot_fault(wrong, f"{wrong}, and some are negative or not finite: for logits, take their softmax")
        return odds
