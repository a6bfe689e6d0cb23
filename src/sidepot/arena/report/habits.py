"""The style statistics, in a beginner's words."""

from collections import Counter

from sidepot.stats.hud import ENOUGH, STATISTICS

# A count, the shares between which it is unremarkable, and what to say below and above them.
_REMARKS = {
    "entered": (0.12, 0.9, "It plays very few hands, so forced bets wear it down.", "It plays nearly every hand."),
    "raised": (0.05, 0.8, "It seldom raises early, so others see cards cheaply.", "It raises with almost anything."),
    "later raises": (0.1, 0.6, "It seldom bets later, so its good hands win little.", "It bets most of the time."),
    "later folds": (
        0.15,
        0.65,
        "It seldom folds, so it pays off good hands.",
        "It folds to most bets: bluffs beat it.",
    ),
    "showdowns won": (0.4, 1.0, "It often reaches the showdown with the worse hand.", ""),
}


def remarks(counts: Counter[str]) -> list[str]:
    """Rules of thumb: where to look first, and no proof of a leak."""
    said = []
    for statistic in STATISTICS:
        if statistic.counted in _REMARKS and counts[statistic.out_of] >= ENOUGH:
            low, high, below, above = _REMARKS[statistic.counted]
            if not low <= (share := statistic.share(counts) or 0.0) <= high:
                said.append(below if share < low else above)
    return said
