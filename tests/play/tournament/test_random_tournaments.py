"""Whole tournaments, with people who time out, sit out, give up, come late and re-enter."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from sidepot.errors import IllegalError
from sidepot.play.live import players
from sidepot.play.live.table import LiveTable
from sidepot.play.tournament import entries
from sidepot.play.tournament.room import commands
from sidepot.play.tournament.state import TournamentState
from sidepot.rules import GAMES
from tests.play.tournament.kit import Floor

SMALL = [2, 3, 4, 5, 6, 7, 9, 10, 13, 19]
LARGE = [*range(2, 25), 27, 45, 100, 500]


def open_floor(size, random):
    game = GAMES[random.choice(["nlhe", "nlhe", *GAMES])]
    people, late = random.randint(1, min(size, 5)), random.choice([0, 0, 2, 4])
    paid = random.randint(1, min(size, 12))
    terms = random.choice([{"level_hands": 2}, {"level_minutes": 1}]) | {
        "game": game.key,
        "seats": random.randint(2, game.max_seats),
        "stack": random.choice([100, 333]),
        "buy_in": random.choice([1, 7, 100]),
        "ante_from": random.choice([None, 1]) if game.key in ("nlhe", "plo") else None,
        "break_every": random.choice([0, 2]),
        "late_levels": late,
        "re_entries": late and random.randint(0, 2),
        "payouts": random.choice([None, (100 / paid,) * paid]),
    }
    names = " ".join(f"Person{number}" for number in range(people))
    capacity = min(size + 3, 500) if late and random.random() < 0.7 else None
    stays = random.random() < 0.3
    return Floor(names, ["chump"] * (size - people), random.random(), capacity, stays=stays, **terms)


def meddle(floor, random):
    name = random.choice(floor.tournament.people).name
    with suppress(IllegalError, commands.HostOnlyError):
        match random.choices(range(8), [6, 3, 3, 0.4, 0.3, 2, 1, 1])[0]:
            case 0:
                floor.ask(name, commands.ReEnter())
            case 1:
                floor.change(lambda tournament: entries.enter(tournament, "Late"))
            case 2 if floor[name].stack and not floor[name].resigned:
                floor.do(name, players.SitOut(random.random() < 0.4))
            case 3:
                floor.ask(name, commands.Resign())
            case 4:
                floor.change(lambda tournament: entries.remove(tournament, tournament.entrants[floor[name].id]))
            case 5:
                floor.ask(name, commands.Watch(random.choice([None, *floor.tournament.tables]), random.random() < 0.6))
            case 6 | 7:
                floor.ask(name, commands.PauseTournament(random.random() < 0.4))


def check(floor, dealt_before):
    tournament = floor.tournament
    structure, tables = tournament.structure, tournament.tables.values()
    still_in = [one for one in tournament.entrants if one.stack]
    assert sum(one.stack for one in still_in) == structure.stack * sum(one.entries for one in tournament.entrants)

    seats = [
        (one, table.number, chair) for table in tables for chair, one in enumerate(table.chairs) if one is not None
    ]
    assert sorted(seats) == [(one.id, one.table, one.chair) for one in still_in]
    at_live = [(one.entrant, number, one.chair) for number in tournament.live for one in floor.tables[number].members]
    assert sorted(seat for seat in at_live if seat[2] is not None) == sorted(
        s for s in seats if s[1] in tournament.live
    )
    assert {one.table for one in still_in if not one.bot and not one.resigned} <= set(
        tournament.live
    ) or tournament.over

    sizes = Counter(number for _, number, _ in seats)
    uneven = max(sizes.values()) - min(sizes[table.number] for table in tables) > 1
    spare = len(still_in) <= (len(tables) - 1) * structure.seats
    if uneven or spare:  # only until the hands in play are over
        fullest = [table for table in tables if sizes[table.number] == max(sizes.values())]
        assert all(table.dealt for table in (fullest if uneven else tables)) or tournament.unplaced
    for table in tables:
        if table.dealt and dealt_before.get(table.number) != table.hands:
            assert sizes[table.number] >= max(sizes.values()) - 1


def play(size, seed):
    random = Random(f"{size} {seed}")
    floor, dealt = open_floor(size, random), {}
    for _ in range(100_000):
        check(floor, dealt)
        if floor.tournament.over:
            return floor
        dealt = {table.number: table.hands for table in floor.tournament.tables.values() if table.dealt}
        if random.random() < 0.06:
            meddle(floor, random)
        elif floor.to_act and (random.random() < 0.5 or not floor.dues):
            floor.act(random.choice(floor.to_act), random.choice(["fold", "call", "call", "all-in"]))
        elif floor.dues:
            floor.wait()
        else:  # nothing else may leave it standing
            person = floor.tournament.entrants[floor.tournament.host]
            assert floor.tournament.paused or (floor.tournament.hosting.alone and not person.stack)
            floor.ask(person.name, commands.PauseTournament(False) if floor.tournament.paused else commands.Resign())
    raise AssertionError("it never ended")


def check_the_end(floor):
    tournament = floor.tournament
    by_place = sorted(tournament.entrants, key=lambda one: one.place)
    places = [one.place for one in by_place]
    assert places == [1 + places.index(place) for place in places]  # as in 1, 2, 2, 4
    assert places[:2] == [1, 2]
    assert sum(one.prize for one in by_place) == tournament.structure.buy_in * sum(one.entries for one in by_place)
    assert TournamentState.from_text(tournament.to_text()) == tournament
    assert all(LiveTable.from_text(table.to_text()) == table for table in floor.tables.values())
    assert not floor.dues


@pytest.mark.parametrize(
    "cases",
    [
        pytest.param([(size, seed) for seed, size in enumerate(SMALL)], id="small"),
        pytest.param([(size, "more") for size in LARGE], id="up to 500", marks=pytest.mark.slow),
    ],
)
def test_chips_seats_tables_places_and_prizes_stay_right_whatever_people_do(cases):
    seen = Counter()
    for size, seed in cases:
        floor = play(size, seed)
        check_the_end(floor)
        people = floor.tournament.people
        seen.update(re_entered=sum(one.entries > 1 for one in people), left=sum(one.resigned for one in people))
        seen.update(late=sum(one.name.startswith("Late") for one in people))
        seen.update(timed_out=sum("out of time" in line.text for one in floor.tables.values() for line in one.lines))

    assert len(+seen) == 4, seen
