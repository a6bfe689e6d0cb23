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
    roll = random.random()
    if roll < 0.02:
        evening.join(f"Guest{len(table.members)}", watch=len(people) > 6 or random.random() < 0.3)
    elif roll < 0.3:
        in_the_post.append((random.choice([*people, table.host]), random_command(table, random)))
    elif roll < 0.6 and table.actor and not table.actor.bot:
        action = random_action(table.deal.hand.view_to_act(), random)
        in_the_post.append((table.actor.id, TakeTurn(table.version, action)))
    elif roll < 0.61 and clock.due_at(table) is not None:
        evening.wait()
    if in_the_post and random.random() < 0.7:
        sent = random.choice(in_the_post)
        if random.random() < 0.85:  # or it comes again
            in_the_post.remove(sent)
        evening.table = reducer.apply(evening.table, *sent, evening.now)


def play_evening(game, seed, steps):
    evening = Evening("Ann Bob Cy", game=game, seed=seed, chairs=4 + seed % 3).join("Sam", watch=True).start()
    in_the_post, blinds = [], BlindWatch()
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
    return evening


def require_it_comes_to_rest(evening):
    """With nobody doing anything, the clock ends the hand and sits everyone out."""
    for _ in range(500):
        if clock.due_at(evening.table) is None:
            break
        evening.wait()
    assert clock.due_at(evening.table) is None
    assert evening.table.paused or not evening.table.playing


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 5), marks=pytest.mark.slow)], ids=["one", "more"])
@pytest.mark.parametrize("game", GAMES)
def test_chips_are_conserved_no_blind_is_dodged_no_card_leaks_and_the_table_never_sticks(game, seeds):
    for seed in seeds:
        evening = play_evening(game, 6 * seed + list(GAMES).index(game), 700)

        assert evening.table.hands >= 3
        require_it_comes_to_rest(evening)
