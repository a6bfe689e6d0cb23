from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils.html import strip_tags

from sidepot.coach.results import Choice, Decision
from sidepot.history.phh.codec import write_hand, write_played
from sidepot.history.reading import History
from sidepot.rules import Act, Action
from sidepot.web.people.accounts import belongings
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.people.accounts.models import User
from sidepot.web.study.imports import limits, reading, uploads
from sidepot.web.study.imports.models import Upload, UploadPiece
from sidepot.web.study.notepad import notes
from sidepot.web.study.notepad.grading import record_grades
from sidepot.web.study.notepad.models import Entry, StatTally
from sidepot.web.study.notepad.rivals import Rival
from tests.history.other_sites import GG, zipped
from tests.history.site_hands import CASH, CASHED_OUT, DRAW, POSTS, TOURNAMENT, TWICE, WATCHED
from tests.history.unusual_hands import GG_CASHED_OUT, POKER_NOW
from tests.kit import no_limit, real_hands
from tests.web.notepad_kit import mistake, signed_in

pytestmark = pytest.mark.django_db

HANDS = Path(__file__).parents[1] / "hands"
COUNTS = ("added", "already_there", "refused")


def files(*texts):
    data = [text if isinstance(text, bytes) else text.encode() for text in texts]
    return [SimpleUploadedFile(f"<b>{number}.txt", content) for number, content in enumerate(data, 1)]


@pytest.fixture
def send(program, run_jobs):
    def send(*texts, player=""):
        queued = program.client.post("/api/imports", {"files": files(*texts), "player": player}).json()
        assert queued["stage"] == "waiting"
        run_jobs()
        return program.client.get(f"/api/imports/{queued['id']}").json()

    return send


def counts(upload):
    return tuple(upload[name] for name in COUNTS)


def sums():
    rows = StatTally.objects.all()
    return {
        (row.topic, row.key, row.game): {k: round(n, 6) for k, n in row.sums.items() if round(n, 6)} for row in rows
    }


def test_good_hands_go_in_and_the_others_are_listed_with_their_reasons(send):
    unfinished = write_hand(no_limit(stacks=[100, 100]).hand)
    upload = send(CASH + CASH[:400] + DRAW + CASH, b"\0\1\0\0", TOURNAMENT.encode("utf-16"), unfinished)

    assert (upload["stage"], upload["read"], upload["total"], counts(upload)) == ("done", 7, 7, (3, 1, 3))
    assert [tuple(refusal.values()) for refusal in upload["refusals"]] == [
        ("<b>1.txt", 2, "101", "the hand is cut off before its summary"),
        ("<b>2.txt", None, "", "this is not a text file"),
        ("<b>4.txt", 1, "", "the hand stops early: it is p2's turn"),
    ]
    assert sorted(Entry.objects.values_list("won_bb", flat=True)) == [-0.7, 2.5, 16]
    assert not UploadPiece.objects.exists()


def test_a_zip_is_imported_file_by_file_with_what_the_site_paid(send):
    upload = send(zipped({"gg/1.txt": GG + GG_CASHED_OUT, "log.csv": POKER_NOW, "<i>.txt": GG[:300]}))

    assert (upload["total"], counts(upload)) == (5, (4, 0, 1))
    assert [(refusal["file"], refusal["number"]) for refusal in upload["refusals"]] == [("<b>1.txt/<i>.txt", "HD101")]
    assert sorted(Entry.objects.values_list("won_bb", flat=True)) == [-7.5, 0.5, 16, 27]


def test_zips_that_unpack_to_too_much_between_them_are_refused_at_once(program, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_UNPACKED", 2**20)
    half = zipped({"a.txt": " " * (2**19 + 1)})

    answers = [program.client.post("/api/imports", {"files": files(*[half] * count)}) for count in (1, 2)]

    assert [answer.status_code for answer in answers] == [200, 422]
    assert "can unpack to 1 MB" in answers[1].text


def test_neither_a_second_copy_nor_a_converted_one_nor_the_notepads_export_adds_anything(send, program):
    table = program.on_turn(bots=["weak"])
    program.act(table, "fold")
    at_table = Entry.objects.count()
    face_up = write_hand(no_limit(stacks=[100, 100]).play("fold").hand) + 'players = ["Ann", "Bob"]'
    texts = [CASH + POSTS + TWICE + DRAW, face_up]
    assert counts(send(*texts, player="Ann")) == (5, 0, 0)
    converted = [write_played(played) for text in texts for played in History(text)]
    exported = b"".join(program.client.get("/api/hands/export").streaming_content)

    assert counts(send(*texts)) == counts(send(*converted)) == (0, 5, 0)
    assert at_table
    assert counts(send(exported)) == (0, 5 + at_table, 0)


def test_a_watched_hand_becomes_ones_own_when_sent_again_with_a_name(send):
    assert send(WATCHED)["watched"] == 1
    assert send(WATCHED, player="bob")["watched"] == 0

    assert list(Entry.objects.values_list("hole", "won_bb")) == [("QdQc", -17)]
    assert set(StatTally.objects.values_list("name", "hands")) == {("", 1), ("Ann", 1), ("Cy", 1)}


def line(upload):
    browser = signed_in(Upload.objects.get(pk=upload["id"]).user)
    return " ".join(strip_tags(browser.get(f"/imports/{upload['id']}/progress").text).split())


def test_sending_again_under_the_right_name_corrects_the_seat_and_both_lines(send, program, run_jobs):
    texts = WATCHED, WATCHED.replace("#101", "#9").replace("Bob", "Di")  # Bob is not in the second
    right = send(*texts, player="Bob")
    only_right = sums()
    program.client.delete(f"/api/imports/{right['id']}")
    run_jobs()
    wrong = send(*texts, player="Ann")
    notes.note_hand(entry := Entry.objects.earliest("id"), "Mine")
    record_grades(entry, [mistake("overplay", 2)])

    right = send(*texts, player="Bob")

    kept = [("QdQc", -17, "Mine", None), ("", None, "", None)]  # Bob put in 0.30, 0.40 and 1.00
    assert list(Entry.objects.order_by("id").values_list("hole", "won_bb", "note", "loss_bb")) == kept
    assert sums() == only_right
    assert "2 hands added A later import corrected your seat in 2 of them" in line(wrong)
    assert "0 hands added · your seat corrected in 2 “Bob” has no seat in 1 of them" in line(right)
    assert counts(send(*texts, player="Bob")) == counts(send(*texts, player="Bbo")) == counts(send(*texts)) == (0, 2, 0)
    program.client.delete(f"/api/imports/{wrong['id']}")
    run_jobs()
    assert sums() == only_right


def test_a_watched_hand_with_a_note_is_corrected_too_and_its_import_stops_asking_for_a_name(send):
    first = send(WATCHED, WATCHED.replace("#101", "#9").replace("Bob", "Di"))
    notes.note_hand(Entry.objects.earliest("id"), "Who is this?")
    send(WATCHED, player="Bob")

    assert Entry.objects.get(hole="QdQc").note == "Who is this?"
    assert "who you were in 1 of them" in line(first)


def test_winnings_after_rake_count_as_the_file_says_and_at_its_time(send):
    send((HANDS / "winnings-after-rake.phh").read_bytes())

    # 190 back for 100 put in, at a big blind of 2. 22:00 in PDT is seven hours behind UTC.
    assert list(Entry.objects.values_list("won_bb", "played")) == [(45, datetime(2024, 7, 2, 5, tzinfo=UTC))]


def test_a_showdown_with_unknown_cards_is_imported_replayed_and_reviewed(send, run_jobs):
    assert counts(send((HANDS / "unknown-cards-shown.phh").read_bytes(), player="p2")) == (1, 0, 0)
    entry = Entry.objects.get()
    browser = signed_in(entry.user)

    assert (entry.hole, entry.won_bb) == ("Jc4c", 10)
    frames = browser.get(f"/hands/{entry.pk}").context["replay"]["display"]["scene"]["frames"]
    assert "two pair, jacks and sevens" in " ".join(frame["log"] or "" for frame in frames).lower()
    browser.get(f"/hands/{entry.pk}/review")
    run_jobs()
    (moment,) = browser.get(f"/hands/{entry.pk}/review").context["review"].moments
    assert moment.decision.played == Action.raise_to(100)


def test_a_cash_out_counts_for_what_was_paid(send):
    send(CASHED_OUT)

    assert Entry.objects.get().won_bb == (98.50 - 50) / 2


def test_removing_an_import_leaves_the_notepad_as_it_was(send, program, new_program, run_jobs):
    send(CASH)
    before = sums()
    address = f"/api/imports/{send(CASH, CASH.replace('#101', '#9'), DRAW)['id']}"
    stranger = new_program().client

    assert stranger.get(address).status_code == stranger.delete(address).status_code == 404
    assert program.client.delete(address).json()["stage"] == "removing"
    run_jobs()
    assert (Entry.objects.count(), sums(), program.client.get(address).status_code) == (1, before, 404)


@pytest.fixture
def remove(program, run_jobs):
    def remove(upload):
        program.client.delete(f"/api/imports/{upload['id']}")
        run_jobs()

    return remove


def test_a_hand_stays_with_its_note_until_the_last_import_that_holds_it_is_removed(send, remove):
    first, second, third = send(CASH, TWICE), send(CASH, DRAW), send(CASH)
    notes.note_hand(Entry.objects.earliest("id"), "Mine")

    remove(first)
    assert list(Entry.objects.order_by("id").values_list("note", flat=True)) == ["Mine", ""]
    assert line(second).endswith("2 hands added Review Results See the hands")
    assert line(third).endswith("0 hands added · 1 here already")
    remove(second)
    assert line(third).endswith("1 hand added Review Results See the hands")
    assert Entry.objects.get().note == "Mine"
    remove(third)
    assert (Entry.objects.count(), sums()) == (0, {})


def test_a_corrected_hand_goes_back_to_its_first_import_when_the_correction_is_removed(send, remove):
    first = send(WATCHED)
    remove(send(WATCHED, player="Bob"))

    assert Entry.objects.get().hole == "QdQc"
    assert line(first).endswith("1 hand added Review Results See the hands")


def test_a_removal_waits_for_an_import_that_is_not_read_yet(send, remove, program):
    first = send(CASH)
    notes.note_hand(Entry.objects.get(), "Mine")
    program.client.post("/api/imports", {"files": files(CASH)})
    remove(first)

    assert Entry.objects.get().note == "Mine"


def test_a_guests_import_still_holds_a_hand_that_their_account_had_too(run_jobs):
    owner, guest = User.objects.create(username="owner"), create_guest()
    owners, guests = (uploads.receive(user, files(CASH), "") for user in (owner, guest))
    run_jobs()
    belongings.adopt(guest, owner)
    uploads.remove(owners)
    run_jobs()

    assert owner.entries.get().table_id == guests.pk
    assert Upload.objects.get().added == 1


def test_a_player_with_a_note_stays_listed_when_their_hands_are_removed(send, program, run_jobs):
    address = f"/api/imports/{send(CASH)['id']}"
    rivals = StatTally.objects.filter(topic=StatTally.Topic.RIVAL)
    noted = rivals.earliest("key")
    notes.note_rival(noted.user, Rival(noted.key, noted.name), "Limps.")

    program.client.delete(address)
    run_jobs()

    assert list(rivals.values_list("name", "hands")) == [(noted.name, 0)]


def test_the_review_of_an_import_passes_over_watched_hands_and_names_its_units(send, program):
    upload = send(CASH, WATCHED.replace("#101", "#9"))
    own = Entry.objects.get(seat__isnull=False)
    event = next(at for at, made in enumerate(own.hand().events) if isinstance(made, Act) and made.seat == own.seat)
    fold = Action.fold()
    record_grades(own, [Decision(event, 0, Action.call(), fold, [Choice(fold, 0, 0)], 2, "mistake", "", "", ())])
    browser = Client()
    browser.force_login(own.user)

    page = browser.get(f"/tables/{upload['id']}/review")

    assert (upload["added"], page.context["review"].hands, page.context["review"].waiting) == (2, 1, 0)
    assert "1 Mar 2020</a>" in page.text
    assert "amounts in cents" in page.text


def interrupted(monkeypatch, interruption):
    """Two hands a batch, and this happens once the first batch is stored."""
    keep, due = reading.keep_imported, [interruption]

    def keep_then_interrupt(*arguments):
        kept = keep(*arguments)
        if due:
            due.pop()()
        return kept

    monkeypatch.setattr(reading, "BATCH", 2)
    monkeypatch.setattr(reading, "keep_imported", keep_then_interrupt)
    return uploads.receive(create_guest(), files(CASH[:400] + CASH + POSTS + DRAW), "")


def test_a_job_that_died_half_way_finishes_on_its_second_try(monkeypatch):
    upload = interrupted(monkeypatch, lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        reading.read(upload.pk)
    reading.read(upload.pk)
    upload.refresh_from_db()

    assert (upload.added, upload.already_there, upload.refusals.count(), Entry.objects.count()) == (3, 0, 1, 3)


def test_the_count_of_hands_read_never_goes_back_after_a_restart(monkeypatch):
    keep, shown = reading.keep_imported, []

    def keep_or_die(*arguments):
        shown.append(Upload.objects.get().read)
        if len(shown) == 3:
            raise SystemExit
        return keep(*arguments)

    monkeypatch.setattr(reading, "BATCH", 1)
    monkeypatch.setattr(reading, "keep_imported", keep_or_die)
    upload = uploads.receive(create_guest(), files(CASH + POSTS + DRAW + TWICE), "")
    with pytest.raises(SystemExit):
        reading.read(upload.pk)
    reading.read(upload.pk)

    assert shown == [0, 1, 2, 2, 2, 2, 3]
    assert list(Upload.objects.values_list("read", "added")) == [(4, 4)]


def test_an_import_removed_half_way_leaves_nothing(monkeypatch, run_jobs):
    interrupted(monkeypatch, lambda: uploads.remove(Upload.objects.get()))
    run_jobs()

    assert (Upload.objects.count(), Entry.objects.count(), StatTally.objects.count()) == (0, 0, 0)


def test_a_guest_who_signs_in_half_way_keeps_the_whole_import(monkeypatch, run_jobs):
    owner = User.objects.create(username="owner")
    interrupted(monkeypatch, lambda: belongings.adopt(Upload.objects.get().user, owner))
    run_jobs()

    assert owner.entries.count() == 3
    assert [next(upload["refusals"])["number"] for upload in belongings.export(owner)["imports"]["uploads"]] == ["101"]


def test_the_page_shows_progress_and_then_the_outcome_with_names_as_text(client, run_jobs):
    waiting = client.post("/imports", {"files": files(CASH + CASH.replace("Cy: f", "<i>: f"))}, follow=True).text
    run_jobs()
    address = f"/imports/{Upload.objects.get().pk}"
    done, refused = (client.get(f"{address}/{page}").text for page in ("progress", "refused"))

    assert f'hx-get="{address}/progress"' in waiting
    assert ("1 hand added" in done, "1 left out" in done, "hx-get" in done) == (True, True, False)
    assert ("&lt;i&gt;" in refused, "<i>" in refused, "<b>" in refused + done) == (True, False, False)
    assert Client().get(f"{address}/refused").status_code == 302


def test_limits_are_refused_at_once(client, program, monkeypatch):
    assert client.post("/saves", b"x" * (2**20 + 1), "text/plain").status_code == 413
    assert client.post("/imports", CONTENT_LENGTH=str(limits.LARGEST_REQUEST + 1)).status_code == 413
    monkeypatch.setattr(limits, "MOST_BYTES", 2**21)
    monkeypatch.setattr(limits, "MOST_FILES", 101)
    for too_much in ([], files(b"x" * 2**21, "x"), files(*"x" * 102)):
        assert client.post("/imports", {"files": too_much}).status_code == 422
    assert (User.objects.count(), Upload.objects.count()) == (1, 0)

    lots = [files(b"x" * 2**21), files(*"x" * 101), *(files("x") for _ in range(4))]
    assert [program.client.post("/api/imports", {"files": lot}).status_code for lot in lots] == [200] * 5 + [422]


def test_every_real_hand_that_can_be_read_is_kept_once(send):
    upload = send(*(path.read_bytes() for path in real_hands("pokerstars").glob("*/*.txt")))

    assert (upload["added"] + upload["already_there"], upload["refused"]) == (119, 21)
    assert Entry.objects.count() == upload["added"]
