"""What a lesson's file holds. docs/develop/add-a-lesson.md describes each field."""

import zlib
from dataclasses import dataclass

from msgspec import Struct, field

from sidepot.coach.course.deal import StackedDeal
from sidepot.coach.drills.custom_spot import read_action
from sidepot.play.words import action_in_words
from sidepot.rules import Action, Hand, View

MISSES_ALLOWED = 1

# By the name of a fact, what the words beside it say that it is. The tests work each one out.
Claims = dict[str, str]


class Page(StackedDeal, frozen=True, kw_only=True):
    """A part of the idea. Its picture is the table after `line`, or else a `ladder` or a `chart`."""

    title: str
    text: str
    line: str = ""
    ladder: tuple[tuple[str, str], ...] = ()  # a label and its cards, for each rung
    chart: str = ""  # a key of the lesson's `ranges`
    claims: Claims = field(default_factory=dict)


class LessonTurn(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One thing asked. With a `fact` it is a quiz. Without, the choices are moves, and the coach is the judge."""

    line: str = ""  # what has happened since the last turn
    ask: str
    choices: tuple[str, ...]
    answer: str
    fine: tuple[str, ...] = ()  # other moves that the coach accepts
    why: str
    fact: str = ""
    claims: Claims = field(default_factory=dict)

    def __post_init__(self) -> None:
        if stray := {self.answer, *self.fine} - set(self.choices):
            raise ValueError(f"{stray.pop()!r} is not among the choices")


class LessonHand(StackedDeal, frozen=True, kw_only=True):
    """A lone question, or with a `moral`, a hand that is played to its end."""

    turn: tuple[LessonTurn, ...]
    ending: str = ""  # what happens after the last turn
    moral: str = ""
    claims: Claims = field(default_factory=dict)  # of the finished hand


@dataclass(frozen=True)
class Exercise:
    """A turn, in its place in a hand."""

    deal: LessonHand
    nth: int

    @property
    def turn(self) -> LessonTurn:
        return self.deal.turn[self.nth]

    @property
    def is_a_move(self) -> bool:
        return not self.turn.fact

    @property
    def ends_its_hand(self) -> bool:
        return bool(self.deal.moral) and self.nth == len(self.deal.turn) - 1

    def hand(self) -> Hand:
        """As it stands when the question is asked."""
        return self.deal.play(f"{self._line_before(self.nth)}, {self.turn.line}")

    def finished_hand(self) -> Hand:
        return self.deal.play(f"{self._line_before(len(self.deal.turn))}, {self.deal.ending}")

    def view(self) -> View:
        return self.hand().view(self.deal.seat)

    def moves(self) -> list[Action]:
        view = self.view()
        return [read_action(choice, view, own=True) for choice in self.turn.choices]

    def labels(self) -> list[str]:
        """The choices, as the buttons name them."""
        if not self.is_a_move:
            return list(self.turn.choices)
        view = self.view()
        return [action_in_words(move, view) for move in self.moves()]

    def buttons(self) -> list[tuple[str, str]]:
        """Each label, with the kind of its move. In a quiz that is empty."""
        kinds = [move.kind for move in self.moves()] if self.is_a_move else [""] * len(self.turn.choices)
        return list(zip(self.labels(), kinds, strict=True))

    def _line_before(self, nth: int) -> str:
        """A hand goes on with the lesson's own answers, whatever the learner chose."""
        return ", ".join(turn.line if turn.fact else f"{turn.line}, {turn.answer}" for turn in self.deal.turn[:nth])


class Lesson(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    key: str  # from the file's name
    title: str
    about: str
    part: str = ""  # of the course
    emblem: str  # cards
    page: tuple[Page, ...]
    hand: tuple[LessonHand, ...]
    rules: tuple[str, ...] = ()  # of thumb
    ranges: dict[str, str] = field(default_factory=dict)  # the hands that the rules speak of
    read: bool = False  # it is judged against the rival's own habits, so a missed read is wrong
    ideas: tuple[str, ...] = ()  # keys of `explain.ideas.IDEAS`: a reason that names one links here
    leaks: tuple[str, ...] = ()  # the situations and kinds of mistake that it mends
    tests_out: tuple[str, ...] = ()  # with these it is no lesson, but a test that passes them

    @property
    def exercises(self) -> list[Exercise]:
        return [Exercise(hand, nth) for hand in self.hand for nth in range(len(hand.turn))]

    @property
    def needed(self) -> int:
        """Right answers, to pass."""
        return len(self.exercises) - MISSES_ALLOWED

    @property
    def edition(self) -> str:
        """It changes when the questions do, so that old answers are not set beside new questions."""
        asked = [(hand.you, hand.board, turn.line, turn.choices) for hand in self.hand for turn in hand.turn]
        return f"{zlib.crc32(repr(asked).encode()):08x}"
