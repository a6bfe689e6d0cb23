"""Who stands where, and how soon another browser sees it."""

import html
import re
import statistics
from datetime import UTC, datetime

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from sidepot.rules import Action
from sidepot.web.play.bankroll import tallies
from sidepot.web.play.bankroll.lineups import LINEUPS
from sidepot.web.play.bankroll.models import RankedTally
from sidepot.web.play.leaderboard import standings as boards
from sidepot.web.play.table import games
from tests.web.ranked_kit import browser, finish, player, seed_deals, sit, tally


def record(name, results, lineup="high-table", week=None):
    """All but the last result go straight into the sums, which is quicker. They are in chips."""
    user, table, week = player(name), LINEUPS[lineup], week or tallies.this_week()
    tallies.count(user.pk, table, week, 0)
    scaled = [100 * chips // table.stakes.big_blind for chips in results[:-1]]
    sums = {"net": sum(results[:-1]), "total": sum(scaled), "squares": sum(each**2 for each in scaled)}
    RankedTally.objects.filter(user=user).update(hands=len(scaled), **sums)
    tallies.count(user.pk, table, week, results[-1])
    return user


def listed(client, query=""):
    page = client.get(f"/leaderboard{query}").text
    return [(int(rank), name) for rank, name in re.findall(r'data-rank="(\d+)".*?"row">([^ <]+)', page, re.S)]


def test_win_rate_takes_500_hands_and_ranks_a_steady_record_above_a_lucky_one(db, client):
    steady = [30, -10] * 250
    user = record("steady", steady, "club")
    record("lucky", [-100] * 499 + [100_000])
    short = record("short", [500] * 499)
    assert listed(client, "?by=rate") == [(1, "steady"), (2, "lucky")]
    assert listed(client) == [(1, "short"), (2, "lucky"), (3, "steady")]
    per_hundred = [chips / 20 * 100 for chips in steady]
    interval = statistics.NormalDist(statistics.mean(per_hundred), statistics.stdev(per_hundred) / 500**0.5)
    assert tally(user).floor == pytest.approx(interval.inv_cdf(0.025), abs=0.001)
    assert "You have played 499 of the 500 hands" in browser(short).get("/leaderboard?by=rate").text


def test_boards_are_kept_by_line_up_and_week_and_ties_share_a_rank(db, client):
    record("old", [900], "club", week="2020-W01")
    record("ann", [100], "club")
    record("bob", [100], "kitchen")
    record("cat", [-50], "kitchen")
    assert listed(client) == [(1, "old"), (2, "ann"), (2, "bob"), (4, "cat")]
    assert listed(client, "?period=week&lineup=club") == [(1, "ann")]
    assert listed(client, "?by=%00&lineup=nowhere&period=") == listed(client)
    assert "First place is open" in client.get("/leaderboard?lineup=back-room").text


def test_a_hand_belongs_to_the_week_of_its_deal(db, monkeypatch):
    seed_deals(monkeypatch, 1)
    monkeypatch.setattr(timezone, "now", lambda: datetime(2027, 1, 3, 23, 59, tzinfo=UTC))  # a Sunday
    user = player()
    place = sit(user)
    monkeypatch.setattr(timezone, "now", lambda: datetime(2027, 1, 4, 0, 0, tzinfo=UTC))
    place = finish(user, place, Action.fold())
    games.deal(user, place.table_id, place.version)
    assert [tally(user, period=period).net for period in ("2026-W53", "2027-W01", "all")] == [-10, -5, -15]


def test_a_player_below_the_top_sees_their_own_rank_and_a_name_stays_text(db, client, monkeypatch):
    monkeypatch.setattr(boards, "SHOWN", 1)
    record("<script>", [300])
    record("bob", [200])
    assert listed(browser(record("cat", [100]))) == [(1, "&lt;script&gt;"), (3, "cat")]


def test_a_room_without_guests_shows_its_board_to_members_only(db, client, settings):
    settings.GUESTS = False
    assert listed(browser(record("ann", [100]))) == [(1, "ann")]
    assert client.get("/leaderboard").status_code == 302


def test_a_poll_is_one_query_and_sends_the_board_only_when_it_has_changed(db, client, django_assert_num_queries):
    record("ann", [100])
    poll = html.unescape(re.search(r'hx-get="([^"]+)"', client.get("/leaderboard").text)[1])
    assert client.get(poll, headers={"HX-Request": "true"}).status_code == 204
    record("bob", [200])
    with django_assert_num_queries(1):
        assert "bob" in client.get(poll, headers={"HX-Request": "true"}).text


@pytest.mark.slow
def test_a_ranked_game_moves_the_leaderboard_in_a_second_browser_within_five_seconds(
    tab, chromium, live_server, settings, monkeypatch
):
    seed_deals(monkeypatch, 1)
    user, name = player(), settings.SESSION_COOKIE_NAME
    watcher = tab
    watcher.goto("/leaderboard")
    expect(watcher.get_by_text("First place is open")).to_be_visible()
    with chromium.new_context(base_url=live_server.url, reduced_motion="reduce") as context:
        context.add_init_script("""localStorage["sidepot.preferences.v1"] = '{"speed": "instant"}'""")
        context.add_cookies([{"name": name, "value": browser(user).cookies[name].value, "url": live_server.url}])
        page = context.new_page()
        page.goto("/ranked")
        page.get_by_role("button", name="Buy in for 1,000").click()
        page.wait_for_selector("#controls[data-state=moves]")
        expect(watcher.get_by_role("row", name="ada").locator(".score")).to_have_text("−10", timeout=5000)

        while page.wait_for_selector("#controls:is([data-state=moves], [data-state=next])").evaluate(
            "controls => controls.dataset.state == 'moves'"
        ):
            page.click("#call")
        won = games.look(user, games.unfinished(user, 1)[0].table_id).sitting.view(0)
        net = won.stacks[won.seat] - 1000
        assert net != -10
        expect(watcher.locator(".score")).to_have_text(f"{net:+,}".replace("-", "−"), timeout=5000)

        page.get_by_role("button", name="Cash out").click()
        expect(page.locator("#chips")).to_have_text(f"{10_000 + net:,}")
    watcher.context.set_offline(True)
    expect(watcher.locator("#pulse")).to_contain_text("Offline", timeout=15_000)
