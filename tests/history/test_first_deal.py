from random import Random

import pytest

from sidepot.cards.card import DECK, UNKNOWN, parse_cards
from sidepot.history.first_deal import dealt_at_once
from sidepot.rules import GAMES, DealHole, Hand, Muck, Rules, Setup


def table(game, stacks):
    seats = len(stacks)
    blinds = (1, 2, *[0] * (seats - 2))
    return Setup(Rules.usual(GAMES[game], 2), stacks, blinds, (0,) * seats, tuple(map(str, range(seats))))


def deals(*holes):
    return [DealHole(seat, parse_cards(hole, unknown=True)) for seat, hole in enumerate(holes)]


@pytest.mark.parametrize("game", [key for key, game in GAMES.items() if not game.draws])
def test_one_step_gives_what_the_rules_give_seat_by_seat(game):
    random, size = Random(1), GAMES[game].hole_cards
    for _ in range(100):
        setup = table(game, tuple(random.choice([1, 2, 100]) for _ in range(random.randint(2, 9))))
        cards = [random.choice([card, UNKNOWN]) for card in random.sample(DECK, 52)]
        events = [DealHole(seat, tuple(cards[seat * size :][:size])) for seat in range(len(setup.stacks))]

        assert dealt_at_once(Hand.start(setup), events) == Hand.start(setup, events)


@pytest.mark.parametrize(
    "events",
    [
        deals("AsKs", "AsQd"),
        deals("AsAs", "????"),
        deals("As", "KdQdJd"),
        deals("AsKs"),
        deals("AsKs", "QdJd")[::-1],
        [*deals("AsKs"), Muck(1)],
        [*deals("AsKs"), None],
    ],
)
def test_an_unusual_or_faulty_deal_is_left_to_the_rules(events):
    assert dealt_at_once(Hand.start(table("nlhe", (100, 100))), events) is None
