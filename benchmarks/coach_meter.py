"""Is the meter calibrated? One decision from each hand, and then the cards dealt out to everyone still in.

Each decision is taken with a fixed chance as it comes, and a hand that ends first is not counted. Picking among a
finished hand's decisions would not do: how long a hand lasts depends on the hidden cards.
"""

from random import Random

import numpy as np
from _turns import seated, turns

from sidepot import Action, read_meter
from sidepot.bots import Bot, choose
from sidepot.ranges.draw import sound_discard
from sidepot.rules import Act, Dealer, Hand

HOLDEM = ("weak", "tight", "aggressive", "chump", "conservative", "odds", "aggressive-loose", "conservative-tight")
RUNS = [
    ("Hold'em", ("nlhe", "lhe"), HOLDEM, (2, 2, 3, 4, 6, 9), 20_000),
    ("Omaha", ("plo",), ("chump", "odds"), (2, 3, 4), 1000),
    ("Draw", ("draw",), ("mirror", "nasty", "bluffer", "chump"), (2, 2, 3, 4), 1500),
]


def dealt_out(hand: Hand, dealer: Dealer, bots: list[Bot], hero: int, random: Random) -> float:
    """The hero's share when everyone calls."""
    while (seat := hand.state.actor) is not None:
        view = hand.view(seat)
        action = Action.call() if view.kind == "bet" else choose(bots[seat], view, random)
        if view.kind == "discard" and seat == hero:
            action = Action.discard_mask(sound_discard(view.hole)).with_cards(view.hole)
        hand = dealer.advance(hand.apply(Act(seat, action)))
    state = hand.state
    values = {seat: state.game.ranking.score(hand.holes[seat], state.board) for seat in state.live}
    winners = [seat for seat in values if values[seat] == max(values.values())]
    return (hero in winners) / len(winners)


def main() -> None:
    for title, games, names, sizes, hands in RUNS:
        random, found = Random(2), []
        while len(found) < hands:
            bots, dealer, start = seated(random.choice(games), random.choices(names, k=random.choice(sizes)), random)
            for hand, act in turns(bots, dealer, start, random):
                if random.random() < (0.2 if hand.state.street else 0.05):
                    meter = read_meter(hand.view(act.seat), bots)
                    found.append((meter.chance, dealt_out(hand, dealer, bots, act.seat, random)))
                    break
        chance, won = np.array(found).T
        print(
            f"\n{title}\n\n| Meter | Decisions | Said | Won | Standard errors apart |\n| --- | --- | --- | --- | --- |"
        )
        for tenth in range(10):
            rows = np.minimum(chance * 10, 9).astype(int) == tenth
            misses = (won - chance)[rows]
            apart = misses.mean() / misses.std(ddof=1) * len(misses) ** 0.5
            said = f"{chance[rows].mean():.1%} | {won[rows].mean():.1%}"
            print(f"| {10 * tenth}–{10 * tenth + 10}% | {rows.sum():,} | {said} | {apart:+.1f} |", flush=True)


if __name__ == "__main__":
    main()
