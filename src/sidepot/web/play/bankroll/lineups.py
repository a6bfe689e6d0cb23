"""The ranked tables. Results are stored under a line-up's key, so one that changes needs a new key."""

from dataclasses import dataclass, replace

from sidepot.errors import InvalidError, quoted
from sidepot.play import Player, Sitting
from sidepot.play.sitting import Reputation
from sidepot.rules import Stakes


@dataclass(frozen=True)
class RankedLineup:
    key: str
    name: str
    about: str
    level: int  # of difficulty, from 1, and the points that each hand earns
    stakes: Stakes
    bots: tuple[str, ...]

    @property
    def buy_in(self) -> int:
        return 100 * self.stakes.big_blind

    def deal(self, hands_before: int, reputation: Reputation | None = None) -> Sitting:
        """Seats the player in chair 0: first in the big blind, and later wherever they left off.

        A random place would not do: leaving just before each big blind would then dodge most of them.
        """
        players = [Player("You"), *map(Player.of_bot, self.bots)]
        first_button = max(len(players) - 2, 1)
        button = (first_button + hands_before) % len(players)
        stacks, known = [self.buy_in] * len(players), {0: reputation or {}}
        sitting = Sitting.start(players, "nlhe", self.stakes, stacks, rebuys=True, button=button, reputations=known)
        # Bots rebuy for nothing. The player's chips must come from the bankroll.
        return replace(sitting, table=replace(sitting.table, rebuys=(0, *sitting.table.rebuys[1:])))


LINEUPS = {
    lineup.key: lineup
    for lineup in (
        RankedLineup(
            "kitchen",
            "Kitchen table",
            "Three who hardly look at their cards, and two who wait for a big hand.",
            1,
            Stakes(5, 10),
            ("chump", "weak", "conservative", "chump", "weak"),
        ),
        RankedLineup(
            "club",
            "Club night",
            "Three play by a chart, and two on a whim. Work out who is who.",
            2,
            Stakes(10, 20),
            ("weak", "tight", "aggressive", "chump", "conservative"),
        ),
        RankedLineup(
            "back-room",
            "Back room",
            "Four who play by a chart, and one who gives chips away.",
            3,
            Stakes(25, 50),
            ("tight", "aggressive", "conservative", "tight", "weak"),
        ),
        RankedLineup(
            "high-table",
            "High table",
            "Nobody plays on a whim. After the flop, a bet means at least a pair.",
            4,
            Stakes(50, 100),
            ("aggressive", "tight", "aggressive", "tight", "aggressive"),
        ),
        RankedLineup(
            "shark-tank",
            "Shark tank",
            "They study you, and they remember your last visit.",
            5,
            Stakes(50, 100),
            ("pro", "pro", "goldfish", "pro", "pro"),
        ),
        RankedLineup(
            "summit",
            "The summit",
            "Sound poker from every seat, and none adapts to you. Breaking even is a feat.",
            6,
            Stakes(50, 100),
            ("nash", "nash-fast", "nash-fast", "nash", "nash-fast"),
        ),
    )
}


def find_lineup(key: str) -> RankedLineup:
    if key not in LINEUPS:
        raise InvalidError(f"there is no line-up {quoted(key)}: choose from {', '.join(LINEUPS)}")
    return LINEUPS[key]
