"""Reading hand histories on one core: alone, beside pokerkit, and then into a fresh SQLite notepad.

Needs SIDEPOT_TEST_HANDS. The PokerStars samples are few, so they are repeated under new hand numbers. Times are the
process's own CPU time, the best of three runs after one that warms up.
"""

import os
import re
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stderr
from io import StringIO
from itertools import cycle, islice
from pathlib import Path

from _race import processor
from pokerkit import HandHistory

from sidepot.history.played import Played
from sidepot.history.reading import History
from sidepot.history.sites.pokerstars import POKERSTARS, split_hands
from sidepot.history.text import read_text

HANDS, PEER_HANDS, TARGET = 2000, 200, 1000


def rate(work: Callable[[], int]) -> float:
    rates = []
    for _ in range(4):
        start = time.process_time()
        rates.append(work() / (time.process_time() - start))
    return max(rates[1:])


def read(text: str) -> int:
    return sum(isinstance(found, Played) for found in History(text))


def peer_reads_site(text: str) -> int:
    """It plays each hand as it converts it."""
    with redirect_stderr(StringIO()):  # its complaints about the hands that it can't read
        return sum(1 for _ in HandHistory.from_pokerstars(text))


def peer_reads_phh(text: str) -> int:
    return sum(bool(list(history)) for history in HandHistory.loads_all(text))


def repeated(hands: list[str], count: int) -> str:
    numbered = enumerate(islice(cycle(hands), count), 1)
    return "".join(re.sub(r"#\d+", f"#{number}", hand.strip(), count=1) + "\n\n\n\n" for number, hand in numbered)


def imported(text: str, player: str) -> int:
    from django.core.files.uploadedfile import SimpleUploadedFile

    from sidepot.web.people.accounts.guests import create_guest
    from sidepot.web.study.imports import reading, uploads

    upload = uploads.receive(create_guest(), [SimpleUploadedFile("hands", text.encode())], player)
    reading.read(upload.pk)
    upload.refresh_from_db()
    assert (upload.added, upload.watched) == (HANDS, 0)
    return upload.added


def with_hero(hand: str) -> str:
    """Most samples were only watched, and would be spared a hero's statistics. The first to act is named Hero."""
    (played,) = History(hand)
    state = played.hand.state
    return hand.replace(state.setup.players[state.history[0][1]], "Hero") if played.origin.hero is None else hand


if not (folder := os.environ.get("SIDEPOT_TEST_HANDS")):
    sys.exit("Set SIDEPOT_TEST_HANDS to the folder of real hands.")
every = [hand for path in sorted(Path(folder).glob("pokerstars/*/*.txt")) for hand in split_hands(read_text(path))]
samples = list({POKERSTARS.hand_number(hand): with_hero(hand) for hand in every if read(hand)}.values())
shared = [hand for hand in samples if peer_reads_site(repeated([hand], 1))]
site, site_for_both = repeated(samples, HANDS), repeated(shared, PEER_HANDS)
pluribus = read_text(Path(folder) / "pluribus.phhs")
phh, phh_for_both = (pluribus.partition(f"\n[{count + 1}]\n")[0] for count in (HANDS, PEER_HANDS))

print(f"{processor()}\n{len(samples)} PokerStars hands, of which pokerkit reads {len(shared)}")
with tempfile.TemporaryDirectory() as home:
    os.environ |= {"SIDEPOT_HOME": home, "SIDEPOT_DATABASE_URL": ""}
    from sidepot.web.server.host.opening import open_room

    open_room()
    met = []
    for name, text, for_both, peer, player in [
        ("PokerStars", site, site_for_both, peer_reads_site, "Hero"),
        ("PHH", phh, phh_for_both, peer_reads_phh, "Pluribus"),
    ]:
        ours, theirs = rate(lambda: read(for_both)), rate(lambda: peer(for_both))  # noqa: B023
        alone, stored = rate(lambda: read(text)), rate(lambda: imported(text, player))  # noqa: B023
        met.append(alone >= TARGET)
        print(f"{name}: read {alone:,.0f} hands/s (target {TARGET:,}); into the notepad {stored:,.0f} hands/s")
        print(f"  the same {PEER_HANDS} hands: {ours:,.0f}, pokerkit {theirs:,.0f} hands/s; {ours / theirs:.1f}x")
sys.exit(not all(met))
