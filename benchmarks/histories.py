"""Each site's hand histories on one core: read, and imported into a fresh SQLite notepad. Then memory, and pokerkit.

    histories.py [HANDS [SITE...]]

Needs SIDEPOT_TEST_HANDS. Times are the process's own CPU time, the best of three runs of HANDS (2,000) after one that
warms up. For each SITE (GGPoker, or `all`), new processes import zips of 5 and of 50 times as many.
"""

import io
import multiprocessing
import os
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, redirect_stderr
from functools import partial
from itertools import islice
from math import ceil
from pathlib import Path
from uuid import UUID

from _race import processor
from _site_hands import HERO, Sample, copies, samples_by_site

from sidepot.history.files import files_in, read_file
from sidepot.history.played import Played
from sidepot.history.reading import History
from sidepot.history.text import MAX_BYTES, read_text

PEER_HANDS, TARGET, MOST_GROWTH = 200, 1000, 1.25


def rate(work: Callable[[], int]) -> float:
    rates = []
    for _ in range(4):
        start = time.process_time()
        rates.append(work() / (time.process_time() - start))
    return max(rates[1:])


def zipped(site: str, samples: list[Sample], hands: int) -> bytes:
    """All in one file, which is the hardest on memory. But Poker Now has a log for each game."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        if site == "Poker Now":
            for number, log in enumerate(copies(samples, hands)):
                archive.writestr(f"{number}.csv", log)
        else:
            with archive.open("hands.txt", "w") as file:
                file.writelines(text.encode() for text in copies(samples, hands))
    return buffer.getvalue()


def read(data: bytes) -> int:
    return sum(isinstance(found.read, Played) for file in files_in("hands", data) for found in read_file(file))


def sent(data: bytes, player: str) -> UUID:
    from django.core.files.uploadedfile import SimpleUploadedFile

    from sidepot.web.people.accounts.guests import create_guest
    from sidepot.web.study.imports import uploads

    return uploads.receive(create_guest(), [SimpleUploadedFile("hands", data)], player).pk


def imported(data: bytes, player: str, hands: int) -> int:
    return taken_in(sent(data, player), hands)


def taken_in(upload_id: UUID, hands: int) -> int:
    from sidepot.web.study.imports import reading
    from sidepot.web.study.imports.models import Upload

    reading.read(upload_id)
    upload = Upload.objects.get(pk=upload_id)
    assert upload.added >= 0.95 * hands > 3 * upload.watched, (upload.added, upload.watched)
    return upload.added


@contextmanager
def fresh_room() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"SIDEPOT_HOME": home, "SIDEPOT_DATABASE_URL": ""}
        from sidepot.web.server.host.opening import open_room

        open_room()
        yield


def import_and_measure(upload_ids: list[UUID], hands: int) -> float:
    """The most megabytes that this process held. Linux's own count, unlike getrusage's, leaves out the parent's."""
    from sidepot.web.server.host.opening import open_room

    open_room()
    for upload_id in upload_ids:
        taken_in(upload_id, hands)
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) / 1024


def peak_megabytes(site: str, samples: list[Sample], hands: int) -> float:
    """Of the process that reads the uploads, which in a room is a worker of its own. Call it in a `fresh_room`.

    Hands that are too long for one file go in several lots.
    """
    size = hands * sum(len(sample.text.encode()) for sample in samples) / sum(sample.hands for sample in samples)
    lots = ceil(size / MAX_BYTES)
    data = zipped(site, samples, hands // lots)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(import_and_measure, [sent(data, HERO) for _ in range(lots)], hands // lots).result()


def race_pokerkit(stars: list[Sample], phh: str) -> None:
    from pokerkit import HandHistory

    def peer_reads_site(text: str) -> int:
        """It plays each hand as it converts it."""
        with redirect_stderr(io.StringIO()):  # its complaints about the hands that it can't read
            return sum(1 for _ in HandHistory.from_pokerstars(text))

    def peer_reads_phh(text: str) -> int:
        return sum(bool(list(history)) for history in HandHistory.loads_all(text))

    shared = [sample for sample in stars if peer_reads_site(sample.text.strip() + "\n\n\n\n") == sample.hands == 1]
    site = "\n".join(islice(copies(shared, PEER_HANDS), PEER_HANDS)) + "\n"
    for name, text, peer in [("PokerStars", site, peer_reads_site), ("PHH", phh, peer_reads_phh)]:
        ours, theirs = rate(partial(read, text.encode())), rate(partial(peer, text))
        print(f"{name}, {PEER_HANDS} hands: {ours:,.0f} hands/s, pokerkit {theirs:,.0f}; {ours / theirs:.1f}x")


def main(hands: int, for_memory: list[str]) -> bool:
    if not (folder := os.environ.get("SIDEPOT_TEST_HANDS")):
        sys.exit("Set SIDEPOT_TEST_HANDS to the folder of real hands.")
    samples, met = samples_by_site(Path(folder)), []
    pluribus = read_text(Path(folder) / "pluribus.phhs")
    phh, phh_for_both = (pluribus.partition(f"\n[{count + 1}]\n")[0] for count in (hands, PEER_HANDS))
    uploads = {site: (zipped(site, own, hands), HERO, hands) for site, own in samples.items()}
    print(processor())
    with fresh_room():
        for site, (data, player, count) in (uploads | {"PHH": (phh.encode(), "Pluribus", History(phh).size)}).items():
            alone, stored = rate(partial(read, data)), rate(partial(imported, data, player, count))
            met.append(stored >= TARGET)
            missed = "" if met[-1] else "  MISSED"
            print(f"{site}: read {alone:,.0f} hands/s, imported {stored:,.0f} (target {TARGET:,}){missed}", flush=True)
        for site in samples if for_memory == ["all"] else for_memory:
            few, many = (peak_megabytes(site, samples[site], count) for count in (5 * hands, 50 * hands))
            met.append(many <= MOST_GROWTH * few)
            missed = "" if met[-1] else "  MISSED"
            print(f"{site}: {few:.0f} MB for {5 * hands:,} hands, {many:.0f} MB for {50 * hands:,}{missed}", flush=True)
    race_pokerkit(samples["PokerStars"], phh_for_both)
    return all(met)


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 2000, sys.argv[2:] or ["GGPoker"]))
