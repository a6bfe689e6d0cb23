"""The built-in bots' win rates in the league that ships."""

import json
from functools import cache
from pathlib import Path

from sidepot.bots.registry import BOTS
from sidepot.stats.win_rate import Rate

FORMAT = 1
RESULTS = Path(__file__).with_name("league.json")


@cache
def league_ratings(game: str) -> dict[str, Rate]:
    """By bot: its average heads-up against the other bots. A rating of an older version of a bot is left out."""
    return {
        rated["name"]: Rate(league["hands"] * (len(league["ratings"]) - 1), rated["bb_per_100"], rated["ci95"])
        for league in json.loads(RESULTS.read_bytes())["leagues"]
        for rated in league["ratings"]
        if league["game"] == game and rated["name"] in BOTS and BOTS[rated["name"]].version == rated["version"]
    }
