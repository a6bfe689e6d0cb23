"""Buying in, cashing out, refills, the shop and the ledger."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from sidepot.cards.card import write_cards
from sidepot.errors import IllegalError
from sidepot.play import scene
from sidepot.rules import Action
from sidepot.web.people.accounts.guests import create_guest, issue_token
from sidepot.web.play.bankroll import cashier, ranked, tallies
from sidepot.web.play.bankroll import export as bankroll_export
from sidepot.web.play.bankroll.lineups import LINEUPS
from sidepot.web.play.bankroll.models import Bankroll, Movement, RankedTally
from sidepot.web.play.table import export as table_export
from sidepot.web.play.table import games
from sidepot.web.play.table.models import StoredHand, StoredTable
from tests.web.ranked_kit import assert_books_balance, balances, browser, finish, player, seed_deals, sit, tally


@pytest.fixture(autouse=True)
def _same_cards_and_sound_books(db, monkeypatch):
    seed_deals(monkeypatch, 1)
    yield
    assert_books_balance()


def go_broke(user, place):
    while not place.closed:
        if place.sitting.hand_over:
            place = games.deal(user, place.table_id, place.version)
        else:
            place = games.act(user, place.table_id, place.version, place.sitting.view(0).raise_near(10**9))


@pytest.mark.parametrize(
    ("lineup", "cost"), [("kitchen", 1000), ("club", 2000), ("back-room", 5000), ("high-table", 10_000)]
)
def test_a_new_bankroll_affords_every_table(lineup, cost):
    user = player()
    place = sit(user, lineup)
    assert balances(user)[0] == 10_000 - cost
    assert place.ranked
    assert place.sitting.table.stacks == (cost,) * 6


def test_a_second_game_and_a_buy_in_beyond_the_bankroll_are_refused_in_words():
    user = player(chips=1500)
    buy_in = lambda key: browser(user).post("/ranked/buy-in", {"lineup": key}, follow=True).text  # noqa: E731
    assert "The buy-in is 2,000 chips, and you have 1,500." in buy_in("club")
    assert "There is no line-up &quot;&lt;b&gt;&quot;" in buy_in("<b>")
    sit(user)
    assert "You already have a ranked game" in buy_in("kitchen")
    assert StoredTable.objects.count() == 1


def test_a_guest_sees_the_tables_but_has_no_bankroll():
    guest = browser(create_guest())
    assert "10,000 play chips are waiting" in guest.get("/ranked").text
    assert guest.post("/ranked/buy-in", {"lineup": "kitchen"}).status_code == 302
    assert not Bankroll.objects.exists()
    assert not StoredTable.objects.exists()


def test_the_bankroll_points_and_sums_agree_with_the_stored_hands():
    user = player()
    place = finish(user, sit(user, "club"))
    for _ in range(7):
        place = finish(user, games.deal(user, place.table_id, place.version), Action.fold())
    ranked.cash_out(user, place.table_id)
    states = [hand.sitting().hand.state for hand in StoredHand.objects.all()]
    results = [s.stacks[seat] - s.setup.stacks[seat] for s in states for seat in [s.setup.players.index("You")]]
    assert len(results) == 8
    assert balances(user) == (10_000 + sum(results), 0, 16)
    sums = (8, sum(results), sum(5 * chips for chips in results), sum((5 * chips) ** 2 for chips in results))
    assert list(RankedTally.objects.values_list("hands", "net", "total", "squares")) == [sums] * 4


def test_an_unfinished_hand_counts_as_lost_and_leaving_it_asks_and_then_costs_the_blind():
    user = player()
    client, place = browser(user), sit(user)
    assert (tally(user).hands, tally(user).net) == (1, -10)
    url = f"/ranked/{place.table_id}/cash-out"
    assert "Give up this hand?" in client.post(url, follow=True).text
    assert "Give up this hand?" in client.post(url, {"version": place.version + 1}, follow=True).text
    assert balances(user) == (9000, 1000, 0)
    assert "You cashed out 990 chips." in client.post(url, {"version": place.version}, follow=True).text
    assert balances(user) == (9990, 0, 1)
    assert (tally(user).hands, tally(user).net, tally(user).squares) == (1, -10, 100**2)


def test_a_game_that_was_cashed_out_can_neither_go_on_nor_pay_again():
    user = player()
    place = sit(user)
    ranked.cash_out(user, place.table_id, place.version)
    with pytest.raises(IllegalError, match="cashed out"):
        games.deal(user, place.table_id, place.version + 1)
    with pytest.raises(IllegalError, match="already over"):
        ranked.cash_out(user, place.table_id)
    assert games.unfinished(user, 5) == []


def test_leaving_after_every_hand_still_goes_through_every_position():
    user, positions = player(), []
    for _ in range(7):
        place = sit(user)
        positions.append(scene(place.sitting, 0).chairs[0].position)
        ranked.cash_out(user, place.table_id, place.version)
    assert positions == ["BB", "SB", "BTN", "CO", "HJ", "UTG", "BB"]
    assert balances(user)[0] == 10_000 - 10 - 5 - 10


def test_going_broke_ends_the_game_and_frees_the_seat():
    user = player()
    place = sit(user)
    go_broke(user, place)
    assert balances(user)[:2] == (9000, 0)
    assert tally(user).net == -1000
    assert sit(user).table_id != place.table_id


def test_an_action_is_not_stored_unless_its_result_is(monkeypatch):
    user = player()
    place = sit(user)
    monkeypatch.setattr(ranked, "move", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        finish(user, place, Action.fold())
    assert games.look(user, place.table_id).version == place.version
    assert not StoredHand.objects.exists()


def test_a_ranked_game_is_closed_to_tokens_to_other_players_and_to_being_thrown_away(client):
    user = player()
    place = sit(user)
    token = {"Authorization": f"Bearer {issue_token(user)}"}
    assert client.get(f"/api/tables/{place.table_id}", headers=token).status_code == 403
    other = browser(player("bob"))
    assert other.post(f"/ranked/{place.table_id}/cash-out", {"version": place.version}).status_code == 404
    assert "Kitchen table" not in other.get("/ranked/ledger").text
    assert "Kitchen table" in browser(user).get("/ranked/ledger?page=nonsense").text
    with pytest.raises(IllegalError, match="cash out instead"):
        games.abandon(user, place.table_id)


def test_a_practice_game_pays_nothing():
    user = player()
    place = finish(user, games.open_table(user, "nlhe", ["chump"]))
    with pytest.raises(IllegalError, match="practice"):
        ranked.cash_out(user, place.table_id)
    assert balances(user) == (10_000, 0, 0)
    assert not RankedTally.objects.exists()


def test_a_low_bankroll_refills_to_the_cap_once_in_four_hours(monkeypatch):
    start = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: start)
    user = player(chips=1999)
    assert cashier.refill(user) == 3001
    go_broke(user, sit(user, "back-room"))
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(hours=2, minutes=30))
    assert ">1:30:00<" in browser(user).get("/ranked").text
    with pytest.raises(IllegalError, match="in 1 h 30 min"):
        cashier.refill(user)
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(hours=4))
    cashier.refill(user)
    assert sum(balances(user)[:2]) == 5000


def test_chips_at_the_table_and_in_the_pot_earn_no_refill():
    user = player(chips=2000)
    sit(user, "club")
    assert Bankroll.objects.get().in_pot == 20
    with pytest.raises(IllegalError, match="you have 2,000 in all"):
        cashier.refill(user)


def test_the_shop_takes_points_for_chips_and_neither_it_nor_a_refill_is_a_winning():
    user = player(chips=0, points=249)
    buy = lambda **form: browser(user).post("/shop/buy", form, follow=True).text  # noqa: E731
    cashier.refill(user)
    assert "You bought 2,500 chips for 200 points." in buy(pack="stack", points=249)
    assert "That costs 50 points, and you have 49." in buy(pack="handful", points=49)
    assert "The shop has no" in buy(pack="", points="x")
    assert balances(user) == (7500, 0, 49)
    assert not RankedTally.objects.exists()


def test_deleting_an_account_in_mid_hand_leaves_only_nameless_rows_that_balance():
    user, other = player(points=7), player("bob")
    sit(user)
    sit(other)
    rows = Movement.objects.filter(user=user).count()
    user.delete()
    assert Movement.objects.filter(user=None).count() == rows + 3
    assert [table.chairs.get().user for table in StoredTable.objects.all()] == [other]
    assert {row.user for row in RankedTally.objects.all()} == {other}


def test_a_host_who_deletes_a_table_cashes_its_player_out():
    user = player()
    sit(user)
    StoredTable.objects.all().delete()
    assert balances(user) == (9990, 0, 0)
    assert tallies.hands_dealt(user.pk, LINEUPS["kitchen"]) == 1


def test_an_export_has_the_ledger_and_own_cards_but_no_hidden_ones():
    user = player()
    place = finish(user, sit(user), Action.fold())
    games.deal(user, place.table_id, place.version)
    text, hand = json.dumps(table_export.export(user), default=list), place.sitting.hand
    own = place.sitting.view(0)
    hidden = [cards for seat, cards in enumerate(hand.holes) if seat != own.seat and not hand.state.shown[seat]]
    assert write_cards(own.hole) in text
    assert hidden
    assert not any(write_cards(cards) in text for cards in hidden)
    assert "deck" not in text
    rows = json.loads(json.dumps(bankroll_export.export(user), default=list))["ledger"]
    assert [(row["reason"], row["amount"]) for row in rows[:3]] == [("welcome", 10_000), ("buy_in", 1000), ("hand", 10)]


def test_a_guest_who_signs_in_brings_their_games():
    guest, user = create_guest(), player()
    place = games.open_table(guest, "nlhe", ["chump"])
    table_export.adopt(guest, user)
    guest.delete()
    assert games.look(user, place.table_id).version == place.version
