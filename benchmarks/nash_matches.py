"""`nash-fast` against the league and the probes, `nash` against five, and the exploiter against both.

Name parts to run only those: league, limit, probes, nash, six-handed, exploit, odd-sizes, exploit-fast.
"""

import sys
from math import inf

from _probes import PROBES, Huge, Tiny

import sidepot
from sidepot.bots import BOTS
from sidepot.bots.registry import quick_bots
from sidepot.kernels.threads import all_cores

SEED = 1001
# A no-limit match is as long as its margin needs: an equilibrium wins little from a player who risks little.
CLOSE = ("weak", "tight", "aggressive", "conservative", "nasty", "rock", "hunter", "station", "maniac")
LONG, SHORT, SLOW = 10_000, 1500, 4000
NO_LIMIT_HANDS = dict.fromkeys(CLOSE, LONG) | dict.fromkeys(("pro", "goldfish"), SLOW)
NASH = {BOTS["tight"]: 5000, BOTS["odds"]: 600, Tiny: 600, Huge: 800, BOTS["pro"]: 6000}
ODD_SIZES = "20,75,150,400"
EXPLOIT_SEEDS, ODD_SEED = (2001, 2002), 2004


def play(bot: str, rival: type[sidepot.Bot], hands: int, game: str = "nlhe", stack: int = 100) -> bool:
    own = sidepot.match([bot, rival], game=game, hands=hands, stack=stack, seed=SEED).bots[0]
    result = f"{own.bb_per_100:+.0f} ± {own.ci95:.0f} bb/100 over {hands:,} hands"
    print(f"{bot} v {rival.name}, {game} at {stack}: {result}", flush=True)
    if rival.name in ("pro", "goldfish"):
        return bot == "nash-fast" or own.bb_per_100 > 0
    return own.bb_per_100 > own.ci95


def six_handed(hands: int = 1440) -> bool:
    """Among five of `pro`, is it not clearly behind?"""
    own = sidepot.match(["nash", *["pro"] * 5], hands=hands, seed=SEED).bots[0]
    print(f"nash among five of pro: {own.bb_per_100:+.0f} ± {own.ci95:.0f} bb/100 over {hands:,} hands", flush=True)
    return own.bb_per_100 > -own.ci95


def league(game: str) -> list[bool]:
    hands = NO_LIMIT_HANDS if game == "nlhe" else {}
    rivals = [bot for bot in quick_bots(game) if bot.name != "nash-fast"]
    return [play("nash-fast", bot, hands.get(bot.name, SHORT), game) for bot in rivals]


def exploit(bot: str, hands: int, seed: int, sizes: str = "100,allin", under: float = inf) -> bool:
    """Do both settings' intervals, with their room for big pots, lie wholly under the mark?"""
    result = sidepot.exploit(bot, hands=hands, seed=seed, sizes=sizes, workers=all_cores())
    settings = ", ".join(f"{one.name} {one.bb_per_100:+.0f} ± {one.ci95:.0f}" for one in result.settings)
    gain = f"{result.bb_per_100:+.0f} ± {result.ci95:.0f} bb/100 over {hands:,} hands"
    print(f"exploiter of {bot}, seed {seed}, sizes {sizes}: {gain} ({settings})", flush=True)
    return all(one.bb_per_100 + one.ci95 < under for one in result.settings)


PARTS = {
    "league": lambda: league("nlhe"),
    "limit": lambda: league("lhe"),
    "probes": lambda: [play("nash-fast", bot, SHORT, stack=stack) for stack in (20, 100, 200) for bot in PROBES],
    "nash": lambda: [play("nash", rival, hands) for rival, hands in NASH.items()],
    "six-handed": lambda: [six_handed()],
    "exploit": lambda: [exploit("nash", 2000, seed, under=0) for seed in EXPLOIT_SEEDS],
    "odd-sizes": lambda: [exploit("nash", 3000, ODD_SEED, ODD_SIZES, under=25)],
    "exploit-fast": lambda: [exploit("nash-fast", 1000, EXPLOIT_SEEDS[0])],
}

if __name__ == "__main__":
    met = [met for part in sys.argv[1:] or PARTS for met in PARTS[part]()]
    sys.exit(not all(met))
