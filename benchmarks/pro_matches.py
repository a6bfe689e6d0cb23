"""`pro` against the other bots and the probes, at 100 big blinds. Name bots to play only their matches."""

import sys

from _probes import PROBES

import sidepot
from sidepot.bots import BOTS

SEED = 703
FIELD = ("weak", "tight", "aggressive", "odds", "conservative")
# A match is as long as its margin needs. Pro starts afresh 40 times in each, so a short one gives it less to go on.
LONG = {"weak": 4000, "tight": 6000, "aggressive": 8000, "nasty": 6000, "mirror": 10_000, "bluffer": 3000}
LONG |= dict.fromkeys(("rock", "hunter", "station", "maniac"), 10_000)
SHORT, ROUT = 1200, 600
WILD = ("chump", "odds", "aggressive-loose", "aggressive-tight", "conservative-loose", "conservative-tight", "novice")


def heads_up(game: str, rival: type[sidepot.Bot]) -> bool:
    hands = SHORT if game == "lhe" else LONG.get(rival.name, SHORT)
    hands = ROUT if rival in PROBES or (game != "nlhe" and rival.name in WILD) else hands
    own = sidepot.match(["pro", rival], game=game, hands=hands, seed=SEED).bots[0]
    print(f"{game} v {rival.name}: {own.bb_per_100:+.0f} ± {own.ci95:.0f} bb/100 over {hands:,} hands", flush=True)
    return own.bb_per_100 > own.ci95


def six_handed() -> bool:
    own = sidepot.match(["pro", *FIELD], hands=6000, seed=SEED).bots[0]
    print(f"nlhe six-handed: {own.bb_per_100:+.0f} ± {own.ci95:.0f} bb/100 over 6,000 hands", flush=True)
    return own.bb_per_100 - own.ci95 > 30


def main(names: list[str]) -> bool:
    rivals = [bot for name, bot in BOTS.items() if name not in ("pro", "goldfish")]
    pairings = [(game, bot) for game in ("nlhe", "lhe", "plo", "draw") for bot in rivals if game in bot.games]
    pairings += [(game, probe) for game in ("nlhe", "lhe") for probe in PROBES]
    won = [heads_up(game, bot) for game, bot in pairings if not names or bot.name in names]
    return all([*won, bool(names) or six_handed()])


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
