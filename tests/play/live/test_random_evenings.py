"""Many clients send random commands, late, out of order and more than once."""

from contextlib import suppress

import msgspec
import pytest

from sidepot.errors import SidepotError
from sidepot.play.live import clock, reducer
from sidepot.play.live.players import TakeTurn
from sidepot.play.live.scene import Outlook
from sidepot.play.live.table import LiveTable
from sidepot.rules import GAMES
from tests.play.live.kit import Evening
from tests.play.live.random_play import (
    BlindWatch,
    random_action,
    random_command,
    require_chips_conserved,
    require_no_leak,
)


def step(evening, in_the_post):
    table, random = evening.table, evening.random
    people = [member.id for member in table.members if not member.bot and not member.removed]
    evening.now += random.random()
    if len(people) < 6:
        evening.join(f"Guest{len(table.members)}", watch=len(table.seated) == table.terms.chairs)
    elif in_the_post and random.random() < 0.8:
        sent = random.choice(in_the_post)
        if random.random() < 0.9:  # or it comes again
            in_the_post.remove(sent)
        evening.table = reducer.apply(table, *sent, evening.now)
    elif random.random() < 0.55:
        in_the_post.append((random.choice(people), random_command(table, random)))
    elif table.actor and not table.actor.bot and random.random() < 0.95:
        action = random_action(table.deal.hand.view_to_act(), random)
        in_the_post.append((table.actor.id, TakeTurn(table.version, action)))
    elif clock.due_at(table) is not None:
        evening.wait()


def what_happened(deal):
    state = deal.hand.state
    things = {
        "a post": any(state.setup.posts),
        "a straddle": any(place.straddles for place in deal.seats),
        "a side pot": any(award.pot for award in state.awards),
        "two boards": state.reruns,
        "a dead small blind": deal.places[deal.positions.small_blind] is None,
        "heads-up": len(deal.seats) == 2,
    }
    return {thing for thing, happened in things.items() if happened}


def play_evening(game, seed, steps):
    """Gives what happened in it."""
    evening = Evening("Ann Bob Cy Di", game=game, seed=seed, chairs=6 - seed % 2).start()
    in_the_post, blinds, met = [], BlindWatch(), set()
    for _ in range(steps):
        blinds.see(before := evening.table)
        stored = before.to_text()
        with suppress(SidepotError):
            step(evening, in_the_post)
        assert before.to_text() == stored, "the reducer changed what it was given"
        if (table := evening.table) is before:
            continue
        require_chips_conserved(table)
        assert clock.due_at(table) is not None or table.paused or not (table.playing or table.has_players)
        assert LiveTable.from_text(table.to_text()) == table
        outlook = Outlook(table, evening.random.choice(table.members))
        require_no_leak(msgspec.json.encode([outlook.scene(), outlook.proof()]).decode(), table, outlook.member.id)
        met |= what_happened(table.deal) if table.deal else set()
    assert evening.table.hands > steps / 200
    require_it_comes_to_rest(evening)
    return met


def require_it_comes_to_rest(evening):
    """With nobody doing anything, the clock ends the hand and sits everyone out."""
    for _ in range(500):
        if clock.due_at(evening.table) is None:
            break
        evening.wait()
    assert clock.due_at(evening.table) is None
    assert evening.table.paused or not evening.table.playing


def test_chips_are_conserved_no_blind_is_dodged_no_card_leaks_and_the_table_never_sticks():
    met = play_evening("nlhe", 0, 4000)

    assert met == {"a post", "a straddle", "a side pot", "two boards", "a dead small blind", "heads-up"}


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "game"), list(enumerate(GAMES, 1)))
def test_the_same_holds_in_every_game(seed, game):
    assert play_evening(game, seed, 2500)
