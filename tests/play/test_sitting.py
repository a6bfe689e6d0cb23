import json
import re
from hashlib import sha256
from random import Random

import pytest

from sidepot import IllegalError, InvalidError
from sidepot.bots.registry import quick_bots
from sidepot.cards.card import with_symbol
from sidepot.play import Player, Sitting, proof, scene
from sidepot.play.frames import FrameBuilder
from sidepot.rules import GAMES, Action, Stakes
from tests.kit import random_action


def sit(game="nlhe", bots=("chump", "chump", "tight"), **options):
    return Sitting.start([Player("You"), *map(Player.of_bot, bots)], game, **options)


def whole_game(game, seed):
    random = Random(seed)
    bots = random.choices([bot.name for bot in quick_bots(game) if bot.max_seats > 3], k=3)
    sitting = sit(game, bots, stakes=Stakes(5, 10, seed % 2), stacks=[150, 40, 75, 20], seed=seed)
    while not sitting.game_over:
        yield sitting
        sitting = sitting.next_hand() if sitting.hand_over else sitting.act(0, random_action(sitting.view(0), random))
    yield sitting


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_a_game_is_stored_whole_and_its_frames_only_grow(game, seed):
    told = ()
    for sitting in whole_game(game, seed):
        assert Sitting.from_json(json.loads(json.dumps(sitting.to_json()))) == sitting
        frames = scene(sitting, 0).frames
        assert frames[: len(told)] == told
        told = () if sitting.hand_over else frames
        for frame in frames:
            assert frame.pot + sum(place.stack for place in frame.places) == 285
        assert tuple(frames[-1].places[chair].stack for chair in sitting.table.chairs) == sitting.hand.state.stacks
    assert frames[-1].places[0].stack in (0, 285)


@pytest.mark.parametrize("game", GAMES)
def test_a_frame_builder_that_goes_on_tells_what_a_new_one_does_whatever_it_was_told_before(game):
    builder, random = FrameBuilder(), Random(0)
    sittings = [*whole_game(game, 5), *whole_game(game, 6)]
    for sitting in sittings + random.choices(sittings, k=20):
        chair = random.choice(sitting.table.chairs) if random.random() < 0.2 else 0
        assert scene(sitting, chair, builder) == scene(sitting, chair)


@pytest.mark.parametrize("game", GAMES)
def test_a_scene_names_no_card_that_the_chair_has_not_seen(game):
    for sitting in whole_game(game, 4):
        state = sitting.hand.state
        own = [getattr(event, "cards", ()) for event in sitting.hand.secrets[sitting.view(0).seat]]
        seen = {card for cards in (*own, state.board, *state.shown) for card in cards}
        named = re.findall(r"(?<=')[2-9TJQKA][cdhs](?=')|(?:10|[2-9JQKA])[♣♦♥♠]", repr(scene(sitting, 0)))

        assert set(named) == {spelling for card in seen for spelling in (str(card), with_symbol(card))}


def test_a_seed_repeats_the_game_and_no_seed_does_not():
    assert sit(seed=1) == sit(seed=1)
    assert sit().deck != sit().deck


def test_nobody_acts_out_of_turn_or_deals_early():
    sitting = sit(seed=1)
    with pytest.raises(IllegalError, match="not your turn"):
        sitting.act(1, Action.call())
    with pytest.raises(IllegalError, match="not over"):
        sitting.next_hand()


def test_a_game_from_a_newer_release_is_refused_in_words():
    with pytest.raises(InvalidError, match="newer"):
        Sitting.from_json(sit().to_json() | {"format": 99})


def test_chairs_have_names_of_their_own_and_positions():
    chairs = scene(sit(bots=["chump"] * 5), 0).chairs

    assert [chair.name for chair in chairs[1:3]] == ["Chump", "Chump 2"]
    assert [chair.position for chair in chairs] == ["BTN", "SB", "BB", "UTG", "HJ", "CO"]


@pytest.mark.parametrize(
    "damage",
    [
        {"stacks": [10_000]},
        {"stacks": [-1, 5, 5, 5]},
        {"button": 7},
        {"players": "nobody"},
        {"game": "stud"},
        {"actions": []},
        {"actions": ["p1 dances"]},
        {"deck": {"cards": "As" * 52, "secret": "0" * 64}},
        {"deck": sit(seed=2).to_json()["deck"]},
    ],
    ids=range(9),
)
def test_a_damaged_game_is_refused_in_words(damage):
    with pytest.raises(InvalidError, match="damaged"):
        Sitting.from_json(sit(seed=1).to_json() | damage)


def test_blinds_rise_on_schedule():
    sitting, blinds = sit(stakes=Stakes(50, 100, rise_every=2), stacks=[10**6] * 4, seed=1), []
    for _ in range(8):
        blinds.append(sitting.table.stakes.big_blind)
        sitting = (sitting if sitting.hand_over else sitting.act(0, Action.fold())).next_hand()

    assert blinds == [100, 100, 150, 150, 200, 200, 300, 300]


@pytest.mark.parametrize("game", GAMES)
def test_the_deck_is_committed_to_first_and_only_seen_cards_are_opened(game):
    promised = None
    for sitting in whole_game(game, 5):
        told, state = proof(sitting, 0), sitting.hand.state
        assert told.commitment == (promised := promised or told.commitment)
        if not sitting.hand_over:
            assert not told.openings
            continue
        own = [getattr(event, "cards", ()) for event in sitting.hand.secrets[sitting.view(0).seat]]
        seen = {str(card) for cards in (*own, state.board, *state.shown) for card in cards}
        assert {opening.card for opening in told.openings} == seen
        assert sha256("".join(told.seals).encode()).hexdigest() == promised
        for opening in told.openings:
            assert (
                sha256(f"{opening.place}:{opening.card}:{opening.salt}".encode()).hexdigest()
                == told.seals[opening.place]
            )
        promised = told.next_commitment


def test_people_show_their_faces_first_and_opponents_can_change_between_hands():
    sitting = sit("draw", ["mirror"], seed=1)
    assert (sitting.actor, sitting.view(0).kind) == (0, "face")

    sitting = sitting.act(0, Action.face("angry"))
    assert [place.face for place in scene(sitting, 0).frames[-1].places] == ["angry", "angry"]

    ended = sitting.act(0, Action.fold())
    changed = ended.next_hand(["nasty"])
    assert [player.name for player in changed.players] == ["You", "Nasty"]
    assert changed.table.stacks == ended.next_hand().table.stacks
    with pytest.raises(IllegalError, match="doesn't play draw"):
        ended.next_hand(["tight"])
