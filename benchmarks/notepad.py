"""How long the notepad, Progress and the tracker take with 100,000 hands. Exits 1 if a page takes half a second.

2,000 six-handed hands are played against bots and kept as at a table; the rest are copies, a day apart, which the
tracker is told are from three sites, at five stakes in two currencies. Hands that were folded have first grades, and
the others made-up ones.
A page is timed through Django's test client, on SQLite, after one visit that warms it.
"""

import os
import statistics
import sys
import tempfile
import time
from datetime import timedelta
from random import Random
from uuid import uuid4

import numpy as np
from _race import processor

PLAYED, HANDS, STRANGERS, OTHER_PLAYERS = 2_000, 100_000, 20_000, 1_000
RUNS, TARGET = 5, 0.5


def play(user, hands: int) -> None:
    from django.db import transaction

    from sidepot.bots import choose, find_bot
    from sidepot.bots.registry import DEFAULT_LINEUP
    from sidepot.coach.grades import first_grades
    from sidepot.coach.leaks.kinds import LEAKS
    from sidepot.coach.results import Decision
    from sidepot.play import Player, Sitting
    from sidepot.rules import Action
    from sidepot.web.study.notepad.grading import record_first_grades, record_grades
    from sidepot.web.study.notepad.keeping import FinishedHand

    random, hero, table = Random(1), find_bot("tight")(), uuid4()
    sitting = Sitting.start([Player("You"), *map(Player.of_bot, DEFAULT_LINEUP)], rebuys=True, seed=1)
    with transaction.atomic():
        for _ in range(hands):
            while not sitting.hand_over:
                sitting = sitting.act(0, choose(hero, sitting.view(0), random))
            FinishedHand(user, sitting, 0, ranked=False).write(table)
            sitting = sitting.next_hand()
        for entry in user.entries.filter(entered=True):
            leak, loss = random.choice(list(LEAKS)), random.expovariate(0.5)
            record_grades(entry, [Decision(6, 0, Action.call(), Action.fold(), [], loss, "mistake", "", leak, ())])
        record_first_grades([(entry, first_grades(entry.view())) for entry in user.entries.filter(entered=False)])


def multiply(user) -> None:
    """Copies of the hands, as many named opponents as a large import brings, and a room full of other players."""
    from sidepot.stats.report.facts import ROW, Venue, write_venue
    from sidepot.web.people.accounts.models import User
    from sidepot.web.study.notepad.models import BotRecord, Entry, Grades, HandFacts, StatTally
    from sidepot.web.study.notepad.rivals import Rival

    entries = list(user.entries.select_related("facts"))
    facts = [entry.facts for entry in entries]
    for days in range(1, HANDS // len(entries)):
        for entry in entries:
            entry.pk, entry.fingerprint, entry.played = None, uuid4().hex, entry.played - timedelta(days=1)
        Entry.objects.bulk_create(entries)
        blind = 0.02 * (1 + days % 5)
        venue = write_venue(Venue(f"Site {days % 3}", "nlhe", 6, ("USD", "EUR")[days % 7 == 0], blind / 2, blind))
        rows = np.frombuffer(b"".join(own.row for own in facts), ROW).copy()
        rows["played"] -= days * 24 * 3600
        HandFacts.objects.bulk_create(
            HandFacts(entry.pk, own.version, venue, row.tobytes(), own.situations)
            for entry, own, row in zip(entries, facts, rows, strict=True)
        )
    packed = Grades.objects.filter(provisional=True).values("packed", "version")[0]
    bare = user.entries.filter(grades=None, loss_bb__isnull=False).values_list("id", "full_loss_bb")
    Grades.objects.bulk_create(Grades(entry_id=pk, provisional=in_full is None, **packed) for pk, in_full in bare)
    seen = StatTally.objects.filter(topic="rival").values("topic", "game", "hands", "sums")[0]
    strangers = (Rival.of(f"player {number}")._asdict() for number in range(STRANGERS))
    StatTally.objects.bulk_create(StatTally(user=user, source="imported", **seen, **named) for named in strangers)
    others = User.objects.bulk_create(User(username=f"player{number}") for number in range(OTHER_PLAYERS))
    records = list(BotRecord.objects.values("rival", "game", "source", "heads_up", "hands", "won", "squares"))
    BotRecord.objects.bulk_create(BotRecord(user=other, **record) for other in others for record in records)


def time_pages(user) -> float:
    from django.test import Client

    from sidepot.web.play.table import games
    from sidepot.web.study.notepad.rivals import Rival

    client, tight = Client(HTTP_HOST="localhost"), Rival.of("Tight", "tight").key
    client.force_login(user)
    print(f"{user.entries.count():,} hands on {processor()}: median of {RUNS} by the clock, then of CPU")
    pages = [
        "/hands",
        "/hands?page=2400",
        "/hands?q=QQ%2B,AKs",
        "/hands?q=no+such+note",
        "/hands?show=showdown&position=BTN&game=nlhe",
        f"/hands?opponent={tight}&order=losses&page=1200",
        "/hands?leak=loose_call&order=cost",
        "/hands?leak=big_blind.tight&order=cost",
        f"/hands/{user.entries.filter(showdown=True).order_by('id')[0].pk}",
        "/opponents",
        f"/opponents/{tight}",
        "/progress",
        "/progress?source=practice",
        "/progress/bots",
        f"/tables/{games.open_table(user, 'nlhe', ['tight', 'weak']).table_id}/statistics",
        *(f"/tracker{page}" for page in ("", "/statistics", "/breakdown", "/grid", "/sessions", "/hands")),
        "/tracker?currency=USD&size=6&depth=full&first=2020-01-01",
        "/tracker/statistics?site=Site+1&position=BTN",
        "/tracker/hands?statistic=vpip&did=false&order=losses&page=1200",
        "/tracker/hands?leak=big_blind.tight&order=cost",
        "/api/hands",
        "/api/statistics",
    ]
    slowest = 0.0
    for page in pages:
        times, work = [], []
        for _ in range(RUNS + 1):
            start, used = time.perf_counter(), time.process_time()
            assert client.get(page).status_code == 200, page
            times.append(time.perf_counter() - start)
            work.append(time.process_time() - used)
        slowest = max(slowest, statistics.median(times[1:]))
        print(f"{page:<60}{statistics.median(times[1:]):6.3f} s {statistics.median(work[1:]):6.3f} s", flush=True)
    return slowest


def start_django(home: str) -> None:
    import django
    from django.core.management import call_command

    os.environ.pop("SIDEPOT_DATABASE_URL", None)
    os.environ |= {"SIDEPOT_HOME": home, "DJANGO_SETTINGS_MODULE": "sidepot.web.settings"}
    from sidepot.web.core import folder

    folder.prepare()
    folder.make_key()
    django.setup()
    call_command("migrate", verbosity=0)


def main() -> int:
    with tempfile.TemporaryDirectory() as home:
        start_django(home)
        from sidepot.web.people.accounts.guests import create_guest

        play(user := create_guest(), PLAYED)
        multiply(user)
        return int(time_pages(user) >= TARGET)


if __name__ == "__main__":
    sys.exit(main())
