"""An import, reviewed at one press, by a player who folds every ace in the big blind."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from sidepot.coach import grades
from sidepot.history.origin import Origin
from sidepot.history.phh.codec import write_played
from sidepot.history.played import Played
from sidepot.web.core import jobs
from sidepot.web.core.jobs.worker import work_off
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.study.drills.models import Question
from sidepot.web.study.imports import uploads
from sidepot.web.study.notepad import export
from sidepot.web.study.notepad.grading import record_first_grades, record_grades
from sidepot.web.study.notepad.models import PROVISIONAL, Entry, StatTally
from sidepot.web.study.review import whole_import
from tests.kit import no_limit
from tests.web.notepad_kit import exported, signed_in, statistics

pytestmark = pytest.mark.django_db

HOLES = ["AsKs", "AsQs", "AsJs", "AsTs", "AsKh", "AsQh", "AsJh", "AsAh", "7s2h", "8s2h"]
LEAK = "big_blind.tight.BTN"


def folded(hole):
    hand = no_limit(stacks=[1000] * 6, holes=["3c3d", hole]).play("fold, fold, fold, raise 25, fold, fold").hand
    return write_played(Played(hand, Origin(1)))


@pytest.fixture
def upload(run_jobs, monkeypatch):
    monkeypatch.setattr(whole_import, "_BATCH", 4)
    monkeypatch.setattr(whole_import, "MOST_IN_FULL", 2)
    text = "".join(f"[{nth}]\n{folded(hole)}\n" for nth, hole in enumerate(HOLES, 1))
    upload = uploads.receive(create_guest(), [SimpleUploadedFile("hands.phhs", text.encode())], "")
    run_jobs()
    return upload


@pytest.fixture
def client(upload, run_jobs):
    client, page = signed_in(upload.user), f"/tables/{upload.pk}/review"
    assert "Review 10 hands" in client.get(page).text
    client.post(page)
    client.post(page)
    run_jobs()
    return client


def named(client):
    return [(leak["key"], leak["errors"], leak["yours"], leak["sound"]) for leak in statistics(client)["named_leaks"]]


def test_one_press_grades_every_hand_and_then_a_few_in_full(client, upload, run_jobs):
    page = client.get(f"/tables/{upload.pk}/review").text

    assert "10 of 10 hands graded before the flop, and 2 in full" in page
    assert "You defend your big blind too little against the button" in page
    assert named(client) == [(LEAK, 8, 0, pytest.approx(0.8))]
    assert statistics(client)["value_lost"]["hands"] == exported(client).count("_losses") == 2

    client.post(f"/tables/{upload.pk}/review")
    run_jobs()

    assert Entry.objects.filter(PROVISIONAL).count() == 6
    assert named(client) == [(LEAK, 8, 0, pytest.approx(0.8))]


def test_a_leak_leads_to_its_hands_its_chart_and_its_drill(client):
    assert f"leak={LEAK}" in client.get("/progress").text
    for key, count in ((LEAK, 8), ("big_blind.tight", 8), ("big_blind.tight.CO", 0), ("tight_start", 8)):
        assert client.get("/hands", {"leak": key}).context["page"].paginator.count == count
    assert "line=fold,fold,fold,raise" in client.get(f"/leaks/{LEAK}/chart").url

    assert client.post(f"/drills/leak/{LEAK}", follow=True).status_code == 200
    assert [step[0] for step in Question.objects.get().posed().chart.spot.line] in (list("fffrf"), list("fffaf"))
    assert client.get("/hands?leak=big_blind.nothing").status_code == 422
    assert client.get("/leaks/open.tight/chart").status_code == client.post("/drills/leak/x").status_code == 404


def test_a_leak_that_the_trainer_lacks_is_drilled_with_ones_own_hands(client, monkeypatch):
    monkeypatch.setattr("sidepot.web.study.drills.leak_drill.plan_for", lambda *_: None)

    page = client.post("/drills/leak/big_blind.tight", follow=True)

    assert "Next" in client.post(page.request["PATH_INFO"], {"answer": "f"}, follow=True).text
    assert Question.objects.get().right is False


def test_the_sums_follow_a_guest_and_leave_with_the_hands(client, upload, run_jobs):
    export.adopt(upload.user, user := create_guest())

    assert named(signed_in(user)) == [(LEAK, 8, 0, pytest.approx(0.8))]

    uploads.remove(upload)
    run_jobs()

    assert not StatTally.objects.filter(user=user).exists()


def test_first_grades_never_replace_full_ones(upload):
    entry = Entry.objects.earliest("id")
    record_grades(entry, [])

    record_first_grades([(entry, grades.first_grades(entry.view()))])

    assert Entry.objects.get(pk=entry.pk).loss_bb == 0


def test_a_hand_that_someone_waits_for_is_graded_before_the_rest_of_an_import(upload):
    client, entry = signed_in(upload.user), Entry.objects.earliest("id")
    client.post(f"/tables/{upload.pk}/review")
    client.get(f"/hands/{entry.pk}/review")

    work_off(jobs.QUICK, "test", most=1)

    assert list(Entry.objects.exclude(loss_bb=None)) == [entry]
