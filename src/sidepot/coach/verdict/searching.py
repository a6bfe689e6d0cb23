"""A verdict's searches: against the bots in the seats, and in Omaha and draw against sound strangers too."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace
from propcache import cached_property

from sidepot.bots import Bot
from sidepot.coach.explain.exploits import OFTEN, Payers, everyone_folds, who_pays
from sidepot.coach.explain.reasons import Reasons
from sidepot.coach.hand_kinds import is_premium, own_kind, share_of_stronger_hands
from sidepot.coach.opponents import meet
from sidepot.coach.phrases import you
from sidepot.coach.results import Against, Choice
from sidepot.coach.search.decision import DecisionSearch, search_decision
from sidepot.coach.verdict.doubts import CROWD, OVERBET
from sidepot.coach.verdict.measure import Measure, by_search
from sidepot.coach.verdict.suits import StandardSuits
from sidepot.play.words import action_in_words
from sidepot.rules import Action, View
from sidepot.rules.sizing import effective_stack, share_of
from sidepot.solver.core.point import COMMITTED

_FULL_SEARCHES, _LAST_SEARCH = 6, 12  # a seat's decisions in one hand. In a war of raises, the later ones get less
_LEAST_READ = 0.5  # big blinds that a read must gain
_LEAST_LOOSE_READ = 1.5  # the same, where it plays a starting hand that sound play folds
_PLAYABLE, _FIT_TO_RERAISE = 0.35, 0.12  # of starting hands: a read widens a range, and never asks for junk
_BOLDER = {("fold", "call"), ("fold", "raise"), ("call", "raise")}
_SMALLEST_BET, _SMALLEST_RAISE = 0.2, 0.45  # pots
_LARGEST_EXPLOIT, _SMALL_CHANGE = 1.6, 10  # with a hand that is behind: pots, unless within so many big blinds
_WELL_AHEAD, _GOOD_DRAW, _BEATEN = 0.75, 0.3, 0.15  # chances to win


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
        own, usual = map(self.suits.standard, (played, sound))
        lead = self.search.lead(own, usual)
        if not lead or not self._pays_at_once(own, usual):
            return ""
        if own.kind == "call" and self._is_loose(usual) and lead < _LEAST_LOOSE_READ:
            return ""
        if own.to and self._is_loose(usual) and self._is_too_weak(own) and not self._folds_pay_for(own):
            return ""
        costly = own.to > _SMALL_CHANGE * self.suits.view.big_blind
        if costly and self._pots(own) > _LARGEST_EXPLOIT and self.reasons.chance < self._fair_share:
            return ""
        ending = f"Sound players {you(sound, self.suits.real)}."
        if told := self._told(own):
            return f"This works against these opponents. {told}. {ending}"
        return f"This works against {self._who_pays(own, usual)}. {ending}"

    def missed_read(self, sound: Action, step: float) -> Action | None:
        """The cheapest choice that clearly wins more from these opponents than a sound one, if there is any.

        One that would itself miss a read is passed over.
        """
        own = read = self.suits.standard(sound)
        fit = [action for action in self.search.actions if self.search.lead(action, own) and self._is_fit(action, own)]
        while better := [action for action in fit if self._is_a_read(action, read, step)]:
            read = better[0]
        if read == own or (read.kind != "fold" and not self._who_pays(read, own).fact):
            return None  # nobody should play on in an unsound way without being told why
        return self.suits.back(read)

    def tip(self, read: Action | None, sound: Action) -> str:
        if read is None:
            return ""
        advice, better, worse = f"could {you(read, self.suits.real)}", *map(self.suits.standard, (read, sound))
        if told := self._told(better):
            return f"{told}, so you {advice}."
        whom = self._who_pays(better, worse)
        return f"You {advice} against {whom}{'' if whom.fact else ', and do better on average'}."

    def _who_pays(self, better: Action, worse: Action) -> Payers:
        return who_pays(self.search, better, worse, self.reasons.chance, self.reasons.staying_in)

    def _is_a_read(self, action: Action, own: Action, step: float) -> bool:
        """Another size of the same bet must gain more to be worth a word."""
        least = max(step, _LEAST_LOOSE_READ if self._is_loose(own) else _LEAST_READ)
        return self.search.lead(action, own) >= least * (3 if action.kind == own.kind else 1)

    def _told(self, better: Action) -> str:
        """What an opponent must hold, where that is short and speaks for backing off."""
        beaten = not self.suits.view.street or self.reasons.chance < _BEATEN
        backing_off = better.kind == "fold" and beaten and self.search.beliefs.telling
        told = self.reasons.read() if backing_off else ""
        return self.suits.words(told[:-1]) if "%" not in told else ""

    def _is_loose(self, sound: Action) -> bool:
        return sound.kind == "fold" and not self.suits.view.street

    def _pays_at_once(self, action: Action, sound: Action) -> bool:
        """Going on with a hand that sound play folds must not rest on outplaying the bots in later rounds."""
        values = self.search.values
        checked_down = self.search.value(action) - values.later[values.actions.index(action)]
        return sound.kind != "fold" or checked_down > _LEAST_READ * (action.kind == "call")

    def _folds_pay_for(self, bet: Action) -> bool:
        view = self.suits.view
        risk = bet.to - view.bets[view.seat]
        return self._everyone_folds(bet) > risk / (risk + view.pot)

    def _everyone_folds(self, bet: Action) -> float:
        return everyone_folds(self.search.beliefs, self.reasons.staying_in(bet))

    def _is_fit(self, action: Action, sound: Action) -> bool:
        """Is it fit to suggest? A limp, a tiny bet, a huge bluff or junk may beat a bot, but is nothing to learn."""
        view = self.suits.view
        if action.kind == "fold":
            return bool(view.to_call)
        bolder = (sound.kind, action.kind) in _BOLDER
        limp = action.kind == "call" and not view.street and view.state.round.aggressor is None and view.to_call
        slow_play = (sound.kind, action.kind) == ("raise", "call") and not view.street and is_premium(view.hole)
        if limp or slow_play or (bolder and self._is_too_weak(action)):
            return False
        if action.kind == "raise" and (self._is_badly_sized(action) or self._is_rash(action)):
            return False
        return self._pays_at_once(action, sound)

    def _is_badly_sized(self, bet: Action) -> bool:
        view, share = self.suits.view, self._pots(bet)
        smallest = _SMALLEST_RAISE if view.state.round.price else _SMALLEST_BET
        tiny = 0 < share < smallest and bet.to != view.max_raise_to
        return tiny or (share > OVERBET and self.reasons.chance < (_WELL_AHEAD if view.street else 0.5))

    def _is_rash(self, bet: Action) -> bool:
        """After the flop: a raise with a middling hand, or a bluff that seldom works or risks much with no draw."""
        view, chance = self.suits.view, self.reasons.chance
        if not view.street:
            return False
        if chance >= self._fair_share:
            return view.to_call > 0 and chance < 2 * _WELL_AHEAD * self._fair_share
        if self._everyone_folds(bet) < OFTEN:
            return True
        drawing = chance >= _GOOD_DRAW and "draw" in own_kind(view)
        committed = bet.to > COMMITTED * effective_stack(view.state.round)
        return not drawing and (committed or (view.to_call > 0 and len(view.live) > 2))

    def _is_too_weak(self, action: Action) -> bool:
        """To be urged on: as a starting hand, or against a crowd."""
        view = self.suits.view
        if view.street:
            return len(view.live) >= CROWD and self.reasons.chance < self._fair_share
        reraise = action.kind == "raise" and view.state.round.aggressor is not None
        return len(view.hole) == 2 and share_of_stronger_hands(view.hole) > (_FIT_TO_RERAISE if reraise else _PLAYABLE)

    @property
    def _fair_share(self) -> float:
        return 1 / len(self.suits.view.live)

    def _pots(self, bet: Action) -> float:
        """Its size, or 0 where the game fixes that."""
        view = self.suits.view
        return 0 if view.raise_sizes else share_of(view.state.round, bet)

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
