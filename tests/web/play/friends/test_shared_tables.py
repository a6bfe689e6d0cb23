import json
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from sidepot.web.people.accounts import belongings
from sidepot.web.people.accounts.guests import owner_of
from sidepot.web.play.friends import invites, tables
from sidepot.web.play.friends.models import Membership, SharedTable
from sidepot.web.study.notepad.models import Entry
from tests.play.live.random_play import cards_in
from tests.web.play.friends.kit import Party, skip_to_what_is_due, stored
from tests.web.ranked_kit import player

pytestmark = pytest.mark.django_db

FORM = {"name": "Ann", "game": "nlhe", "seats": 6, "bots": 2, "big_blind": 100, "clock": 30}


@pytest.fixture
def party(new_program):
    return Party(new_program)


def browser_of(program):
    client = Client()
    client.force_login(owner_of(program.token))
    return client


def test_the_home_page_leads_back_to_a_seat_until_it_is_left_or_the_table_is_a_day_old(party):
    def leads_back(name):
        return f'href="/tables/{party.id}"' in browser_of(party[name]).get("/").text

    party.do("Bob", "leave")
    assert [leads_back(name) for name in ("Ann", "Bob")] == [True, False]

    SharedTable.objects.update(created=timezone.now() - timedelta(hours=25))
    assert not leads_back("Ann")


def test_no_hand_is_dealt_until_the_host_asks_and_then_only_the_player_to_act_has_choices(party):
    assert (party.look("Ann")["hand"], party.look("Bob")["invite"]) == (0, None)
    assert party["Bob"].deal(party.look("Bob")).status_code == 403

    party.start()
    tables_seen = [party.look(name) for name in ("Ann", "Bob", "Cy")]
    assert [table["legal"] is not None for table in tables_seen] == [True, False, False]
    for seat, table in enumerate(tables_seen):
        assert [at for at, one in enumerate(table["seats"]) if one["cards"]] == [seat] == [table["seat"]]


def test_an_action_that_is_sent_twice_is_taken_once(party):
    table = party.start().look("Ann")
    party.do("Bob", "say", text="well?")

    assert [party["Ann"].act(table, "call").status_code for _ in range(2)] == [200, 409]


def test_a_write_that_another_overtakes_is_worked_out_again(party, monkeypatch):
    table, real = party.start().look("Ann"), tables._store

    def overtaken(*arguments, **more):
        monkeypatch.setattr(tables, "_store", real)
        party.do("Cy", "sit_out")
        return real(*arguments, **more)

    monkeypatch.setattr(tables, "_store", overtaken)
    after = party["Ann"].act(table, "call").json()
    assert (after["seats"][0]["bet"], after["members"][2]["status"]) == (100, "sitting_out")


def test_a_bot_thinks_in_nobodys_request_and_chat_meanwhile_does_not_make_it_think_again(new_program, monkeypatch):
    party, thoughts, real = Party(new_program, "Ann", bots=["chump"]).start(), [], tables.house.choose

    def slowly(*arguments):
        thoughts.append(party.do("Ann", "say", text="come on").status_code)
        return real(*arguments)

    monkeypatch.setattr(tables.house, "choose", slowly)
    party.play("call")
    assert thoughts == []

    skip_to_what_is_due()
    assert (thoughts, len(stored().deal.moves)) == ([200], 2)


def test_a_deserted_table_times_everyone_out_and_then_needs_no_clock(party):
    party.start()
    for _ in range(40):
        if SharedTable.objects.get().due_at is not None:
            skip_to_what_is_due()

    assert SharedTable.objects.get().due_at is None
    assert [member["status"] for member in party.look("Ann")["members"]].count("sitting_out") >= 2


def test_a_full_table_can_only_be_watched(new_program):
    party = Party(new_program, "Ann Bob", open_seats=1)

    assert party.join("Cy").json() == {"detail": "every seat is taken"}
    assert party.join("Di", watch=True).json()["seat"] is None


def test_a_spectators_table_is_as_openapi_describes_it(party, client):
    party.join("Di", watch=True)
    document = client.get("/api/openapi.json").json()
    answer = document["paths"]["/api/tables/{table_id}"]["get"]["responses"]["200"]["content"]["application/json"]

    assert party.look("Di")["seat"] is None
    assert {"$ref": "#/components/schemas/SharedTableSchema"} in answer["schema"]["anyOf"]
    assert {"type": "null"} in document["components"]["schemas"]["SharedTableSchema"]["properties"]["seat"]["anyOf"]


def test_joining_twice_takes_one_seat(party):
    again = party["Bob"].post(f"invites/{party.invite}", name="Bobby").json()

    assert (again["seat"], len(again["members"])) == (1, 3)


def test_a_link_can_be_withdrawn_or_replaced(party):
    assert party.do("Bob", "invite", on=False).status_code == 403
    assert party.do("Ann", "invite", on=False).json()["invite"] is None
    assert party.join("Di").status_code == 404

    old, party.invite = party.invite, party.do("Ann", "invite", on=True).json()["invite"]
    assert old != party.invite
    assert party.join("Di").status_code == 200


def test_after_thirty_wrong_codes_an_address_is_told_nothing_even_of_a_right_one(party, settings):
    settings.LIMITS = 1
    guesser = party.new_program()
    guesser.client.defaults["REMOTE_ADDR"] = "127.0.23.1"
    answers = [guesser.post(f"invites/wrong{n}", name="X").status_code for n in range(32)]

    assert answers[:30] == [404] * 30
    assert answers[-1] == guesser.post(f"invites/{party.invite}", name="X").status_code == 429
    assert Client(REMOTE_ADDR="127.0.23.1").get(f"/join/{party.invite}").status_code == 429


def test_chat_takes_twenty_lines_at_once(party, settings):
    settings.LIMITS = 1
    answers = [party.do("Bob", "say", text=str(n)).status_code for n in range(30)]

    assert (answers[:20], 429 in answers[20:]) == ([200] * 20, True)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"open_seats": 9, "bots": ["tight"]}, "seats 10"),
        ({"clock": 30}, '"open_seats" too'),
        ({"open_seats": 1, "name": " \n"}, "1 to 20 characters"),
        ({"open_seats": 1, "bots": ["mirror"]}, "doesn't play nlhe"),
    ],
)
def test_a_table_that_cannot_be_is_refused_in_words(program, body, words):
    assert words in program.post("tables", **body).json()["detail"]
    assert not SharedTable.objects.exists()


@pytest.mark.parametrize(
    "command",
    [
        {"do": "fly"},
        {"do": "sit_out", "onn": False},
        {"do": "top_up", "to": -1},
        {"do": "change", "big_blind": 10**30},
        {"do": "remove", "member": -1},
        {"do": "seat_bot", "bot": "tight", "seat": 99},
        {"do": "say", "text": "\x00"},
    ],
)
def test_a_command_that_makes_no_sense_changes_nothing(party, command):
    before = stored()

    assert party.do("Ann", **command).status_code == 422
    assert stored() == before


def test_a_stranger_and_a_person_who_was_removed_get_nothing(party):
    party.start().do("Ann", "remove", member=1)
    stranger = party.new_program()

    for program, status in (party["Bob"], 403), (stranger, 404):
        for path in "/api/tables/{}", "/api/tables/{}/sheet", "/api/tables/{}/meter":
            assert program.client.get(path.format(party.id)).status_code == status
        for path in "/tables/{}", "/tables/{}/sheet", "/tables/{}/invitation", "/tables/{}/statistics":
            assert browser_of(program).get(path.format(party.id)).status_code == status
        assert program.post(f"tables/{party.id}/commands", do="sit").status_code == status
    assert party["Bob"].post(f"invites/{party.invite}", name="Rob").status_code == 403


def test_the_coach_is_silent_in_a_hand_that_another_person_is_in(party):
    party.start()

    for question in "hint", "meter":
        answer = party["Ann"].client.get(f"/api/tables/{party.id}/{question}")
        assert (answer.status_code, "coach is silent" in answer.json()["detail"]) == (403, True)
    assert browser_of(party["Ann"]).post(f"/tables/{party.id}/solve").status_code == 403


@pytest.mark.slow
@pytest.mark.parametrize(("names", "game"), [("Ann Bob", {"study": True}), ("Ann", {"bots": ["chump"]})])
def test_the_coach_speaks_at_a_study_table_and_among_bots(new_program, names, game):
    party = Party(new_program, names, **game).start()
    version = party.look("Ann")["version"]
    party.do("Ann", "say", text="hm")

    assert 0 < party["Ann"].client.get(f"/api/tables/{party.id}/meter?version={version}").json()["chance"] < 1


def test_a_table_with_other_people_cannot_be_saved(party):
    answer = browser_of(party.start()["Ann"]).post(f"/tables/{party.id}/save", {"name": "the deck"})

    assert answer.status_code == 422


def test_each_person_keeps_the_hand_as_their_seat_saw_it_and_the_sheet_balances(party):
    party.join("Sam", watch=True)
    party.start().play("fold, fold")
    deal = stored().deal

    assert Entry.objects.count() == 3
    for name in "Ann", "Bob", "Cy":
        entry = Entry.objects.get(user=owner_of(party[name].token))
        known = [hole for hole in entry.hand().holes if "?" not in str(hole[0])]
        assert known == [deal.hand.holes[deal.hand.state.setup.players.index(name)]]
    rows = party["Sam"].client.get(f"/api/tables/{party.id}/sheet").json()["rows"]
    assert [(row["name"], row["brought"], row["won"]) for row in rows] == [
        ("Cy", 10_000, 50),
        ("Ann", 10_000, 0),
        ("Bob", 10_000, -50),
    ]


@pytest.mark.slow
def test_the_coach_grades_every_ten_hands_unasked_and_the_rest_for_the_review_of_the_evening(new_program, run_jobs):
    party = Party(new_program, "Ann Bob").start()
    for _ in range(10):
        party.play("fold")
        skip_to_what_is_due()
    run_jobs()
    assert Entry.objects.filter(loss_bb__isnull=False).count() == 20

    party.play("fold")
    review = f"/tables/{party.id}/review"
    assert browser_of(party["Ann"]).get(review).context["review"].waiting == 1
    run_jobs()
    assert browser_of(party["Ann"]).get(review).context["graded_hands"] == 11


def test_cards_that_are_shown_after_a_hand_reach_each_notepad_and_the_hand_is_kept_once(party):
    party.start().play("fold, fold")
    hand = stored().deal.hand
    holes = dict(zip(hand.state.setup.players, hand.holes, strict=True))

    assert [party.do(name, "show", hand=1).status_code for name in ("Cy", "Ann")] == [200, 200]  # Cy won, Ann folded
    for name in holes:
        entry = Entry.objects.get(user=owner_of(party[name].token))
        known = {hole for hole in entry.hand().holes if "?" not in str(hole[0])}
        assert known == {holes[name], holes["Cy"], holes["Ann"]}
        assert dict(zip(holes, entry.as_played().results, strict=True)) == {"Ann": 0, "Bob": -50, "Cy": 50}


def test_a_person_has_statistics_on_their_friends(party):
    party.start().play("call, fold, fold")
    chairs = browser_of(party["Bob"]).get(f"/tables/{party.id}/statistics").json()["chairs"]

    plays = {chair["name"]: chair["figures"][0]["percent"] for chair in chairs if chair["name"]}
    assert plays == {"Ann": 100, "Bob": 0, "Cy": 0}
    assert [chair["name"] for chair in chairs if chair["own"]] == ["Bob"]


def test_an_export_holds_nobody_elses_cards_or_chat(party):
    party.start().do("Ann", "say", text="ann's words")
    party.do("Bob", "say", text="bob's words")
    deal = party.play("fold, fold") and stored().deal
    text = browser_of(party["Bob"]).get("/account/export").getvalue().decode()

    assert json.loads(text)["friends"]["tables"][0]["chat"] == ["bob's words"]
    holes = [set(map(str, hole)) for hole in deal.hand.holes]
    dealt = re.findall(r"d dh p\d (\S\S)(\S\S)\\", text)
    assert {card for hole in dealt for card in hole} - {"??"} == holes[0]
    assert cards_in(text) <= holes[0]
    assert "ann's words" not in text


def test_deleting_an_account_folds_its_hand_and_damages_nobody_elses(party):
    party.start().do("Bob", "say", text="secret")
    party.play("fold, fold")
    skip_to_what_is_due()
    kept = list(Entry.objects.exclude(user=owner_of(party["Bob"].token)).values_list("id", "phh"))
    assert stored().actor.name == "Bob"

    belongings.erase(owner_of(party["Bob"].token))
    table = party.look("Cy")
    assert list(Entry.objects.values_list("id", "phh").order_by("id")) == sorted(kept)
    assert table["legal"]
    assert "Bob" not in json.dumps(table)
    assert "secret" not in json.dumps(table)
    assert sum(member["stack"] - member["brought"] for member in table["members"]) == 0


def test_the_role_of_host_outlives_the_hosts_account_and_the_table_goes_with_the_last(party):
    belongings.erase(owner_of(party["Ann"].token))
    assert party.look("Bob")["invite"] == party.invite

    for name in "Bob", "Cy":
        belongings.erase(owner_of(party[name].token))
    assert not SharedTable.objects.exists()


def test_a_guest_who_signs_in_keeps_their_seat(party):
    belongings.adopt(owner_of(party["Bob"].token), account := player("bob"))

    assert Membership.objects.get(user=account).member == 1
    assert party.look("Ann")["members"][1]["status"] == "playing"


def test_a_stranger_opens_a_table_and_another_sits_down_by_its_link(client):
    page = client.post("/friends", FORM, follow=True)
    friend = Client().post(f"/join/{page.context['table']['invite'].upper()}", {"name": "Bob"}, follow=True)

    assert [seat["name"] for seat in friend.context["table"]["seats"]] == ["Ann", "Grinder", "Sticky", "Bob", "", ""]


def test_with_guests_off_a_link_works_only_for_those_with_accounts(client, settings):
    settings.GUESTS = False
    client.force_login(player("ann"))
    link = f"/join/{client.post('/friends', FORM, follow=True).context['table']['invite']}"
    friend = Client()

    assert friend.get(link).url.startswith("/sign-in?next=%2Fjoin")
    assert friend.post(link, {"name": "Bob"}).url.startswith("/sign-in")
    friend.force_login(player("bob"))
    assert friend.post(link, {"name": "Bob"}).url.startswith("/tables/")


@pytest.mark.parametrize(
    ("room", "link", "closed"),
    [
        ({"ROOM_URL": "http://127.0.0.1:8000"}, "http://localhost:8000", True),
        ({"ROOM_URL": "http://den:8000", "HOST_NAMES": ["localhost", "any-ip"]}, "http://192.168.1.7:8000", False),
        ({"ROOM_URL": "http://10.0.0.2:8000", "HOST_NAMES": ["localhost", "any-ip"]}, "http://10.0.0.2:8000", False),
        ({"PUBLIC_URL": "https://poker.example.org"}, "https://poker.example.org", False),
    ],
)
def test_the_dialog_gives_an_address_that_phones_can_reach_or_says_how(
    party, settings, monkeypatch, room, link, closed
):
    monkeypatch.setattr(invites, "network_address", lambda: "192.168.1.7")
    for name, value in room.items():
        setattr(settings, name, value)
    dialog = browser_of(party["Ann"]).get(f"/tables/{party.id}/invitation", HTTP_HOST="localhost:8000").text

    assert f'value="{link}/join/{party.invite}"' in dialog
    assert 'class="qr"' in dialog
    assert ("--host 0.0.0.0" in dialog) == closed
    assert not closed or f"http://192.168.1.7:8000/join/{party.invite}" in dialog
