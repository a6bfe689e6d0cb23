import numpy as np

from sidepot import Action, Bot
from sidepot.bots import BOTS, odds_of
from sidepot.bots.character import Character
from sidepot.play import warm_up, warming
from sidepot.rules import GAMES


def test_one_of_a_family_is_asked_every_question_on_every_street_and_a_users_bot_none():
    asked = set()

    class First(Character):
        def policy(self, public, holdings):
            asked.add((self.name, holdings.shape[1], public.kind, public.street))
            return super().policy(public, holdings)

        def bet(self, public, holdings):
            return [Action.fold() if public.to_call else Action.call()], np.ones((1, 1))

    class Second(First):
        pass

    class Users(Bot):
        def decide(self, view):
            asked.add((self.name,))

    warm_up([Users, First, Second])

    assert {name for name, *_ in asked} == {"first"}
    assert asked >= {("first", cards, "bet", street) for cards in (2, 4) for street in range(4)}
    assert {kind for _, cards, kind, _ in asked if cards == 5} == {"bet", "face", "discard"}


def test_every_built_in_bot_can_be_warmed_at_each_of_its_games(monkeypatch):
    asked = set()

    def noting(bot, view):
        asked.add((bot.name, view.game))
        return odds_of(bot, view)

    monkeypatch.setattr(warming, "odds_of", noting)

    for game in GAMES.values():
        warm_up([bot for bot in BOTS.values() if game.key in bot.games], game)

    assert {("pro", game) for game in GAMES} | {("nash", "nlhe"), ("nash", "lhe"), ("mirror", "draw")} <= asked
