"""Writes a position in one line: `no_limit(stacks=[1000, 130, 1000], blinds=(5, 10)).play("raise 100, call")`."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import pytest

from sidepot.cards.card import DECK, parse_cards
from sidepot.cards.deck import shuffled
from sidepot.rules import FACES, GAMES, Act, Action, Dealer, Hand, Rules, Setup

CASES = Path(__file__).parent / "rules" / "cases"


@dataclass
class Position:
    hand: Hand
    dealer: Dealer

    def __getattr__(self, name):
        return getattr(self.hand.state, name)

    @property
    def view(self):
        return self.hand.view(self.actor)

    def act(self, action):
        return Position(self.dealer.advance(self.hand.apply(Act(self.actor, action))), self.dealer)

    def play(self, actions):
        position = self
        for words in actions.split(","):
            match words.split():
                case ["fold"]:
                    position = position.act(Action.fold())
                case ["call" | "check"]:
                    position = position.act(Action.call())
                case ["bet" | "raise", total]:
                    position = position.act(Action.raise_to(int(total)))
                case ["all-in"]:
                    total = position.stacks[position.actor] + position.round.bets[position.actor]
                    position = position.act(Action.raise_to(total) if total > position.round.price else Action.call())
                case ["face", expression]:
                    position = position.act(Action.face(expression))
                case ["discard", *cards]:
                    position = position.act(Action.discard(cards))
                case unknown:
                    raise ValueError(unknown)
        return position


def stacked_deck(holes, board, seats, hole_cards):
    """A deck that deals these cards, with burn cards between the streets."""
    holes, board = [parse_cards(hole) for hole in holes], parse_cards(board)
    places = {seat + seats * nth: card for seat, hole in enumerate(holes) for nth, card in enumerate(hole)}
    dealt = seats * hole_cards
    places |= {dealt + offset: card for offset, card in zip((1, 2, 3, 5, 7), board, strict=False)}
    rest = (card for card in shuffled(Random(0)) if card not in places.values())
    return tuple(places[place] if place in places else next(rest) for place in range(len(DECK)))


def deal(game, stacks=(1000, 1000, 1000), blinds=(5, 10), ante=0, holes=(), board="", rules=None, names=(), **setup):
    seats = len(stacks)
    posted = (*blinds, *[0] * (seats - len(blinds)))
    rules = replace(Rules.usual(GAMES[game], max(blinds[:2]) or 10), **rules or {})
    players = tuple(names or (f"p{seat + 1}" for seat in range(seats)))
    start = Setup(rules, tuple(stacks), posted[::-1] if seats == 2 else posted, (ante,) * seats, players, **setup)
    dealer = Dealer(stacked_deck(holes, board, seats, GAMES[game].hole_cards))
    return Position(dealer.advance(Hand.start(start)), dealer)


def no_limit(**table):
    return deal("nlhe", **table)


def limit(**table):
    return deal("lhe", **table)


def draw(stacks=(1000, 1000), faces=False, **table):
    return deal("draw", stacks, blinds=(0, 0), ante=5, rules={"faces": faces}, **table)


def random_action(view, random):
    legal = view.legal
    if legal.kind == "face":
        return Action.face(random.choice(FACES))
    if legal.kind == "discard":
        return Action.discard(random.sample(view.hole, random.choice([0, 1, 2, 3, 4, 5, 5, 5])))
    roll = random.random()
    if legal.can_raise and roll < 0.35:
        least, most = legal.min_raise_to, legal.max_raise_to
        return view.raise_near(random.choice([least, least, most, random.randint(least, most)]))
    return Action.fold() if roll > 0.85 and legal.to_call else Action.call()


def real_hands(name):
    if not (folder := os.environ.get("SIDEPOT_TEST_HANDS")):
        pytest.skip("SIDEPOT_TEST_HANDS is not set to a folder of real hands")
    return Path(folder) / name


def sidepot(*arguments, typed=""):
    """Runs the command as a user would."""
    command = [sys.executable, "-m", "sidepot", *map(str, arguments)]
    environment = os.environ | {"COLUMNS": "120", "PYTHONUTF8": "1"}
    result = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", env=environment, timeout=120)
    assert "Traceback" not in result.stderr
    return result


def sidepot_json(*arguments):
    result = sidepot(*arguments, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)
