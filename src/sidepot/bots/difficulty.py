"""How hard each built-in bot is, from the league's results. `scripts/rate-bots` plays them again."""

import json
from pathlib import Path
from statistics import NormalDist, fmean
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
    """From 1 to 5, by the share of the others that it beats. That is squared, since most of a league is easy."""
    beats: dict[str, list[float]] = {}
    for pairing in league["pairings"]:
        chance = NormalDist().cdf(1.96 * pairing["bb_per_100"] / max(pairing["ci95"], 0.1))
        beats.setdefault(pairing["bot"], []).append(chance)
        beats.setdefault(pairing["opponent"], []).append(1 - chance)
    return {name: 1 + int(4 * fmean(chances) ** 2 + 0.5) for name, chances in beats.items()}
