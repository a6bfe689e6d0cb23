"""The reducer's property test again, through the routes and the database, on every byte that a client is sent."""

from dataclasses import asdict
from random import Random
from uuid import UUID

import pytest

from sidepot.play.live import clock
from sidepot.web.core.live.feeds import Viewer
from sidepot.web.people.accounts.guests import owner_of
from sidepot.web.play.friends import feed, tables
from sidepot.web.play.friends.models import SharedTable
from sidepot.web.study.notepad.models import Entry
from tests.play.live.random_play import (
    BlindWatch,
    cards_in,
    random_action,
    random_command,
    require_chips_conserved,
    require_no_leak,
)
from tests.web.play.friends.kit import Party, skip_to_what_is_due, stored

NAMES = ["Ann", "Bob", "Cy", "Di", "Sam"]


def next_request(table, random):
    if random.random() < 0.4 or not table.actor or table.actor.bot:
        name = random.choice([*NAMES, table.members[table.host].name])
        return name, "commands", asdict(random_command(table, random))
    action = random_action(table.deal.hand.view_to_act(), random)
    details = {"to": action.to, "cards": list(map(str, action.cards)), "face": action.expression}
    return table.actor.name, "actions", {"version": table.version, "action": action.kind, **details}


@pytest.mark.parametrize(
    ("game", "steps"),
    [("nlhe", 120), *(pytest.param(game, 400, marks=pytest.mark.slow) for game in ("plo", "draw"))],
)
def test_no_byte_sent_to_a_seat_or_a_spectator_holds_a_card_that_it_may_not_see(new_program, monkeypatch, game, steps):
    random, in_the_post, blinds, cards_sent = Random(game), [], BlindWatch(), set()
    monkeypatch.setattr(tables, "_RANDOM", Random(1))
    party = Party(new_program, "Ann Bob Cy Di", game=game, clock=600, pause=60)
    party.join("Sam", watch=True)
    viewers = [Viewer(owner_of(party[name].token).pk, True, {"display": ""}, False) for name in NAMES]
    party.start()
    for _ in range(steps):
        blinds.see(table := stored())
        waits = not table.actor or table.actor.bot or random.random() < 0.05
        if waits and clock.due_at(table) is not None and random.random() < 0.5:
            skip_to_what_is_due()
        else:
            in_the_post.append(next_request(table, random))
            random.shuffle(in_the_post)
            name, route, body = in_the_post[-1] if random.random() < 0.05 else in_the_post.pop()
            answer = party[name].post(f"tables/{party.id}/{route}?display", **body)
            assert answer.status_code in (200, 403, 409, 422)
            require_no_leak(answer.text, stored(), NAMES.index(name))
        table, snapshot = stored(), feed.read(UUID(party.id))
        require_chips_conserved(table)
        assert SharedTable.objects.get().due_at is not None or table.paused or not (table.playing or table.has_players)
        for member, viewer in zip(table.members, viewers, strict=False):
            if not member.removed:
                require_no_leak(message := snapshot.message(viewer, None).decode(), table, member.id)
                cards_sent |= cards_in(message)

    assert len(cards_sent) > 15
    assert Entry.objects.count() == sum(member.hands for member in table.members if not member.bot) > 3
