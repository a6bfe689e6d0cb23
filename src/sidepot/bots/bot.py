"""What a bot is."""

import inspect
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.card import DECK, high_to_low
from sidepot.cards.holdings import Holdings
from sidepot.errors import SidepotError
from sidepot.rules import GAMES, Action, Public, View

Policy: TypeAlias = tuple[Sequence[Action], NDArray[np.float64]]  # actions, and a row of odds for each holding
Answer: TypeAlias = Action | dict[Action, float] | Sequence[tuple[Action, float]]


class BotError(SidepotError):
    """A bot failed, or answered against the rules.

    The message is fit for its opponents. `details` is for its author: it quotes the bot, and may give its cards away.
    """

    def __init__(self, message: str = "", details: str | None = None) -> None:
        super().__init__(message)
        self.details = details or message
        if details:
            self.add_note(details)  # for tracebacks


class Bot:
    """A computer player. Define `decide` for one view, or `policy` for many holdings at once."""

    name: ClassVar[str]  # defaults to the class's name
    title: ClassVar[str]  # as shown at the table
    description: ClassVar[str]  # defaults to the first paragraph of the docstring
    games: ClassVar[tuple[str, ...]] = tuple(GAMES)
    max_seats: ClassVar[int] = 10  # 2 for a bot that plays only heads-up
    version: ClassVar[int] = 1
    difficulty: ClassVar[int | None]  # from 1 to 5, by what sound play wins from it: only built-in bots have one
    # A promise that answers depend only on the public facts, the holding and `memory`.
    # Without it, nobody asks the bot about cards that it doesn't hold.
    pure: ClassVar[bool] = False

    memory: Any = None  # JSON, changed only in `end_hand`

    def __init_subclass__(cls) -> None:
        own = vars(cls)
        cls.difficulty = None
        cls.name = own.get("name", cls.__name__.lower())
        cls.title = own.get("title", cls.name.capitalize() if "name" in own else cls.__name__)
        cls.description = own.get("description", " ".join(inspect.cleandoc(cls.__doc__ or "").split("\n\n")[0].split()))

    def decide(self, view: View) -> Answer:
        """An action, or odds for several: a list of (action, odds) pairs, or a dict.

        A betting action, where a discard or a face is asked for, stands pat or keeps a straight face.
        """
        if type(self).policy is Bot.policy:
            raise BotError(f"{self.name} must define decide or policy")
        actions, odds = self.policy(view.public, np.array([view.hole], np.uint8))
        own = zip(actions, np.asarray(odds)[0].tolist(), strict=True)
        return merged((action.with_cards(view.hole), chance) for action, chance in own if chance)

    def policy(self, public: Public, holdings: Holdings) -> Policy:
        """A list of actions, and their odds for each row of cards in `holdings`."""
        if not self.pure:
            raise BotError(f"{self.name} is not pure, so it can't be asked about cards that it doesn't hold")
        arrange = high_to_low if public.state.game.draws else tuple
        holes = [arrange(DECK[card] for card in row) for row in holdings.tolist()]
        answers = []
        for hole in holes:
            answer = fitted(self.decide(View(public.state, public.seat, hole)), public)
            answers.append(merged((action.with_mask(hole), chance) for action, chance in answer.items()))
        actions = list(dict.fromkeys(action for answer in answers for action in answer))
        odds = np.array([[answer.get(action, 0.0) for action in actions] for answer in answers], np.float64)
        return actions, odds.reshape(len(answers), len(actions))

    def stand_in(self) -> "Bot | None":
        """For a slow bot: a quick, pure one that plays much like it. The coach uses it to look ahead, and says so."""
        return None

    @classmethod
    def check_memory(cls, memory: Any) -> None:
        """Raises InvalidError on a memory that it could not have written. Asked when a saved game is loaded."""

    def start_hand(self, view: View) -> None:
        """Called when the cards are dealt, before anyone acts. A table repeats it whenever it makes the bot anew."""

    def end_hand(self, view: View) -> None:
        """Called when a hand is over: the time to learn."""


def merged(odds: Iterable[tuple[Action, float]]) -> dict[Action, float]:
    total: dict[Action, float] = {}
    for action, chance in odds:
        total[action] = total.get(action, 0.0) + chance
    return total


def pairs_in(answer: Answer, public: Public) -> Sequence[tuple[Action, float]]:
    """Each action that the answer names, with its odds."""
    if isinstance(answer, Action):
        return [(answer, 1.0)]
    if not isinstance(answer, dict):
        return answer
    if len(answer) == 1 and Action.call() in answer and public.max_raise_to is None:
        # A raise that is not allowed becomes a call, and takes the call's key. No other action is named.
        return [(Action.call(), 1.0)]
    return list(answer.items())


def fitted(answer: Answer, public: Public) -> dict[Action, float]:
    """Odds for the question that was asked, from a bot that may know only how to bet."""
    odds = {answer: 1.0} if isinstance(answer, Action) else merged(pairs_in(answer, public))
    if public.kind == "bet":
        return odds
    usual = Action.discard() if public.kind == "discard" else Action.face("straight")
    return merged((usual if action.answers == "bet" else action, chance) for action, chance in odds.items())
