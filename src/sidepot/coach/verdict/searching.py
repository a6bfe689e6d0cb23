"""A verdict's searches: against the bots in the seats, and in Omaha and draw against sound strangers too."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace
from propcache import cached_property

from sidepot.bots import Bot
from sidepot.coach.explain.exploits import who_pays
from sidepot.coach.explain.reasons import Reasons
from sidepot.coach.opponents import meet
from sidepot.coach.phrases import within_limit, you
from sidepot.coach.results import Against, Choice
from sidepot.coach.search.decision import DecisionSearch, search_decision
from sidepot.coach.verdict.measure import Measure, by_search
from sidepot.coach.verdict.suits import StandardSuits
from sidepot.play.words import action_in_words
from sidepot.rules import Action, View
from sidepot.rules.sizing import share_of

_FULL_SEARCHES, _LAST_SEARCH = 6, 12  # a seat's decisions in one hand. In a war of raises, the later ones get less
_LEAST_READ = 0.5  # big blinds that a read must gain
_LEAST_LOOSE_READ = 1.5  # the same, where it plays a starting hand that sound play folds
_LARGEST_BLUFF = 1.1  # pots


@dataclass(frozen=True)
class Searched:
    """Its own actions and words are in the real suits."""

    suits: StandardSuits
    search: DecisionSearch

    @classmethod
    def of(
        cls,
        view: View,
        opponents: Sequence[Bot | None],
        played: Action | None,
        effort: float,
        also: Action | None = None,
    ) -> "Searched":
        suits = StandardSuits.of(view, opponents)
        effort *= min(_FULL_SEARCHES / (_decisions(view) + 1), 1) ** 2
        played, also = (action and suits.standard(action) for action in (played, also))
        return cls(suits, search_decision(suits.view, opponents, played, effort, also))

    @cached_property
    def reasons(self) -> Reasons:
        return Reasons(self.search)

    def measure(self) -> Measure:
        measure = by_search(self.search)
        return Measure(self._real(measure.choices), self.suits.back(measure.best), measure.step)

    def in_brief(self, advised: Action) -> str:
        return self.suits.words(self.reasons.in_brief(self.suits.standard(advised)))

    def against(self, judged: Action) -> Against:
        search, suits = self.search, self.suits
        loss, why = search.loss(suits.standard(judged)), suits.words(self.reasons.why)
        return Against(suits.back(search.best), self._real(search.choices), loss, why, search.caveats)

    def exploit(self, played: Action, sound: Action) -> str:
        """Why an unsound choice works here, if it clearly does."""
        search, view, own = self.search, self.suits.real, self.suits.standard(played)
        if not search.lead(own, self.suits.standard(sound)):
            return ""
        ending = f"Sound players {you(sound, view)}."
        if played.kind == "raise" or (played.kind == "call" and not view.street):
            return f"This works against {who_pays(search, own)}. {ending}"
        start = "This works against these opponents."
        return within_limit(f"{start} {ending}", self._read())

    def missed_read(self, sound: Action, step: float) -> Action | None:
        """A choice that clearly wins more from these opponents than a sound one, if there is any."""
        search, own = self.search, self.suits.standard(sound)
        least = max(step, _LEAST_LOOSE_READ if sound.kind == "fold" and not self.suits.view.street else _LEAST_READ)
        leads = {action: search.lead(action, own) for action in search.actions if self._fit_to_suggest(action)}
        # Another size of the same bet must gain more to be worth a word. Of the rest, the cheapest good one will do.
        clear = [action for action, lead in leads.items() if lead >= least * (3 if action.kind == own.kind else 1)]
        good = (action for action in clear if leads[action] >= max(map(leads.__getitem__, clear)) / 2)
        return next(map(self.suits.back, good), None)

    def tip(self, read: Action | None) -> str:
        if read is None:
            return ""
        advice = f"could {you(read, self.suits.real)}"
        if read.kind == "raise":
            return f"You {advice} against {who_pays(self.search, read)}."
        told = self._read()
        return within_limit("", told and f"{told[:-1]}, so you {advice}.") or f"Against these opponents, you {advice}."

    def _read(self) -> str:
        return self.suits.words(self.reasons.read()) if self.search.beliefs.telling else ""

    def _fit_to_suggest(self, action: Action) -> bool:
        """A huge bluff may well beat a bot, but it is nothing to learn."""
        view = self.suits.view
        if action.kind != "raise":
            return action.kind != "fold" or bool(view.to_call)
        return share_of(view.state.round, action) <= _LARGEST_BLUFF or self.reasons.chance > 0.5

    def _real(self, choices: list[Choice]) -> list[Choice]:
        actions = [self.suits.back(choice.action) for choice in choices]
        labels = [action_in_words(action, self.suits.real) for action in actions]
        return [
            replace(choice, action=action, label=label)
            for choice, action, label in zip(choices, actions, labels, strict=True)
        ]


def can_be_read(view: View, opponents: Sequence[Bot | None]) -> bool:
    """Are the odds of any opponent who is still in known?"""
    met = meet(view, opponents)
    return _decisions(view) < _LAST_SEARCH and any(not met[seat].guessed for seat in view.live if seat != view.seat)


def _decisions(view: View) -> int:
    return sum(seat == view.seat and action.kind != "face" for _, seat, action in view.history)
