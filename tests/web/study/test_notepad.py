import json
import re
import tomllib
from collections import Counter
from importlib import import_module

import numpy as np
import pytest
from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from sidepot.bots import BOTS
from sidepot.history.reading import History
from sidepot.play import Player, Sitting
from sidepot.rules import Action
from sidepot.stats.hud import count_habits
from sidepot.stats.win_rate import win_rate
from sidepot.web.people.accounts import belongings
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.people.accounts.models import User
from sidepot.web.play.table import games
from sidepot.web.play.table.models import StoredChair
from sidepot.web.study.notepad import notes
from sidepot.web.study.notepad.grading import record_grades
from sidepot.web.study.notepad.models import BotRecord, Entry, RivalNote, StatTally
from sidepot.web.study.notepad.phh.importing import keep_imported
from sidepot.web.study.notepad.rivals import Rival
from tests.web.notepad_kit import exported, imported, mistake, play, signed_in, statistics

pytestmark = pytest.mark.django_db

TRICKY = '<img src=x onerror="alert(1)"> 100% 🂡'


@pytest.fixture
def user():
    return create_guest()


@pytest.fixture
def client(user):
    return signed_in(user)


@pytest.mark.parametrize(("game", "bots"), [("lhe", ("chump", "weak")), ("plo", ("chump",)), ("draw", ("chump",))])
def test_no_page_or_export_has_a_card_that_the_seat_did_not_see(user, client, game, bots):
    finished = play(user, 4, bots, game)
    entries, files = Entry.objects.order_by("number"), tomllib.loads(exported(client, "?order=oldest")).values()

    hidden_in_all = 0
    for (hand, seat), entry, file in zip(finished, entries, files, strict=True):
        seen = {card for event in hand.view(seat).events for card in getattr(event, "cards", ())}
        hidden = set(map(str, hand.seen - seen - set(hand.discards(seat))))
        page = json.dumps(client.get(f"/hands/{entry.pk}").context["replay"]["display"]["scene"]["frames"])
        assert not hidden & set(re.findall("[2-9TJQKA][cdhs]", f"{file['actions']} {entry.hole}"))
        assert not any(f'"{card}"' in page for card in hidden)
        assert entry.view().events == hand.view(seat).events
        assert "??" in "".join(file["actions"])
        hidden_in_all += len(hidden)
    assert hidden_in_all


def test_statistics_and_records_are_the_sums_of_the_hands(user, client):
    finished = play(user, 9, ("chump", "chump", "weak")) + play(user, 4, ("chump",), seed=2)
    won = [(hand.state.stacks[seat] - hand.state.setup.stacks[seat]) / 100 for hand, seat in finished]
    habits = sum((count_habits(hand.state)[seat] for hand, seat in finished), Counter())
    answer = statistics(client)

    assert answer["total"]["won"] == {"hands": 13, "bb_per_100": pytest.approx(100 * np.mean(won)), "ci95": None}
    vpip = {"name": "VPIP", "percent": pytest.approx(100 * habits["entered"] / 13), "chances": 13}
    assert answer["total"]["statistics"][0] == vpip
    assert [line["position"] for line in answer["positions"]] == ["UTG", "BTN", "SB", "BB"]
    assert sum(line["hands"] for line in answer["positions"]) == 13
    chump, weak = answer["against"]
    assert (chump["overall"]["hands"], weak["overall"]["hands"], weak["heads_up"]) == (13, 9, None)
    assert chump["heads_up"]["bb_per_100"] == pytest.approx(100 * np.mean(won[9:]))
    assert 13 * chump["overall"]["bb_per_100"] + 9 * weak["overall"]["bb_per_100"] == pytest.approx(100 * sum(won))
    assert client.get("/progress").text.count('role="img"') == 1


def test_an_interval_is_shown_only_once_it_holds_the_true_rate_as_often_as_it_says():
    results, odds, random = [100, -100, -0.2], [0.04, 0.01, 0.95], np.random.default_rng(1)
    true, shown = 100 * np.dot(results, odds), []

    for hands in (30, 100, 500, 2000):
        samples = random.choice(results, (1000, hands), p=odds)
        rates = [win_rate(hands, sample.sum(), sample @ sample) for sample in samples]
        if rates[0].ci95 is not None:
            shown.append(hands)
            assert np.mean([abs(rate.bb_per_100 - true) <= rate.ci95 for rate in rates]) > 0.925
    assert shown == [500, 2000]


def test_a_bots_side_is_what_all_players_lost_to_it(user, client):
    finished = play(user, 2, ("chump",)) + play(create_guest(), 3, ("chump",), seed=5)
    lost = [(hand.state.setup.stacks[seat] - hand.state.stacks[seat]) / 100 for hand, seat in finished]

    (chump,) = client.get("/api/statistics/bots?game=lhe").json()

    assert chump["heads_up"] == {"hands": 5, "bb_per_100": pytest.approx(100 * np.mean(lost)), "ci95": None}
    assert "5 hands" in Client().get("/progress/bots").text


def test_an_entry_outlives_its_table(user, monkeypatch):
    play(user, 1)
    games.abandon(user, Entry.objects.get().table_id)

    entry = Entry.objects.get()
    assert [bot and bot.name for bot in entry.opponents()] == ["chump", "weak", None]
    monkeypatch.setattr(BOTS["weak"], "version", 99)
    assert [bot and bot.name for bot in entry.opponents()] == ["chump", None, None]


def test_a_hand_from_a_save_is_kept_and_only_the_next_one_is_counted(user, client):
    place = games.resume(user, Sitting.start([Player("You"), Player.of_bot("chump")], seed=1), 0)
    place = games.act(user, place.table_id, place.version, Action.fold())
    record_grades(Entry.objects.get(), [mistake("loose_call", 2.0)])

    assert [(hand["counted"], hand["loss_bb"]) for hand in client.get("/api/hands").json()["hands"]] == [(False, 2.0)]
    assert "Not counted" in client.get("/hands").text
    assert (StatTally.objects.count(), BotRecord.objects.count(), statistics(client)["value_lost"]) == (0, 0, None)

    place = games.deal(user, place.table_id, place.version)
    games.leave(user, place.table_id, place.version)
    assert (Entry.objects.count(), statistics(client)["total"]["hands"], BotRecord.objects.get().hands) == (2, 1, 1)


def test_importing_twice_or_importing_an_export_adds_nothing(user, client):
    play(user, 2)
    assert keep_imported(user, [imported(), imported("AdKd"), imported(), imported("AcKc", hero=None)]) == (3, 1)
    assert keep_imported(user, [imported()]) == (0, 1)

    assert keep_imported(user, History(exported(client))) == (0, 5)
    assert keep_imported(create_guest(), History(exported(client))) == (5, 0)
    assert statistics(client, "?game=nlhe")["total"]["hands"] == 2  # the watched hand is nobody's


def test_imported_winnings_are_after_rake_and_as_the_site_paid(user, client):
    raked = imported(line="raise 30, fold, call, check, bet 50, fold", rake=3)
    keep_imported(user, [raked, imported()._replace(recorded_stacks=[995, 990, 1012])])

    assert [hand["won_bb"] for hand in client.get("/api/hands?order=wins").json()["hands"]] == [3.2, 1.2]


@pytest.mark.parametrize(
    ("query", "holes"),
    [
        ("q=QQ%2B", ["AdAc"]),
        ("q=aks, 76s", ["AsKs"]),
        ("q=a♠", ["AsKs"]),
        ("q=Qh 6d", ["6d6c"]),
        ("q=SLOWPLAY", ["AdAc"]),
        ("q=überbet", ["AdAc"]),
        ("q=UBERBET", ["AdAc"]),
        ("q=strasse", ["AdAc"]),
        ("q=slowplay  bad", ["AdAc"]),
        ("q=ann bad", ["AdAc"]),
        ("q=slowplay good", []),
        ("q=100%25", ["6d6c"]),
        ("q=%25_", []),
        ("q=random", []),
        ("show=lost", ["AdAc"]),
        ("show=showdown", ["6d6c"]),
        ("show=noted", ["AdAc"]),
        ("order=losses", ["AdAc", "AsKs", "6d6c"]),
        ("order=cost&leak=loose_call", ["AsKs"]),
        (f"opponent={Rival.of(TRICKY).key}", ["6d6c"]),
        ("source=practice", []),
        ("position=SB", []),
    ],
)
def test_search_and_filters(user, client, query, holes):
    shown = imported("6c6d", "raise 30, fold, call" + ", check" * 6, names=("Ann", TRICKY, "Me"))
    keep_imported(user, [imported(), imported("AcAd", "call, raise 50, fold, fold"), shown])
    notes.note_hand(Entry.objects.get(start="AA"), "A bad slowplay, then an Überbet into a Straße")
    record_grades(Entry.objects.get(start="AKs"), [mistake("loose_call", 1)])

    assert [entry.hole for entry in client.get(f"/hands?{query}").context["rows"]] == holes


def test_names_and_notes_stay_text_and_letter_case_tells_people_apart(user, client):
    keep_imported(user, [imported(), imported(names=(TRICKY, "nul\0", "Me"))])
    entry, key = Entry.objects.latest("id"), Rival.of(TRICKY).key
    client.post(f"/hands/{entry.pk}/note", {"note": f"{TRICKY}\r\n[2]\n'''"})
    client.post(f"/opponents/{key}", {"note": TRICKY})

    for page in ["/hands", f"/hands/{entry.pk}", "/opponents", "/opponents?q=ONERROR", f"/opponents/{key}"]:
        assert "&lt;img src=x" in (text := client.get(page).text)
        assert "<img src=x" not in text
    assert {row[0].name for row in client.get("/opponents").context["rows"]} == {"Ann", "ann", TRICKY, "nul"}
    assert tomllib.loads(exported(client))["1"]["_note"] == f"{TRICKY}\n[2]\n'''"
    assert keep_imported(create_guest(), History(exported(client))) == (2, 0)


def test_opponents_are_found_by_words_apart_in_any_case_and_by_the_name_on_the_page(user, client):
    play(user, 1, ("aggressive-loose", "weak"))
    keep_imported(user, [imported(names=("Émile", "Bob", "Me"))])
    notes.note_rival(user, Rival.of("Bob"), "Überbets every river")

    for words, title in [("émile", "Émile"), ("river überbet", "Bob"), ("loose raiser", "Loose raiser")]:
        assert [row[0].title for row in client.get("/opponents", {"q": words}).context["rows"]] == [title]


def test_a_bot_in_three_seats_was_met_once_a_hand(user, client):
    play(user, 2, ("chump", "chump", "chump"))
    table, page = Entry.objects.first().table_id, f"/opponents/{Rival.of('', 'chump').key}"

    def counts():
        ((_, together, figures, _),) = client.get(page).context["games"]
        at_table = [chair["hands"] for chair in client.get(f"/tables/{table}/statistics").json()["chairs"]]
        return client.get("/opponents").context["rows"][0][2], together, at_table, figures[0].chances

    assert counts() == (2, 2, [2, 2, 2, 2], 6)
    StatTally.objects.filter(topic="rival").update(hands=6)  # as 0.1.0 counted
    then = MigrationLoader(None).project_state(("notepad", "0003_packing")).apps
    import_module("sidepot.web.study.notepad.migrations.0004_hands_together").count_hands_not_seats(then, None)
    assert counts() == (2, 2, [2, 2, 2, 2], 6)


def test_a_note_edited_in_two_tabs_keeps_both_texts_and_warns(user, client):
    keep_imported(user, [imported()])
    hand, rival = f"/hands/{Entry.objects.get().pk}/note", f"/opponents/{Rival.of('Ann').key}"
    edits = [("", "Odd.\r\nSlow"), ("Odd.\r\nSlow", "Odd.\r\nA long thought"), ("Odd.\r\nSlow", "Odd.\r\nShort")]

    on_hand = [client.post(hand, {"was": was, "note": text}).json()["warning"] for was, text in edits]
    on_rival = [client.post(rival, {"was": was, "note": text}, follow=True).text for was, text in edits]

    assert Entry.objects.get().note == RivalNote.objects.get().text == "Odd.\nA long thought\nShort"
    assert on_hand == ["", "", notes.CLASH]
    assert [notes.CLASH in page for page in on_rival] == [False, False, True]


def test_a_save_that_is_sent_again_is_no_clash_and_joined_notes_can_be_edited_down(user):
    keep_imported(user, [imported()])
    entry, first, second = Entry.objects.get(), "a" * 2000, "b" * 2000

    assert [notes.note_hand(entry, text, was="").clashed for text in ("a", "a", first, second)] == [False] * 3 + [True]
    assert notes.note_hand(entry, entry.note[:-1], was=entry.note) == (f"{first}\n{second[:-1]}", False)


def test_bad_input_is_refused_in_words_and_loses_no_note(user, client):
    keep_imported(user, [imported()])
    notes.note_hand(entry := Entry.objects.get(), "mine")

    for path in ["/hands?game=bridge", "/hands?q=%00", "/hands/export?table=7", "/progress?source=x"]:
        assert 'role="alert"' in (answer := client.get(path)).text
        assert answer.status_code == 422
    for path in ["/api/hands?order=x", "/api/hands?limit=0", "/api/hands/export?show=x", "/api/statistics?game=x"]:
        assert client.get(path).status_code == 422
    for text in ["x" * 2001, "\0"]:
        assert "2,000 characters" in client.post(f"/hands/{entry.pk}/note", {"note": text}).json()["detail"]
    assert [client.get(path).status_code for path in ["/hands?page=x", f"/hands/{10**30}"]] == [200, 404]
    assert Entry.objects.get().note == "mine"


def test_nobody_else_reaches_a_hand(user, program):
    play(user, 1)
    entry, other = Entry.objects.get(), signed_in(create_guest())

    for path in [f"/hands/{entry.pk}", f"/hands/{entry.pk}/export", f"/tables/{entry.table_id}/statistics"]:
        assert other.get(path).status_code == 404
    assert other.post(f"/hands/{entry.pk}/note", {"note": "x"}).status_code == 404
    assert program.client.get(f"/api/hands/{entry.pk}").json() == {"detail": "you have no such hand"}
    assert program.client.get(f"/api/hands?table={entry.table_id}").json() == {"count": 0, "hands": []}
    assert "No hands yet" in Client().get("/hands").text


def test_the_three_biggest_leaks_are_by_value_and_grading_again_replaces(user, client):
    keep_imported(user, [imported(), imported("AdKd"), imported("AcKc")])
    first, second, _ = Entry.objects.order_by("id")
    assert first.decisions() is None
    record_grades(first, [mistake("bad_draw", 50)])
    decisions = [mistake("too_small", 1), mistake("too_small", 1), mistake("overplay", 5), mistake("loose_call", 0.5)]
    record_grades(first, decisions)
    record_grades(second, [mistake("tight_fold", 3), mistake("", 0.5)])

    answer = statistics(client)
    leaks = [(leak["key"], leak["times"], leak["loss_bb"]) for leak in answer["leaks"]]
    assert leaks == [("overplay", 1, 5), ("tight_fold", 1, 3), ("too_small", 2, 2)]
    assert answer["value_lost"] == {"hands": 2, "bb_per_100": 550, "ci95": None}
    assert Entry.objects.get(pk=first.pk).decisions() == decisions
    assert "Betting too eagerly" in client.get("/progress").text


def test_lists_never_read_the_bots_memories(user, client):
    play(user, 1)
    with CaptureQueriesContext(connection) as queries:
        for path in ["/hands", "/api/hands", "/progress", "/opponents"]:
            client.get(path)

    assert any("notepad_entry" in query["sql"] for query in queries)
    assert not any("notepad_lineup" in query["sql"] for query in queries)


def test_a_guests_notepad_joins_the_account_is_exported_and_goes_with_it(user, client):
    member, ann = User.objects.create(username="ada"), Rival.of("Ann")
    play(user, 2)
    keep_imported(member, History(exported(client)))
    play(member, 1)
    for owner, note in [(member, "one"), (user, "two")]:
        keep_imported(owner, [imported()])
        record_grades(entry := owner.entries.get(game="nlhe"), [mistake("overplay", 2)])
        notes.note_hand(entry, note)
        notes.note_rival(owner, ann, note)

    belongings.adopt(user, member)

    limit, no_limit = (statistics(signed_in(member), f"?game={game}") for game in ("lhe", "nlhe"))
    assert (limit["total"]["hands"], limit["against"][0]["overall"]["hands"]) == (3, 3)
    assert (no_limit["total"]["hands"], no_limit["leaks"][0]["times"]) == (1, 1)
    data = json.loads(signed_in(member).get("/account/export").getvalue())["notepad"]
    assert [(hand["note"], hand["decisions"][0]["why"]) for hand in data["hands"] if hand["note"]] == [
        ("one\ntwo", "Because.")
    ]
    assert (len(data["hands"]), data["notes_on_opponents"][0]["text"]) == (4, "one\ntwo")
    belongings.erase(member)
    assert not any(model.objects.exists() for model in apps.get_app_config("notepad").get_models())


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_player_sees_statistics_at_the_seats_then_replays_the_hand_and_notes_it(tab, sit):
    sit(Sitting.start([Player("You"), Player.of_bot("chump")], seed=1))
    tab.click("#fold")
    tab.click("#next")
    tab.get_by_label("Settings and help").click()
    tab.locator("#seat-statistics").get_by_label("On").check()
    expect(tab.locator(".mine .habits")).to_have_attribute("title", re.compile("1 hand: VPIP 0, PFR 0"))

    tab.get_by_text("This game’s hands").click()
    tab.click(".kept a")
    expect(tab.locator(".mine .hole [data-card]")).to_have_count(2)
    tab.keyboard.press("ArrowRight")
    expect(tab.locator("#said")).to_have_text("You fold")
    tab.fill("#note", "Too tight")
    tab.locator("#note").blur()
    expect(tab.locator("#saved")).to_have_text("Saved")
    tab.goto(f"{tab.url}?at=3")
    expect(tab.locator("#said")).to_contain_text("wins the pot")
    expect(tab.locator("#note")).to_have_value("Too tight")
    tab.goto("/progress")  # the content policy must allow all of its chart
    expect(tab.locator("#winnings .series path")).to_have_count(2)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_the_second_of_two_tabs_is_warned_and_shown_both_texts(tab, sit):
    sit(Sitting.start([Player("You"), Player.of_bot("chump")], seed=1))
    keep_imported(StoredChair.objects.get().user, [imported()])
    other = tab.context.new_page()
    for page in (tab, other):
        page.goto(f"/hands/{Entry.objects.get().pk}")

    for page, text in [(tab, "A long"), (tab, "A longer thought"), (other, "Short")]:
        page.fill("#note", text)
        page.locator("#note").blur()
        expect(page.locator("#saved")).to_have_text("Saved")

    expect(other.locator("#note")).to_have_value("A longer thought\nShort")
    expect(other.locator("#jotting [role=alert]")).to_have_text(notes.CLASH)
    expect(tab.locator("#jotting [role=alert]")).to_be_hidden()
