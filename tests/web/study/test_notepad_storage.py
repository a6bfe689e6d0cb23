from random import Random

import pytest
from django.apps import apps

from sidepot.play import Player, Sitting
from sidepot.rules import Action
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.play.notes.models import Notebook
from sidepot.web.play.table import games
from sidepot.web.play.table.models import StoredHand, StoredTable
from sidepot.web.study.notepad import deltas
from sidepot.web.study.notepad.grading import record_grades
from sidepot.web.study.notepad.models import BotRecord, Entry, Grades, HandFacts, Lineup, StatTally
from tests.web.notepad_kit import mistake, play
from tests.web.ranked_kit import finish


def any_json(random, depth=0):
    kind = random.randrange(5 if depth < 3 else 3)
    if kind == 0:
        return random.choice([None, True, 1, 1.0, 10**30, 1e300, "é\ud800", [], [1, 2.0], [2, [1]]])
    if kind == 1:
        return [
            round(random.uniform(-999, 999), digits) for digits in [random.choice([0, 2, 5, 17])] * random.randint(2, 3)
        ]
    if kind == 2:
        return [random.choice([0.5, 0.1 + 0.2, 5e-324, 999999999999.5, 1e13])] * 2
    return {key: any_json(random, depth + 1) for key in random.sample("abc", random.randint(0, 3))}


def test_a_delta_gives_back_any_json_exactly_whatever_it_is_against():
    random = Random(1)
    for _ in range(3000):
        value, earlier = any_json(random), any_json(random)
        assert repr(deltas.unpack(deltas.pack(value, earlier), earlier)) == repr(value)


def stored_bytes(*models):
    values = [value for model in models for row in model.objects.values_list() for value in row]
    return sum(len(value if isinstance(value, bytes | memoryview) else str(value)) for value in values)


@pytest.mark.django_db
def test_a_hand_against_five_pros_takes_under_2_kb_in_the_notepad_and_keeps_each_memory():
    user, hands, at_the_deal = create_guest(), 8, []
    place = games.sit_down(user, Sitting.start([Player("You"), *[Player.of_bot("pro")] * 5], rebuys=True, seed=1), 0)
    for _ in range(hands):
        place = games.deal(user, place.table_id, place.version) if at_the_deal else place
        at_the_deal.append([bot and bot.memory for bot in place.sitting.opponents()])
        if not place.sitting.hand_over:
            place = games.act(user, place.table_id, place.version, Action.fold())
    entries = Entry.objects.order_by("number")
    for entry in entries:
        record_grades(entry, [mistake("overplay", 1)])

    assert [[bot and bot.memory for bot in entry.opponents()] for entry in entries] == at_the_deal
    assert len(str(at_the_deal[-1])) > 15_000
    assert stored_bytes(Entry, Lineup, Grades) < 2000 * hands
    assert stored_bytes(StoredHand) < 800 * hands


@pytest.mark.slow
@pytest.mark.marathon
def test_a_graded_hand_against_five_pros_takes_under_5_kb_beside_its_facts_even_when_called_down(run_jobs):
    rewritten = (StoredTable, Notebook, StatTally, BotRecord)  # a hand changes their rows, and adds none of its own
    growing = [model for model in apps.get_models() if model not in (*rewritten, HandFacts)]
    user, hands = create_guest(), 3
    place = games.sit_down(user, Sitting.start([Player("You"), *[Player.of_bot("pro")] * 5], rebuys=True, seed=1), 0)
    before = stored_bytes(*growing)

    place = finish(user, place)
    for _ in range(hands - 1):
        place = finish(user, games.deal(user, place.table_id, place.version))
    run_jobs()

    assert sum(len(entry.decisions()) for entry in Entry.objects.all()) >= 3 * hands
    assert stored_bytes(*growing) - before < 5000 * hands
    assert stored_bytes(HandFacts) < 500 * hands


@pytest.mark.django_db
def test_memories_that_were_stored_whole_still_open():
    play(create_guest(), 1, ("chump",))
    Lineup.objects.update(memories=[{"seen": 3}, None])

    assert Entry.objects.get().opponents()[0].memory == {"seen": 3}
