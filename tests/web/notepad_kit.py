"""Hands for a notepad, and what its owner can download."""

from dataclasses import replace
from random import Random

from django.test import Client

from sidepot.coach.results import Decision
from sidepot.history.origin import Origin
from sidepot.history.played import Played
from sidepot.play import Player, Sitting
from sidepot.rules import Action, Hand
from sidepot.web.play.table import games
from tests.kit import no_limit, random_action


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def play(user, hands, bots=("chump", "weak"), game="lhe", seed=1):
    """Gives each finished hand, with every card, and the person's seat in it."""
    sitting = Sitting.start([Player("You"), *map(Player.of_bot, bots)], game, rebuys=True, seed=seed)
    place, random, finished = games.sit_down(user, sitting, 0), Random(seed), []
    while True:
        while not place.sitting.hand_over:
            place = games.act(user, place.table_id, place.version, random_action(place.sitting.view(0), random))
        finished.append((place.sitting.hand, place.sitting.view(0).seat))
        if len(finished) == hands:
            return finished
        place = games.deal(user, place.table_id, place.version)


def imported(hole="AsKs", line="raise 30, fold, fold", names=("Ann", "ann", "Me"), hero=2, **table):
    hand = no_limit(holes=["7c2d", "8c3d", hole], board="Qh 9h 4d 5s Jc", **table).play(line).hand
    return Played(Hand.start(replace(hand.state.setup, players=names), hand.events), Origin(hero))


def mistake(leak, loss):
    return Decision(3, 0, Action.call(), Action.discard("As"), [], loss, "mistake", "Because.", leak, ())


def statistics(client, query=""):
    return client.get(f"/api/statistics{query}").json()


def exported(client, query=""):
    return b"".join(client.get(f"/hands/export{query}").streaming_content).decode()
