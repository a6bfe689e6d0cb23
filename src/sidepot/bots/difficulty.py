"""How hard each built-in bot is, from the league's results. `scripts/rate-bots` plays them again."""

import json
from pathlib import Path
from typing import Any

FORMAT = 1
RESULTS = Path(__file__).with_name("league.json")


def difficulties() -> dict[str, int]:
    """A bot that plays in several leagues is placed by the first."""
    levels: dict[str, int] = {}
    for league in json.loads(RESULTS.read_bytes())["leagues"]:
        levels = levels_in(league) | levels
    return levels


def levels_in(league: dict[str, Any]) -> dict[str, int]:
    """From 1 to 5, by the share of the others whose rating lies wholly below its own, interval and all."""
    ratings, levels = league["ratings"], {}
    for own in ratings:
        below = sum(other["bb_per_100"] + other["ci95"] < own["bb_per_100"] - own["ci95"] for other in ratings)
        levels[own["name"]] = 1 + int(4 * below / (len(ratings) - 1) + 0.5)
    return levels
