import zlib
from collections.abc import Iterable
from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone

from sidepot.bots import BOTS, Bot
from sidepot.coach.results import VERSION, Decision
from sidepot.errors import InvalidError
from sidepot.history.phh.codec import read_hand
from sidepot.history.played import Played
from sidepot.rules import GAMES, Hand, View
from sidepot.stats.money import money
from sidepot.stats.report.facts import Venue, read_venue
from sidepot.web.study.notepad import deltas

FORMAT = 1
LONGEST_NOTE = 2000
LONGEST_LEAKS = 255

Loss = tuple[str, float]  # of one decision: its leak or its mark, if it has one, and big blinds

# A mark is filed and tallied as a leak is, and costs nothing.
EXPLOIT, MISSED_READ = "exploit", "missed_read"
_MARKS = {"exploit": EXPLOIT, "missed read": MISSED_READ, None: ""}

_FILTERED = ("game", "source", "position", "entered", "showdown", "won_bb", "loss_bb", "leaks", "rivals")
_CHARTED = ("source", "counted", "tournament", "won_bb", "deserved_bb", "loss_bb", "full_loss_bb")


# Entries that the coach has not graded here.
UNGRADED = models.Q(loss_bb=None) | models.Q(grades__imported_losses__isnull=False)
# Those that an earlier version of it graded, and those with first grades alone. Both can be read meanwhile.
OUTDATED = models.Q(grades__version__lt=VERSION, grades__imported_losses__isnull=True)
PROVISIONAL = models.Q(grades__provisional=True)


class Source(models.TextChoices):
    PRACTICE = "practice"
    RANKED = "ranked"
    IMPORTED = "imported"


# In the sums, hands from tournaments have this for their source, and so are kept apart from all others.
TOURNAMENTS = "tournament"
SUMMED_SOURCES = {**dict(Source.choices), TOURNAMENTS: "Tournaments"}


class Notepad(models.Model):
    """Locked by whatever changes a person's entries, so that their sums stay true."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, primary_key=True, related_name="+")
    recount_job = models.CharField(max_length=64, blank=True, db_default="")

    def __str__(self) -> str:
        return f"the notepad of user {self.user_id}"


class Entry(models.Model):
    """One person's kept hand. It holds no card that their seat did not see, and outlives its table."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="entries", db_index=False)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    source = models.CharField(max_length=10, choices=Source)
    table_id = models.UUIDField(null=True)  # no foreign key: the table may be thrown away
    number = models.PositiveIntegerField(null=True)  # at that table
    game = models.CharField(max_length=10)
    played = models.DateTimeField(default=timezone.now)
    fingerprint = models.CharField(max_length=32)
    currency = models.CharField(max_length=8, blank=True)  # with one, amounts are in its cents
    seat = models.PositiveSmallIntegerField(null=True)  # None for a hand that was only watched
    # Not a hand that was loaded or played on: it repeats decisions, and its cards may have been known.
    counted = models.BooleanField(default=True, db_default=True)
    tournament = models.BooleanField(default=False, db_default=False)

    # What lists show and filter by, so that they need replay nothing. Results are in big blinds.
    seats = models.PositiveSmallIntegerField()
    position = models.CharField(max_length=5, blank=True)
    hole = models.CharField(max_length=10, blank=True)
    start = models.CharField(max_length=3, blank=True)  # such as "AKs", in hold'em
    board = models.CharField(max_length=10, blank=True)
    won_bb = models.FloatField(null=True)
    deserved_bb = models.FloatField(null=True)  # with the luck of an all-in taken out
    loss_bb = models.FloatField(null=True)  # value lost by its decisions, once graded
    full_loss_bb = models.FloatField(null=True)  # the same, unless it has only its first grades
    entered = models.BooleanField(default=False)
    showdown = models.BooleanField(default=False)
    # Keys, each between spaces.
    leaks = models.CharField(max_length=LONGEST_LEAKS, blank=True)  # kinds of mistake, marks, and `LeakKey`s
    rivals = models.CharField(max_length=200, blank=True)
    names = models.TextField(blank=True)  # of the other players, one a line, as a search folds them

    note = models.TextField(blank=True)
    phh = models.TextField()

    class Meta:
        verbose_name_plural = "entries"
        constraints = (models.UniqueConstraint(fields=["user", "fingerprint"], name="one_entry_per_hand"),)
        indexes = (
            # It holds what filters ask about, so that they need not read the hands.
            models.Index(fields=["user", "played", "id", *_FILTERED], name="entries_in_order"),
            # The charts are drawn from this alone.
            models.Index(fields=["user", "game", "played", "id", *_CHARTED], name="entries_for_charts"),
            models.Index(fields=["table_id"], name="entries_by_table"),
        )

    def __str__(self) -> str:
        return f"entry {self.pk} of user {self.user_id}"

    @property
    def missed_a_read(self) -> bool:
        return MISSED_READ in self.leaks.split()

    @property
    def game_name(self) -> str:
        return GAMES[self.game].name

    @property
    def venue(self) -> Venue | None:
        """None for a hand that was only watched, or has yet to be counted again."""
        facts = getattr(self, "facts", None)
        return read_venue(facts.venue) if facts and facts.venue else None

    @property
    def won_money(self) -> str:
        """In words, for a cash game with a currency."""
        if not self.currency or (venue := self.venue) is None or venue.tournament:
            return ""
        return money((self.won_bb or 0) * venue.big_blind, venue.currency, signed=True)

    @property
    def summed_source(self) -> str:
        return TOURNAMENTS if self.tournament else self.source

    @property
    def counted_by(self) -> int:
        """The version of `stats.habits` whose counts it has added to the sums."""
        facts = getattr(self, "facts", None)
        return facts.version if facts else 1

    def as_played(self) -> Played:
        """With all that its history told."""
        return read_hand(self.phh).played()

    def hand(self) -> Hand:
        """With unseen cards unknown."""
        return read_hand(self.phh).replay()

    def view(self) -> View:
        if self.seat is None:
            raise InvalidError("you had no seat in this hand")
        return self.hand().view(self.seat)

    def bots(self) -> list[str | None]:
        """By seat: each bot's name, and None for a person."""
        lineup = getattr(self, "lineup", None)
        return list(lineup.bots) if lineup else [None] * self.seats

    def opponents(self) -> list[Bot | None]:
        """By seat, each bot with its memory at the deal. None for a person, or a bot that has gone or changed since."""
        if (lineup := getattr(self, "lineup", None)) is None:
            return [None] * self.seats
        found: list[Bot | None] = []
        for name, version, memory in zip(lineup.bots, lineup.versions, lineup.remembered(), strict=True):
            kind = BOTS.get(name)
            bot = kind() if kind and kind.pure and kind.version == version else None
            if bot and memory is not None:
                bot.memory = memory
            found.append(bot)
        return found

    def decisions(self) -> list[Decision] | None:
        """None until graded."""
        grades = Grades.objects.filter(entry=self).first()
        return grades.decoded() if grades else None


def spaced(keys: Iterable[str]) -> str:
    return f" {' '.join(unique)} " if (unique := dict.fromkeys(keys)) else ""


def _built(kind: type, value: object) -> object:
    return kind(value)


class HandFacts(models.Model):
    """What reports need of an entry. All of it follows from the hand and its grades, and no export has it."""

    entry = models.OneToOneField(Entry, on_delete=models.CASCADE, primary_key=True, related_name="facts")
    version = models.PositiveSmallIntegerField()  # of `stats.habits`
    # These two are as in `stats.report.facts`, and empty for a hand that was only watched.
    venue = models.TextField(blank=True)
    row = models.BinaryField()
    situations = models.BinaryField()  # as in `situations.py`, once it is graded

    class Meta:
        verbose_name_plural = "hand facts"

    def __str__(self) -> str:
        return f"the facts of entry {self.entry_id}"


class Lineup(models.Model):
    """The bots of an entry as they were at the deal, each list by seat. No list of hands reads this."""

    entry = models.OneToOneField(Entry, on_delete=models.CASCADE, primary_key=True, related_name="lineup")
    bots = models.JSONField()
    versions = models.JSONField()
    memories = models.JSONField()  # where there is `packed`, true stands for one that is in there
    packed = models.BinaryField(null=True)  # by player, as a delta
    # The line-up that the delta is against. A hand played here is deleted only with all of its owner's.
    base = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return f"the line-up of entry {self.entry_id}"

    def remembered(self) -> list[Any]:
        """Each seat's memory."""
        return list(self.memories if self.packed is None else self.unpacked().values())

    def unpacked(self) -> dict[str, Any]:
        assert self.packed is not None
        earlier = None if self.base is None else Lineup.objects.get(pk=self.base).unpacked()
        return dict(deltas.unpack(bytes(self.packed), earlier))


class Grades(models.Model):
    entry = models.OneToOneField(Entry, on_delete=models.CASCADE, primary_key=True, related_name="grades")
    # It has one of these three.
    packed = models.BinaryField(null=True)  # the decisions, as zlib over JSON
    decisions = models.TextField(blank=True)  # as plain JSON
    imported_losses = models.JSONField(null=True)  # from an export, until the hand is graded here
    version = models.PositiveSmallIntegerField(default=1, db_default=1)  # of the decisions
    provisional = models.BooleanField(default=False, db_default=False)  # they are first grades, from a chart

    class Meta:
        verbose_name_plural = "grades"

    def __str__(self) -> str:
        return f"the grades of entry {self.entry_id}"

    def as_json(self) -> bytes:
        return (self.decisions or "null").encode() if self.packed is None else zlib.decompress(self.packed)

    def decoded(self) -> list[Decision] | None:
        decisions: list[Decision] | None = msgspec.json.decode(
            self.as_json(), type=list[Decision] | None, dec_hook=_built
        )
        return decisions

    def losses(self) -> list[Loss]:
        return losses_in(self.decoded() or ()) or [(leak, loss) for leak, loss in self.imported_losses or ()]


def losses_in(decisions: Iterable[Decision]) -> list[Loss]:
    losses = [(_MARKS[made.mark] or made.leak, made.cost_bb) for made in decisions]
    return [loss for loss in losses if any(loss)]


class StatTally(models.Model):
    """Running sums over a person's entries, so that no page has to add up the hands."""

    class Topic(models.TextChoices):
        POSITION = "position"  # their own habits and results there
        RIVAL = "rival"  # an opponent's habits
        LEAK = "leak"  # a kind of mistake, or a mark
        SITUATION = "situation"  # what leaks are named from

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+", db_index=False)
    topic = models.CharField(max_length=10, choices=Topic)
    key = models.CharField(max_length=40, blank=True)
    game = models.CharField(max_length=10)
    source = models.CharField(max_length=10, choices=SUMMED_SOURCES)
    name = models.CharField(max_length=100, blank=True)  # of a rival: for a bot, the registry's
    hands = models.IntegerField(default=0)  # a bot in several seats counts once here, and for each seat in `sums`
    sums = models.JSONField(default=dict)

    class Meta:
        db_table = "notepad_tally"
        constraints = (
            models.UniqueConstraint(fields=["user", "topic", "key", "game", "source"], name="one_tally_per_subject"),
        )

    def __str__(self) -> str:
        return f"the {self.topic} {self.key} of user {self.user_id}"


class BotRecord(models.Model):
    """What a person has won from one bot, in big blinds with all-in luck taken out."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+", db_index=False)
    rival = models.CharField(max_length=40)
    game = models.CharField(max_length=10)
    source = models.CharField(max_length=10, choices=Source)
    heads_up = models.BooleanField()
    hands = models.PositiveIntegerField(default=0)
    won = models.FloatField(default=0)
    squares = models.FloatField(default=0)

    class Meta:
        db_table = "notepad_record"
        constraints = (
            models.UniqueConstraint(fields=["user", "rival", "game", "source", "heads_up"], name="one_record_per_bot"),
        )

    def __str__(self) -> str:
        return f"the record of user {self.user_id} against {self.rival}"


class RivalNote(models.Model):
    """A person's own words on an opponent."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+", db_index=False)
    rival = models.CharField(max_length=40)
    name = models.CharField(max_length=100)
    text = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "rival"], name="one_note_per_rival"),)

    def __str__(self) -> str:
        return f"the note of user {self.user_id} on {self.rival}"
