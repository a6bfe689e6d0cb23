import html
import re
from collections import Counter

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from sidepot.history.origin import Origin
from sidepot.history.played import Played
from sidepot.history.reading import History
from sidepot.stats.habits import as_of
from sidepot.web.core.limits import sweeping
from sidepot.web.people.accounts import belongings
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.study.notepad import keeping, recounting
from sidepot.web.study.notepad.grading import record_grades
from sidepot.web.study.notepad.models import Entry, HandFacts, StatTally
from sidepot.web.study.notepad.phh.importing import keep_imported
from sidepot.web.study.notepad.phh.removing import forget
from tests.kit import deal, no_limit
from tests.tracker_kit import CBET, TWO_SESSIONS, gg_hand, on_the_bubble, read, zipped
from tests.web.notepad_kit import exported, imported, mistake, play, signed_in, statistics

pytestmark = pytest.mark.django_db

PAGES = [f"/tracker{page}" for page in ("", "/statistics", "/breakdown", "/grid", "/sessions", "/hands")]
WALK = "fold, fold, fold"


@pytest.fixture
def user():
    return create_guest()


@pytest.fixture
def client(user):
    return signed_in(user)


def links(page, words):
    """The addresses of the links whose text starts with these words."""
    found = re.findall(r'<a [^>]*href="([^"]+)"[^>]*>(.*?)</a>', page.text, re.DOTALL)
    return [html.unescape(address) for address, text in found if re.sub("<.*?>", "", text).startswith(words)]


def hands_at(client, address):
    return len(client.get(address).context["report"].sample)


def sums(user):
    tallies = StatTally.objects.filter(user=user).values_list("topic", "key", "source", "hands", "sums")
    rounded = {
        (*row[:3],): (row[3], {name: round(n, 6) for name, n in row[4].items() if round(n, 6)}) for row in tallies
    }
    return {subject: both for subject, both in rounded.items() if any(both)}


def test_a_stranger_is_invited_to_import():
    assert all("No hands to track yet" in Client().get(page).text for page in PAGES)


def test_each_figure_leads_to_its_hands(user, client):
    keep_imported(user, read(TWO_SESSIONS))
    overview, figures, breakdown, grid, sessions, _ = map(client.get, PAGES)

    assert hands_at(client, links(overview, "$0.12")[0]) == 6
    assert [hands_at(client, links(overview, words)[0]) for words in ("+$1.23", "−$0.45", "+$1.68")] == [17, 1, 16]
    assert [hands_at(client, links(figures, words)[0]) for words in ("41%", "7 of 7")] == [7, 7]
    assert hands_at(client, links(breakdown, "GGPoker")[0]) == 17
    assert hands_at(client, links(grid, "AQo +1.7")[0]) == 6
    assert [hands_at(client, links(sessions, words)[0]) for words in ("+$1.12", "+$0.11")] == [14, 3]
    assert client.get("/tracker/hands?order=losses&last=2026-03-01").context["rows"][0].won_money == "−$0.45"


def test_rake_leads_to_a_pot_that_was_raked_before_the_flop(user, client):
    keep_imported(user, [Played(no_limit(rake=1).play("fold, raise 30, fold").hand, Origin(0, currency="USD"))])

    assert hands_at(client, links(client.get("/tracker"), "$0.01")[0]) == 1


def test_hands_that_the_coach_has_not_graded_are_not_called_free_of_leaks(user, client):
    keep_imported(user, [Played(deal("plo", stacks=[1000] * 3).play("fold, fold").hand, Origin(0))])

    assert "None of these hands is graded" in client.get("/tracker").text


def test_cash_tournaments_and_play_here_are_kept_apart(user, client):
    keep_imported(user, [*read(TWO_SESSIONS), on_the_bubble(line=WALK)])
    play(user, 2, ("chump",))

    assert [hands_at(client, f"/tracker?kind={kind}") for kind in ("", "tournaments", "here")] == [17, 1, 2]
    assert [statistics(client, f"?source={source}")["total"]["hands"] for source in ("", "tournament")] == [17, 1]
    assert all(
        client.get(f"{page}?kind={kind}").status_code == 200 for page in PAGES for kind in ("tournaments", "here")
    )
    assert "$11.00" in client.get("/tracker/sessions?kind=tournaments").text
    assert not StatTally.objects.filter(topic="rival", source="imported").exists()  # GGPoker's names are nobody's


def test_two_currencies_are_shown_apart_and_charted_in_big_blinds(user, client):
    keep_imported(user, read(TWO_SESSIONS) + read(gg_hand(5, CBET), currency="EUR"))
    page = client.get("/tracker")

    assert (page.context["currency"], page.context["takings"].won) == ("", pytest.approx(15.1))
    assert client.get(links(page, "+€0.28")[0]).context["takings"].won == 0.28


def test_a_site_s_name_stays_text_and_still_finds_its_hands(user, client):
    keep_imported(user, read(TWO_SESSIONS) + read(gg_hand(5, CBET), site='<i>&"x=1 ', currency="<b>"))

    assert not any(tag in client.get(page).text for page in PAGES for tag in ("<i>&", "0.28 <b>"))
    assert hands_at(client, links(client.get("/tracker/breakdown"), "&lt;i&gt;")[0]) == 1


@pytest.mark.parametrize("query", ["first=soon", "size=1e9", "position=x", "since=1" + "0" * 30, "leak=x", "site=%00"])
def test_a_filter_that_cannot_be_read_is_named(user, client, query):
    keep_imported(user, read(gg_hand(0, CBET)))

    assert [client.get(f"{path}?{query}").status_code for path in ("/tracker/hands", "/tracker/export")] == [422, 422]


def test_the_filtered_hands_are_exported_as_pokerstars_text(user, client):
    keep_imported(user, read(TWO_SESSIONS))
    text = client.get("/tracker/export?last=2026-03-01&as=pokerstars").getvalue().decode()

    assert text.startswith("PokerStars")
    assert [played.results[played.origin.hero] for played in History(text)] == [28, -45, 28]


def test_a_guest_s_reports_pass_to_their_account(user):
    keep_imported(user, read(TWO_SESSIONS))
    belongings.adopt(user, account := create_guest())

    assert hands_at(signed_in(account), "/tracker") == 17


def kept_by_the_first_version(user, hands, monkeypatch):
    """With its counts alone, no facts, names as they are written, and tournaments summed with the rest."""
    habits_in, draft = keeping.habits_in, keeping.Draft.__init__

    def old_draft(self, entry, *rest):
        draft(self, entry, *rest)
        entry.tournament = False

    with monkeypatch.context() as patch:
        patch.setattr(keeping, "habits_in", lambda *hand: [as_of(1, own) for own in habits_in(*hand)])
        patch.setattr(keeping, "folded", str)
        patch.setattr(keeping.Draft, "__init__", old_draft)
        keep_imported(user, hands)
    HandFacts.objects.filter(entry__user=user).delete()


def mixed_hands():
    return [
        *read(TWO_SESSIONS)[:4],
        imported(names=("Zoë", "Bob", "Me")),
        imported(hero=None),
        on_the_bubble(line=WALK),
    ]


def test_older_hands_are_counted_again_in_the_background_as_if_they_were_new(user, client, monkeypatch, run_jobs):
    kept_by_the_first_version(user, mixed_hands(), monkeypatch)
    keep_imported(fresh := create_guest(), mixed_hands())
    for entry in Entry.objects.filter(hole="AsJd"):
        record_grades(entry, [mistake("loose_call", 2)])
    assert sums(user) != sums(fresh)
    monkeypatch.setattr(recounting, "BATCH", 2)

    assert "still being counted" in client.get("/tracker").text
    sweeping.due.send(None)
    run_jobs()

    assert sums(user) == sums(fresh)
    facts = [
        list(HandFacts.objects.filter(entry__user=one).order_by("pk").values_list("venue")) for one in (user, fresh)
    ]
    assert facts[0] == facts[1]
    assert client.get("/api/hands?q=zoe").json()["count"] == 1


def test_an_older_hand_takes_out_only_what_it_put_in(user, monkeypatch):
    kept_by_the_first_version(user, mixed_hands(), monkeypatch)
    keep_imported(user, read(gg_hand(9, CBET)))
    keep_imported(fresh := create_guest(), read(gg_hand(9, CBET)))

    forget(user.entries.filter(facts=None))

    assert sums(user) == sums(fresh)


def give(client, prizes):
    return client.post("/tracker/prizes", {"site": "PokerStars", "tournament": "77", "prizes": prizes}, follow=True)


def test_prizes_go_to_the_last_table_and_its_grades_are_asked_for_again(user, client):
    elsewhere = on_the_bubble(1, stacks=(150, 100, 20, 900), line=WALK)
    keep_imported(
        user, [elsewhere, on_the_bubble(2, line=WALK), on_the_bubble(3, stacks=(145, 105, 20, 150), line=WALK)]
    )
    before = sums(user)
    record_grades(user.entries.latest("id"), [mistake("loose_call", 2)])

    assert "grading its last 2 hands" in give(client, "$50, $30, $20, $9, $5").text
    assert [entry.view().prizes for entry in user.entries.order_by("id")] == [(), (50, 30, 20, 9), (50, 30, 20, 9)]
    assert (user.entries.latest("id").loss_bb, sums(user)) == (None, before)

    keep_imported(other := create_guest(), History(exported(client)))
    assert Counter(entry.view().prizes for entry in other.entries.all()) == {(): 1, (50, 30, 20, 9): 2}
    assert "first place down" in give(client, "20 30").text
    assert give(signed_in(create_guest()), "5 3").status_code == 404
    give(client, "")
    assert not any(entry.view().prizes for entry in user.entries.all())


@pytest.mark.slow
def test_with_prizes_a_review_and_its_second_try_go_by_icm(user, client, run_jobs):
    keep_imported(user, [on_the_bubble(hole="AsTd")])
    give(client, "50,30,20")
    run_jobs()
    review = client.get(f"/hands/{user.entries.get().pk}/review")

    assert "wins chips but loses prize money" in review.text
    assert client.get(links(review, "Try again")[0] + "?answer=f").context["verdict"].right


@pytest.mark.slow
def test_leaks_are_those_of_the_filtered_hands(user, client, run_jobs):
    client.post("/imports", {"files": SimpleUploadedFile("export.zip", zipped(TWO_SESSIONS))})
    run_jobs()
    client.post("/tracker/grades")
    assert client.get("/tracker/grades").status_code == 204
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sidepot.web.study.review.whole_import.MOST_IN_FULL", 0)
        run_jobs()
    (leak,) = (page := client.get("/tracker")).context["named_leaks"]

    assert (leak.title, leak.errors, leak.chances) == ("You open too little from the button", 10, 17)
    assert leak.cost_bb == pytest.approx(statistics(client)["named_leaks"][0]["cost_bb"])
    assert hands_at(client, links(page, "The hands")[0]) == 10
    assert client.get("/tracker?first=2026-03-02").context["named_leaks"][0].chances == 14
    assert client.get("/tracker?last=2026-03-01").context["named_leaks"] == []
