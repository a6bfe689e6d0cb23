"""Room time and the timekeeper, under a wall clock that the test moves."""

import threading
from itertools import pairwise
from random import Random

import pytest

from sidepot.web.core.live import clocks, room_time, timekeeper
from sidepot.web.core.live.models import Pulse
from sidepot.web.core.live.timekeeper import Timekeeper
from sidepot.web.core.turns import Turns


class Wall:
    now = 1_800_000_000.0


@pytest.fixture
def wall(db, monkeypatch):
    wall = Wall()
    for module in (room_time, timekeeper):
        monkeypatch.setattr(module, "time", lambda: wall.now)
    monkeypatch.setattr(timekeeper, "close_old_connections", lambda: None)  # the test's own is one of them
    return wall


class Alarms:
    """A clock whose rows are a dict."""

    model = Pulse

    def __init__(self):
        self.rows, self.fired, self.rung = {}, [], threading.Event()

    def is_running(self):
        return bool(self.rows)

    def due_by(self, moment):
        return [key for key, due_at in self.rows.items() if due_at <= moment]

    def fire(self, key):
        self.fired.append(key)
        del self.rows[key]
        self.rung.set()


def seconds_until_fired(keeper, alarms, wall):
    began, before = wall.now, len(alarms.fired)
    while True:
        due, seconds = keeper.due()
        for row in due:
            keeper.fire(row)
        if len(alarms.fired) > before:
            return wall.now - began
        wall.now += seconds
        assert wall.now - began < 100


def test_room_time_runs_with_the_wall_clock_while_anyone_asks(wall):
    began = room_time.now()
    for _ in range(40):
        wall.now += 0.75
        room_time.now()

    assert room_time.now() - began == 30


@pytest.mark.parametrize("jump", [4, 86_400, -3600])
def test_an_outage_or_a_clock_put_back_counts_as_one_second(wall, jump):
    before = room_time.now()
    wall.now += jump

    assert room_time.now() - before == 1


def test_processes_agree_on_room_time_and_it_never_runs_back(wall):
    random, remembered, times = Random(1), [Pulse(at=0)] * 3, []
    for _ in range(150):
        wall.now += random.choice([0, 0.125, 0.5, 0.875, 2.5, 3.25, 60])
        answers = set()
        for process in random.sample(range(3), random.randint(1, 3)):
            room_time._last = remembered[process]
            answers.add(room_time.now())
            remembered[process] = room_time._last
        assert len(answers) == 1
        times += answers

    assert all(0 <= later - earlier <= room_time.OUTAGE_SECONDS for earlier, later in pairwise(times))


def test_an_idle_room_writes_nothing(wall, django_assert_num_queries):
    keeper = Timekeeper([Alarms()], Turns(0))
    with django_assert_num_queries(0):
        for _ in range(10):
            wall.now += 1
            assert keeper.due() == ([], 1)


def test_a_row_is_fired_on_time_by_its_own_process_and_soon_after_by_any_other(wall):
    keeper = Timekeeper([alarms := Alarms()], Turns(0))
    alarms.rows["ours"] = room_time.now() + 20.25
    keeper._expect(alarms, "ours", alarms.rows["ours"])
    assert seconds_until_fired(keeper, alarms, wall) == 20.25

    alarms.rows["theirs"] = room_time.now() + 20
    assert 20 < seconds_until_fired(keeper, alarms, wall) <= 21.5


@pytest.mark.parametrize(("left", "given"), [(20, (19, 21)), (0.5, (5, 6))])
@pytest.mark.parametrize("restarted", [True, False], ids=["killed", "asleep"])
def test_after_an_outage_a_player_has_the_time_that_was_left_and_enough_to_reconnect(wall, restarted, left, given):
    keeper = Timekeeper([alarms := Alarms()], Turns(0))
    alarms.rows["turn"] = room_time.now() + left
    keeper._expect(alarms, "turn", alarms.rows["turn"])

    wall.now += 600
    if restarted:
        keeper = Timekeeper([alarms], Turns(0))

    assert given[0] <= seconds_until_fired(keeper, alarms, wall) <= given[1]


def test_a_row_that_fails_is_logged_and_tried_again_later(wall, monkeypatch):
    keeper, logged = Timekeeper([alarms := Alarms()], Turns(0)), []
    monkeypatch.setattr(timekeeper._log, "exception", lambda *words: logged.append(words))
    monkeypatch.setattr(alarms, "fire", lambda key: (alarms.fired.append(key), 1 / 0))
    alarms.rows["turn"] = room_time.now()
    seconds_until_fired(keeper, alarms, wall)

    assert seconds_until_fired(keeper, alarms, wall) == timekeeper.RETRY_SECONDS
    assert len(logged) == 2


def test_a_running_timekeeper_is_woken_by_what_is_committed(transactional_db, monkeypatch):
    monkeypatch.setattr(timekeeper, "LOOK_SECONDS", 600)
    alarms = Alarms()
    clock = clocks.Clock(Pulse, alarms.fire)
    with Timekeeper([clock], Turns(0)).running():
        alarms.rows["turn"] = room_time.now() + 0.05
        clock.expect("turn", alarms.rows["turn"])

        assert alarms.rung.wait(30)
