from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sidepot.rules import GAMES
from sidepot.web.play.learn import examples
from sidepot.web.play.learn.demo import demo as demo_hand


def rules(request: HttpRequest) -> HttpResponse:
    games = [
        (game, [f"learn/games/{key}.html", "learn/games/other.html"], examples.example_of(key, game.ranking))
        for key, game in GAMES.items()
    ]
    context = {"games": games, "rankings": examples.rankings(), "kickers": examples.kickers()}
    return render(request, "learn/rules.html", context)


def demo(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/demo.html", {"demo": demo_hand()})
