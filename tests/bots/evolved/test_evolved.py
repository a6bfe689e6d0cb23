import codecs
import json

import numpy as np
import pytest

from sidepot import Action, InvalidError
from sidepot.arena.league_state import fingerprint
from sidepot.bots import BOTS, find_bot, odds_of
from sidepot.bots.evolved import SPECIES
from sidepot.bots.evolved.betting_inputs import SITUATION, situation
from sidepot.bots.evolved.card_inputs import SENSES, senses
from sidepot.bots.evolved.species import FOLDER
from sidepot.bots.loading import load_bot, register_bot
from sidepot.cards.card import parse_cards
from sidepot.cards.holdings import HOLDINGS, INDEX
from sidepot.play import Player, Sitting
from tests.kit import no_limit

TEXT = (FOLDER / "tight-aggressive.json").read_text("utf-8")


@pytest.fixture
def agent(tmp_path):
    def write(**changes):
        (file := tmp_path / "mine.json").write_text(json.dumps(json.loads(TEXT) | changes))
        return str(file)

    return write


def test_it_notices_price_position_and_who_has_raised():
    hand = no_limit().play("raise 30, fold, call, bet 65")  # the button faces a bet of the pot
    noticed = dict(zip(SITUATION, situation(hand.view), strict=True))

    assert noticed["pot odds"] == pytest.approx(3 * (1 / 3) - 0.5)
    assert noticed["position"] == 0.5
    assert noticed["raises faced"] > noticed["raises faced earlier"] == noticed["initiative"] == 0


def test_it_senses_the_nuts_and_a_draw():
    nuts, draw, air = (
        dict(zip(SENSES, senses(parse_cards("Kh 9h 2c"))[INDEX[parse_cards(hole)]], strict=True))
        for hole in ("Ks Kd", "5h 4h", "5d 4s")
    )

    assert nuts["strength"] == pytest.approx(3 * 1 - 1.8)
    assert (draw["outs"], air["outs"]) == (9 / 8, 0)


def test_a_network_small_enough_to_work_by_hand(agent):
    weights = {row: [0] * len(own) for row, own in json.loads(TEXT)["weights"].items()}
    weights["bias"] = [0.5, -9, 0, 0, 0.5, -1, 0]  # the second hidden unit is silent
    weights["hidden 1"] = weights["hidden 2"] = [0, 1, 1]
    odds = odds_of(load_bot(agent(weights=weights))(), no_limit().play("call, call, check, bet 10").view)

    assert odds == pytest.approx({Action.fold(): 3 / 16, Action.call(): 9 / 16, Action.raise_to(30): 1 / 4})


@pytest.mark.parametrize("bot", SPECIES)
def test_a_species_plays_aces_and_never_folds_the_nuts_but_lets_rags_go(bot):
    def folds(hole, board, actions):
        hand = no_limit(stacks=[1000] * 6, holes=[hole], board=board).play(actions)
        assert hand.actor == 0
        return odds_of(bot(), hand.view).get(Action.fold(), 0)

    opened = "raise 30, fold, fold, fold"
    assert folds("As Ad", "", opened) == 0
    assert folds("7s 2d", "", opened) == 1
    assert folds("As Ks", "Qs Js Ts", f"{opened}, call, fold, check, all-in") == 0


def test_the_timid_species_smile_at_aces_and_the_bold_ones_frown():
    view = no_limit(holes=["As Ad"], rules={"faces": True}).view
    faces = {bot.name: odds_of(bot(), view) for bot in SPECIES}
    honest = {name for name, odds in faces.items() if odds[Action.face("smile")] > 0.5}

    assert honest == {"rock", "station"}
    assert faces["maniac"][Action.face("frown")] > 0.5


def test_a_file_saved_by_windows_plays_as_the_species_does(tmp_path):
    (file := tmp_path / "MINE.JSON").write_bytes(codecs.BOM_UTF8 + TEXT.replace("\n", "\r\n").encode())
    public = no_limit().play("raise 30").view.public

    assert np.array_equal(
        load_bot(str(file))().policy(public, HOLDINGS)[1], BOTS["hunter"]().policy(public, HOLDINGS)[1]
    )


def test_only_the_command_line_can_seat_a_file(agent, monkeypatch):
    monkeypatch.setattr("sidepot.bots.loading.BOTS", registered := {})
    file = agent(name="mine")

    assert register_bot(file) == register_bot(file) == "mine"
    assert list(registered) == ["mine"]
    with pytest.raises(InvalidError, match="there is no bot"):
        find_bot(file)
    with pytest.raises(InvalidError, match="there is no bot"):
        Sitting.start([Player("You"), Player.of_bot(file)])


def test_a_league_notices_new_weights(agent):
    weights = json.loads(TEXT)["weights"] | {"bias": [0] * 7}
    before, again, after = (fingerprint(load_bot(agent(**changes))) for changes in ({}, {}, {"weights": weights}))

    assert before == again != after


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"format": 2, "weights": None}, "written by a newer sidepot"),
        ({"name": "../up"}, "a name is 1 to 40 letters"),
        ({"description": "\x1b[2J"}, "one line of text"),
        ({"tells": {"smile": 1}}, "tells must give odds"),
        ({"weights": {"bias": [0] * 6}}, '"bias" must have 7 weights'),
        ({"weights": {"luck": []}}, 'no input "luck"'),
        ({"weights": {"bias": [1e300] * 7}}, "<= 1000000"),
        ({"weights": {"bias": [float("nan")] * 7}}, "malformed"),
        ({"padding": " " * 2**20}, "limit of 1 MB"),
    ],
)
def test_a_bad_file_is_refused_with_its_fault(agent, changes, reason):
    with pytest.raises(InvalidError, match=f"mine.json.*{reason}"):
        load_bot(agent(**changes))
