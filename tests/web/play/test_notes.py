"""What opponents learn of a person lasts from game to game, and each hand counts once."""

import json
from dataclasses import replace

import numpy as np
import pytest
from django.db import DatabaseError
from django.test import Client
from playwright.sync_api import expect

from sidepot.bots import BOTS
from sidepot.bots.observer import Observer
from sidepot.errors import InvalidError
from sidepot.play import Player, Sitting
from sidepot.rules import GAMES, Action, Stakes
from sidepot.web.people.accounts import belongings
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.play.bankroll import ranked
from sidepot.web.play.bankroll.lineups import LINEUPS
from sidepot.web.play.notes import notebooks
from sidepot.web.play.notes.models import Notebook
from sidepot.web.play.saves import files, saving
from sidepot.web.play.saves.models import Save
from sidepot.web.play.table import games
from sidepot.web.play.table.models import StoredHand
from sidepot.web.play.table.practice import open_practice
from sidepot.web.study.notepad.models import Entry
from tests.web.ranked_kit import browser, player

pytestmark = pytest.mark.django_db


class Clerk(Observer):
    """Calls, and counts the hands that it has seen each player play."""

    def bet(self, public, holdings):
        return [Action.call()], np.ones((len(holdings), 1))

    def end_hand(self, view):
        for name in view.players:
            self.recall(name, (self.notes_on(name) or 0) + 1)

    @classmethod
    def impressions(cls, notes):
        return {"Hold'em": [f"Has played <{notes}> hands."]}

    @classmethod
    def check_notes(cls, notes):
        if type(notes) is not int:
            raise InvalidError("they are not a count")


@pytest.fixture(autouse=True)
def _seat_the_clerk(monkeypatch):
    monkeypatch.setitem(BOTS, "clerk", Clerk)
    monkeypatch.setitem(LINEUPS, "kitchen", replace(LINEUPS["kitchen"], bots=("clerk",) * 5))


@pytest.fixture
def user():
    return player()


def new_game(user, *bots):
    return games.open_table(user, "nlhe", bots or ["clerk"])


def fold(user, place):
    while not place.sitting.hand_over:
        place = games.act(user, place.table_id, place.version, Action.fold())
    return place


def deal(user, place, bots=None):
    return games.deal(user, place.table_id, place.version, bots)


def counted(user, ranked=False):
    return notebooks.reputation(user, ranked=ranked).get("clerk")


def known(sitting):
    """What each bot at the table has on the person."""
    return [bot.memory and bot.memory["notes"].get("You") for bot in sitting.players[1:]]


def load(user, place):
    saving.save(user, place.table_id, "then", overwrite=True)
    return saving.load(user, Save.objects.get().id)


def test_notes_last_from_game_to_game_and_a_stored_hand_has_them_as_they_were_at_its_deal(user):
    first = fold(user, new_game(user, "clerk", "clerk"))
    assert counted(user) == 1
    games.abandon(user, first.table_id)

    place = open_practice(user, GAMES["lhe"], ["clerk", "clerk"], Stakes(), None, rebuys=True)
    fold(user, deal(user, fold(user, place)))

    kept = Entry.objects.filter(table_id=place.table_id).order_by("number")
    assert [[bot.notes_on("You") for bot in entry.opponents() if bot] for entry in kept] == [[1, 1], [2, 2]]
    assert not any(player.memory for hand in StoredHand.objects.all() for player in hand.sitting().players)
    assert (counted(user), Notebook.objects.get().hands) == (3, 3)
    assert known(new_game(player("grace")).sitting) == [None]


def test_pro_counts_a_hand_once_from_two_seats_and_reads_its_stored_notes_back(user):
    for _ in range(2):
        fold(user, new_game(user, "pro", "pro"))

    [opinion] = notebooks.opinions(user, ranked=False)
    assert (opinion.bot, opinion.hands) == ("pro", 2)
    assert [heading.endswith(", 2 hands") for heading in opinion.impressions] == [True]


def test_a_newcomer_to_the_table_knows_the_person(user):
    fold(user, new_game(user))

    assert known(deal(user, fold(user, new_game(user, "weak")), ["clerk"]).sitting) == [1]


def test_a_hand_that_is_over_as_it_is_dealt_counts(user, monkeypatch):
    monkeypatch.setattr(Clerk, "bet", lambda self, public, holdings: ([Action.fold()], np.ones((1, 1))))
    walk = Sitting.start([Player("You"), Player.of_bot("clerk")], button=1)
    place = games.sit_down(user, walk, 0)
    assert counted(user) == 1

    assert deal(user, fold(user, deal(user, place))).sitting.hand_over
    assert counted(user) == 3


def test_two_tables_add_up_even_when_their_hands_end_together_and_a_second_tab_adds_nothing(user, monkeypatch):
    one, other = new_game(user), new_game(user)
    note_taking = notebooks.NoteTaking

    def overtaken(*arguments, **more):
        monkeypatch.setattr(notebooks, "NoteTaking", note_taking)
        lesson = note_taking(*arguments, **more)
        fold(user, other)
        return lesson

    monkeypatch.setattr(notebooks, "NoteTaking", overtaken)
    fold(user, one)
    with pytest.raises(games.StaleError):
        fold(user, one)

    assert counted(user) == 2


def test_a_hand_and_its_notes_are_stored_together_or_not_at_all(user, monkeypatch):
    def fail(*_, **__):
        raise DatabaseError

    place = new_game(user)
    monkeypatch.setattr(Notebook, "save", fail)
    with pytest.raises(DatabaseError):
        fold(user, place)

    assert (games.look(user, place.table_id).version, StoredHand.objects.count()) == (place.version, 0)


def test_ranked_notes_are_kept_apart_count_a_last_hand_once_and_outlast_a_reset(user):
    practice = fold(user, new_game(user))
    place = ranked.buy_in(user, LINEUPS["kitchen"])
    assert known(place.sitting) == [None] * 5
    ranked.cash_out(user, fold(user, place).table_id)
    place = ranked.buy_in(user, LINEUPS["kitchen"])
    assert known(place.sitting) == [1] * 5
    ranked.cash_out(user, place.table_id, place.version)  # in mid-hand
    assert (counted(user), counted(user, ranked=True)) == (1, 2)

    browser(user).post("/notes/reset")

    assert known(deal(user, practice).sitting) == [None]
    assert (counted(user), counted(user, ranked=True)) == (None, 2)


def test_loading_a_finished_hand_neither_stores_it_again_nor_rolls_the_notes_back(user):
    place = fold(user, new_game(user))
    fold(user, new_game(user))

    loaded = load(user, place)

    assert (StoredHand.objects.count(), counted(user)) == (2, 2)
    assert known(deal(user, loaded).sitting) == [2]


def test_a_hand_played_again_from_a_save_is_not_counted_again(user):
    place = new_game(user)
    loaded = load(user, place)
    fold(user, place)
    loaded = fold(user, loaded)
    assert counted(user) == 1

    fold(user, deal(user, loaded))
    assert counted(user) == 2


def file_with(notes):
    game = Sitting.start([Player("You"), Player.of_bot("clerk")]).to_json()
    game["players"][1]["memory"] = {"format": 1, "notes": {"You": notes}}
    return files.write("theirs", game)


def test_an_upload_plants_nothing_and_damaged_notes_in_one_are_refused(user):
    saving.keep(user, *files.read(file_with(500)))
    place = deal(user, fold(user, saving.load(user, Save.objects.get().id)))
    assert (known(place.sitting), counted(user)) == ([None], None)
    fold(user, place)
    assert counted(user) == 1

    with pytest.raises(InvalidError, match="memory of Clerk is damaged: they are not a count"):
        files.read(file_with("lots"))


def test_notes_that_cannot_be_read_are_started_again(user):
    Notebook.objects.create(user=user, ranked=False, bot="clerk", notes="lots", hands=9)
    Notebook.objects.create(user=user, ranked=False, bot="gone", notes=1, hands=1)
    assert "No notes yet. Seat" in browser(user).get("/notes").text

    fold(user, new_game(user))

    assert [(one.bot, one.hands) for one in notebooks.opinions(user, ranked=False)] == [("clerk", 1)]


def test_notes_follow_a_guest_are_exported_and_go_with_the_account(user):
    guests = create_guest(), create_guest()
    fold(guests[0], deal(guests[0], fold(guests[0], new_game(guests[0]))))
    fold(guests[1], new_game(guests[1]))
    for guest in guests:  # the second time, the account has notes of its own
        belongings.adopt(guest, user)

    exported = json.loads(browser(user).get("/account/export").getvalue())["notes"]
    assert exported == {"notebooks": [{"bot": "clerk", "ranked": False, "hands": 2, "format": 1, "notes": 2}]}
    belongings.erase(user)
    assert not Notebook.objects.exists()


def test_a_program_reads_and_resets_only_its_own_notes(program, user):
    fold(user, new_game(user))
    program.act(program.on_turn(bots=["clerk"]), "fold")
    said = {"bot": "clerk", "title": "Clerk", "hands": 1, "impressions": {"Hold'em": ["Has played <1> hands."]}}

    assert program.client.get("/api/notes").json() == {"practice": [said], "ranked": []}
    assert program.client.delete("/api/notes/ranked").status_code == 404
    assert program.client.delete("/api/notes/practice").json() == {"practice": [], "ranked": []}
    assert Client().get("/api/notes").status_code == 401
    assert counted(user) == 1


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_guest_reads_the_notes_from_the_table_and_resets_them(tab, sit):
    sit(Sitting.start([Player("You"), Player.of_bot("clerk")]))
    tab.click("#fold")
    expect(tab.locator("#next")).to_be_visible()
    tab.get_by_label("Settings and help").click()
    tab.get_by_role("link", name="What they know about you").click()
    expect(tab.locator("#practice")).to_contain_text("Has played <1> hands.")
    tab.get_by_role("button", name="Make them forget").click()
    tab.get_by_role("button", name="Reset the notes").click()

    expect(tab.locator("#practice")).to_contain_text("No notes yet")
    assert not Notebook.objects.exists()
