"""The same request from several threads at once, each with its own connection to the database."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from sidepot.rules import Action
from sidepot.web.people.accounts.models import User
from sidepot.web.play.bankroll.models import Movement
from sidepot.web.play.table.models import StoredHand, StoredTable
from tests.web.ranked_kit import assert_books_balance, balances, browser, finish, player, seed_deals, sit, tally

THREADS = 6


@pytest.fixture(autouse=True)
def _same_cards_and_sound_books(transactional_db, monkeypatch):
    seed_deals(monkeypatch, 1)
    yield
    assert_books_balance()


def at_once(user, *requests):
    """The status of each. An error in any thread fails the test."""
    clients, gate = [browser(user) for _ in range(THREADS)], Barrier(THREADS)

    def send(number):
        try:
            connection.ensure_connection()
            gate.wait(30)
            return requests[number % len(requests)](clients[number]).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(send, range(THREADS)))


def post(path, **form):
    return lambda client: client.post(path, form)


def test_a_bankroll_is_opened_once():
    user = User.objects.create(username="ada")
    assert at_once(user, lambda client: client.get("/ranked")) == [200] * THREADS
    assert balances(user) == (10_000, 0, 0)


def test_a_refill_is_claimed_once():
    user = player(chips=100)
    at_once(user, post("/ranked/refill"))
    assert balances(user) == (5000, 0, 0)
    assert Movement.objects.filter(reason="refill", target="chips").count() == 1


@pytest.mark.parametrize("points", [50, 500])
def test_points_are_spent_once(points):
    user = player(points=points)
    at_once(user, post("/shop/buy", pack="handful", points=points))
    assert balances(user) == (10_500, 0, points - 50)


@pytest.mark.parametrize("chips", [1000, 10_000])
def test_chips_buy_one_ranked_game(chips):
    user = player(chips=chips)
    at_once(user, post("/ranked/buy-in", lineup="kitchen"))
    assert StoredTable.objects.count() == 1
    assert balances(user) == (chips - 1000, 1000, 0)
    assert tally(user).hands == 1


@pytest.mark.parametrize("hand_over", [False, True])
def test_a_game_is_cashed_out_once(hand_over):
    user = player()
    place = finish(user, sit(user), Action.fold()) if hand_over else sit(user)
    at_once(user, post(f"/ranked/{place.table_id}/cash-out", version=place.version))
    assert balances(user) == (9990, 0, 1)
    assert Movement.objects.filter(reason="cash_out").count() == 1


def test_folding_while_cashing_out_settles_the_hand_once():
    user = player()
    place = sit(user)
    fold = {"version": place.version, "action": "fold"}
    at_once(
        user,
        lambda client: client.post(f"/api/tables/{place.table_id}/actions", fold, content_type="application/json"),
        post(f"/ranked/{place.table_id}/cash-out", version=place.version),
    )
    assert balances(user) in [(9990, 0, 1), (9000, 990, 1)]
    assert (StoredHand.objects.count(), tally(user).hands, tally(user).net) == (1, 1, -10)
