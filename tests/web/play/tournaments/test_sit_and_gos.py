"""Ranked sit-and-gos. The turbo costs 200, and its winner gets 600."""

import pytest
from django.test import Client

from sidepot.errors import IllegalError
from sidepot.web.people.accounts import belongings
from sidepot.web.people.accounts.guests import create_guest, issue_token
from sidepot.web.play.bankroll import cashier
from sidepot.web.play.bankroll.models import Bankroll, RankedTally
from sidepot.web.play.tournaments import ranked
from sidepot.web.play.tournaments.models import StoredTournament
from sidepot.web.study.notepad.models import Entry, Source
from sidepot.web.study.ranked_guard import CoachOffError, RankedGuard
from tests.web.play.tournaments.kit import Entrants, seed, stored
from tests.web.ranked_kit import assert_books_balance, browser, player, tally

pytestmark = pytest.mark.django_db
seeded = seed()


def buy_in(client, lineup="sng-turbo"):
    return client.post("/ranked/sit-and-gos/buy-in", {"lineup": lineup}, follow=True)


def enter(user):
    buy_in(client := browser(user))
    return Entrants(stored().hosting.id, {"Ann": client})


def play_out(field):
    field.until(lambda: field.look()["table"] is None).do("Ann", "watch", on=False)
    return field.finish().look()["players"][0]["prize"]


def held(user):
    return Bankroll.objects.values_list("chips", "entered").get(user=user)


@pytest.mark.slow
def test_the_buy_in_leaves_the_bankroll_and_the_prize_comes_to_it_and_to_a_board_of_its_own(monkeypatch):
    monkeypatch.setattr(ranked, "TO_RANK", 2)
    ada, prizes = player(), []
    while set(prizes) != {0, 600}:
        field = enter(ada)
        so_far = sum(prizes) - 200 * (len(prizes) + 1)
        assert (held(ada), tally(ada, "sit-and-gos").net) == ((10_000 + so_far, 200), so_far)
        prizes.append(play_out(field))

    won, board = sum(prizes) - 200 * len(prizes), tally(ada, "sit-and-gos")
    assert (held(ada), board.net, board.hands) == ((10_000 + won, 0), won, len(prizes))
    assert board.rate == pytest.approx(100 * won / (200 * len(prizes)))
    assert not RankedTally.objects.filter(lineup="all").exists()
    assert set(Entry.objects.values_list("source", "tournament")) == {(Source.RANKED, True)}
    for measure in "net", "rate":
        assert [row.tally for row in Client().get(f"/ranked/sit-and-gos?by={measure}").context["board"].rows] == [board]
    assert_books_balance()


def test_a_buy_in_needs_an_account_the_chips_and_no_other_sit_and_go():
    poor, ada = browser(player("bob", chips=199)), player()
    assert "The buy-in is 200 chips, and you have 199." in buy_in(poor).text
    assert "There is no sit-and-go" in buy_in(poor, "kitchen").text
    buy_in(browser(create_guest()))
    assert not StoredTournament.objects.exists()

    assert "already in a ranked sit-and-go" in buy_in(enter(ada).clients["Ann"]).text
    assert (held(ada), StoredTournament.objects.count()) == ((9800, 200), 1)


def test_chips_in_a_sit_and_go_earn_no_refill():
    enter(ada := player(chips=2100))

    with pytest.raises(IllegalError, match="you have 2,100 in all"):
        cashier.refill(ada)


def test_it_has_no_coach_no_save_and_no_program():
    field = enter(ada := player())
    table, client = f"/tables/{field.on_turn()['id']}", field.clients["Ann"]
    program = Client(HTTP_AUTHORIZATION=f"Bearer {issue_token(ada)}")
    fold = {"version": field.table()["version"], "action": "fold"}

    refused = [client.get(f"/api{table}/hint"), client.get(f"/api{table}/meter"), program.get(f"/api{table}")]
    refused += [
        program.get(f"/api/tournaments/{field.id}"),
        program.post(f"/api{table}/actions", fold, "application/json"),
    ]
    refused.append(program.post(f"/api{table}/commands", {"do": "show", "hand": 1}, "application/json"))
    assert [answer.status_code for answer in refused] == [403] * 6
    assert client.post(f"{table}/save", {"name": "Again"}).status_code == 422
    with pytest.raises(CoachOffError):
        RankedGuard(ada).keep_all()


def test_the_books_balance_when_an_account_is_deleted_in_a_sit_and_go():
    enter(ada := player()).on_turn()
    belongings.erase(ada)

    assert not StoredTournament.objects.exists()
    assert_books_balance()
