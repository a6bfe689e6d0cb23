import json
import tracemalloc
from io import BytesIO
from random import Random
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from sidepot.bots import BOTS
from sidepot.coach.leaks.kinds import LEAKS
from sidepot.history.reading import History
from sidepot.play import Player, Sitting
from sidepot.rules import Action
from sidepot.web.core.downloads import json_pieces
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.play.table import games
from sidepot.web.study.imports import limits, reading
from sidepot.web.study.imports.models import Upload
from sidepot.web.study.notepad import notes
from sidepot.web.study.notepad.grading import record_grades
from sidepot.web.study.notepad.models import BotRecord, Entry, RivalNote, StatTally
from sidepot.web.study.notepad.phh.importing import keep_imported
from sidepot.web.study.notepad.phh.removing import forget
from sidepot.web.study.notepad.rivals import Rival
from tests.history.site_hands import CASH, CASHED_OUT, DRAW, POSTS, TOURNAMENT, TWICE, WATCHED
from tests.web.coach_kit import blunder
from tests.web.notepad_kit import exported, imported, mistake, play, signed_in, statistics

pytestmark = pytest.mark.django_db

GAMES = ("nlhe", "lhe", "plo", "draw")
WORDS = (
    "Überbet",
    "🂡",
    "\n",
    "\n[2]\n",
    '"""',
    "'''",
    "\\",
    "\t",
    "\x7f",
    "\u2028",
    "\xa0",
    "“x”",
    "# no",
    "\n```\n",
    " ",
)
# Where a hand came from is all that changes.
OWN = {"id", "user_id", "source", "table_id", "number", "phh"}


def fill(user, random):
    for game in random.sample(GAMES, 2):
        bots = [bot for bot in ("chump", "weak") if game in BOTS[bot].games]
        play(user, 3, random.choices(bots, k=random.randint(1, 3)), game, random.randrange(10**6))
    loaded = games.resume(user, Sitting.start([Player("You"), Player.of_bot("chump")], seed=random.randrange(99)), 0)
    games.act(user, loaded.table_id, loaded.version, Action.fold())
    site_hands = random.sample([CASH, CASHED_OUT, DRAW, POSTS, TOURNAMENT, TWICE, WATCHED], 4)
    keep_imported(user, [imported(), *(hand for text in site_hands for hand in History(text))])
    for entry in user.entries.order_by("id"):
        notes.note_hand(entry, "".join(random.choices(WORDS, k=random.randrange(6))))
        if entry.seat is not None and random.random() < 0.7:
            leaks = random.choices(["", *LEAKS], k=random.randrange(3))
            record_grades(entry, [mistake(leak, random.expovariate(1)) for leak in leaks])
    for rival in (Rival.of("Ann"), Rival.of("", "chump"), Rival.of("", "rock"), Rival.of("Never met")):
        notes.note_rival(user, rival, "Note" + "".join(random.choices(WORDS, k=4)))


def everything(user):
    client, entries = signed_in(user), user.entries.order_by("fingerprint")
    seen = {
        "hands": [{name: value for name, value in row.items() if name not in OWN} for row in entries.values()],
        "play": [repr(entry.hand().events) for entry in entries],
        "bots": [[bot and bot.name for bot in entry.opponents()] for entry in entries],
        "notes": sorted(RivalNote.objects.filter(user=user).values_list("rival", "name", "text")),
        "statistics": [statistics(client, f"?game={game}") for game in GAMES],
        "opponents": (met := client.get("/opponents").context["rows"]),
        "habits": [sorted(client.get(f"/opponents/{row[0].key}").context["games"]) for row in met],
    }
    return json.loads(json.dumps(seen, default=str), parse_float=lambda number: round(float(number), 6))


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 12))])
def test_every_hand_note_and_statistic_comes_back_from_an_export(seed):
    first, second = create_guest(), create_guest()
    fill(first, Random(seed))
    before, client, text = everything(first), signed_in(second), exported(signed_in(first))

    for _ in range(2):
        client.post("/imports", {"files": SimpleUploadedFile("hands.phhs", text.encode())})
        reading.read(Upload.objects.latest("sent").pk)
        assert everything(second) == before
    assert [hand["counted"] for hand in before["hands"]].count(False) == 1

    forget(second.entries.all())
    assert not BotRecord.objects.filter(user=second).exists()
    assert not any(round(n, 6) for tally in StatTally.objects.filter(user=second) for n in tally.sums.values())


def test_an_export_too_large_to_import_comes_in_parts_that_bring_everything_back(monkeypatch):
    first, second = create_guest(), create_guest()
    fill(first, Random(0))
    monkeypatch.setattr("sidepot.web.study.notepad.phh.limits.LARGEST_FILE", 4000)
    monkeypatch.setattr(limits, "MOST_BYTES", 4000)

    answer, client = signed_in(first).get("/hands/export"), signed_in(second)
    with ZipFile(BytesIO(b"".join(answer.streaming_content))) as archive:
        parts = [SimpleUploadedFile(name, archive.read(name)) for name in archive.namelist()]
    for part in parts:
        assert client.post("/imports", {"files": part}).status_code == 302
        reading.read(Upload.objects.latest("sent").pk)

    assert "sidepot-hands.zip" in answer["Content-Disposition"]
    assert len(parts) > 2
    assert everything(second) == everything(first)


def test_an_imported_record_counts_for_its_owner_and_not_for_the_bots_side():
    play(first := create_guest(), 2, ("chump",))
    keep_imported(second := create_guest(), History(exported(signed_in(first))))

    assert statistics(signed_in(second))["against"][0]["overall"]["hands"] == 2
    assert signed_in(second).get("/api/statistics/bots?game=lhe").json()[0]["overall"]["hands"] == 2


@pytest.mark.parametrize("review", ["/api/hands/{entry.pk}/review", "/api/tables/{entry.table_id}/review"])
def test_a_review_grades_a_hand_that_came_back_and_counts_its_loss_once(review, run_jobs):
    original = blunder(create_guest())
    run_jobs()
    keep_imported(user := create_guest(), History(exported(signed_in(original.user))), uuid4())
    client, path = signed_in(user), review.format(entry=user.entries.get())

    assert client.get(path).json()["status"] == "waiting"
    run_jobs()

    assert user.entries.get().decisions() == original.decisions()
    assert statistics(client)["leaks"] == statistics(signed_in(original.user))["leaks"] != []


def test_a_part_of_the_notepad_takes_only_the_notes_on_those_in_it():
    keep_imported(user := create_guest(), [imported(), imported("AcAd", names=("Cy", "Di", "Me"))])
    for name in ("Ann", "Cy"):
        notes.note_rival(user, Rival.of(name), f"About {name}")

    text = exported(signed_in(user), "?q=AA")

    assert ("About Cy" in text, "About Ann" in text) == (True, False)


def test_fields_of_ours_that_another_program_uses_otherwise_spoil_no_hand():
    odd = {"_note": 7, "_counted": "no", "_bots": ["../x"] * 3, "_losses": [["x", -1]], "_kept_at": 1, "_theirs": [1]}
    keep_imported(user := create_guest(), [imported()._replace(user_fields=odd)])
    entry = user.entries.get()

    assert (entry.note, entry.counted, entry.bots(), entry.loss_bb) == ("", True, [None] * 3, None)
    assert "_theirs = [1]" in exported(signed_in(user))


def test_json_in_pieces_is_the_json_of_the_whole():
    def value(array):
        return {"a": array([{"b": array([]), "é\n": {}}, [1, None]]), "c": array([array(["x"])])}

    assert json.loads("".join(json_pieces(value(iter)))) == value(list)


def test_exporting_my_data_never_holds_the_file_in_memory():
    play(user := create_guest(), 1)
    row, client = Entry.objects.values().get(), signed_in(user)
    rows = [Entry(**row | {"id": None, "fingerprint": str(n), "note": "x" * 9000}) for n in range(1000)]
    Entry.objects.bulk_create(rows)

    tracemalloc.start()
    answer = client.get("/account/export")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    text = answer.getvalue()
    assert len(json.loads(text)["notepad"]["hands"]) == 1001
    assert peak < len(text) / 2
