"""Spots that one click solves."""

from typing import NamedTuple

from sidepot.web.study.solver.ordering.orders import Order

_CALLER = "99-22, AJs-A2s, K7s+, Q8s+, J8s+, T8s+, 97s+, 86s+, 75s+, 65s, 54s, AJo-A9o, KTo+, QTo+, JTo"
_RAISER = "22+, A2s+, K8s+, Q9s+, J9s+, T8s+, 98s, 87s, 76s, 65s, ATo+, KJo+, QJo"
_BIG_BLIND = (
    "TT-22, AJs-A2s, K2s+, Q2s+, J2s+, T4s+, 95s+, 85s+, 74s+, 63s+, 53s+, 43s, "
    "AJo-A2o, K8o+, Q8o+, J8o+, T8o+, 98o, 87o, 76o"
)
_BUTTON = "22+, A2s+, K2s+, Q3s+, J5s+, T6s+, 96s+, 86s+, 75s+, 65s, 54s, A4o+, K8o+, Q9o+, J9o+, T8o+, 98o"


class ExampleSpot(NamedTuple):
    about: str
    order: Order


def _preset(name: str, about: str, board: str, oop: str = _CALLER, ip: str = _RAISER, **more: object) -> ExampleSpot:
    usual = {"name": name, "board": board, "oop": oop, "ip": ip, "pot": 550, "stack": 1800, "big_blind": 100}
    return ExampleSpot(about, Order.model_validate(usual | {"bets": "50,100", "raises": "allin"} | more))


PRESETS = {
    "button": _preset(
        "Button against big blind",
        "Poker’s commonest spot, 100 big blinds deep. The button raised, and the big blind called out of position.",
        "Ks8h5h",
        _BIG_BLIND,
        _BUTTON,
        stack=9750,
        bets="33,75; river=33,75,allin",
        raises="75,allin",
    ),
    "river": _preset("A river", "The last card is out. Who bets, and who bluffs?", "Kh9d5c2s7h"),
    "bluffs": _preset(
        "Nuts or nothing",
        "The textbook river: how often to bluff, and how often to call.",
        "KhKd8c5s2h",
        "AA, 43s, 43o",
        "QQ, JJ",
        pot=1000,
        stack=1000,
        bets="oop=100; ip=none",
    ),
    "turn": _preset("A turn with draws", "Flush and straight draws, with one card to come.", "Td9d6hQc"),
    "flop": _preset(
        "A re-raised flop",
        "Narrow ranges and a large pot, with little left to bet.",
        "Qs7h2h",
        "TT+, AJs+, A5s-A4s, KQs, AKo",
        "JJ-77, AQs-ATs, KJs+, QJs, JTs, T9s, AQo",
        pot=2000,
        stack=4000,
        bets="50",
    ),
    "limit": _preset(
        "A limit turn", "Fixed bets, and up to three raises.", "As8h7h3c", pot=650, stack=5000, game="lhe"
    ),
    "weak": _preset("Beat Weak", "The button plays as Weak does. Find the best answer.", "Kh9d5c2s7h", lock_ip="weak"),
}
