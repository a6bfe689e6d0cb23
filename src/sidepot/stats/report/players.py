"""Every player's hands, from histories as they are read."""

from collections import Counter, defaultdict

from sidepot.history.played import Played
from sidepot.stats.habits import habits_in
from sidepot.stats.report.facts import Venue, row_of, venue_of
from sidepot.stats.report.sample import Sample
from sidepot.stats.winnings import as_paid, deserved, won


class Players:
    """With a name, that player alone, whatever its case. Tournaments are kept apart from cash games."""

    def __init__(self, only: str | None = None) -> None:
        self.hands = Counter[bool]()  # by whether they are from a tournament
        self._only = None if only is None else only.strip().casefold()
        self._spelling = ""  # of that name, as it was first met
        self._seen: set[str] = set()
        self._venues: dict[Venue, Venue] = {}
        self._facts: dict[tuple[str, bool], list[tuple[bytes, Venue]]] = defaultdict(list)

    def add(self, played: Played) -> None:
        """A finished hand. One with a site's number counts once, however many files have it."""
        state, origin = played.hand.state, played.origin
        seats = [seat for seat in range(len(state.stacks)) if self._wanted(played, seat)]
        if not seats or (origin.number and self._met_before(played.fingerprint)):
            return
        habits = habits_in(state, played.is_bomb_pot)
        venue, tournament = venue_of(played), origin.tournament is not None
        venue = self._venues.setdefault(venue, venue)
        by_equity = deserved(state) if any(seat in state.live for seat in seats) else won(state)
        self.hands[tournament] += 1
        for seat in seats:
            row = row_of(played, seat, habits[seat], origin.played_at, as_paid(played, seat, by_equity[seat]))
            name = state.setup.players[seat]
            if self._only is not None:
                name = self._spelling = self._spelling or name
            self._facts[name, tournament].append((row, venue))

    def samples(self, tournaments: bool) -> dict[str, Sample]:
        """By name, those with most hands first."""
        named = [(name, facts) for (name, tournament), facts in self._facts.items() if tournament == tournaments]
        return {
            name: Sample.of([row for row, _ in facts], [venue for _, venue in facts], lambda venue: venue)
            for name, facts in sorted(named, key=lambda item: -len(item[1]))
        }

    def _wanted(self, played: Played, seat: int) -> bool:
        if self._only is not None:
            return played.hand.state.setup.players[seat].casefold() == self._only
        return not played.origin.anonymous or seat == played.origin.hero

    def _met_before(self, fingerprint: str) -> bool:
        met = fingerprint in self._seen
        self._seen.add(fingerprint)
        return met
