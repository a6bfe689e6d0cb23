from sidepot.bots.scripted.chart import ChartPlayer
from sidepot.cards.hand_classes.tiers import Tier
from sidepot.cards.ranges import Range


class Aggressive(ChartPlayer):
    """Raises plenty of hands, bets middle pair or better, and calls with any pair."""

    tells = (0.1, 0.6, 0.25, 0.05)
    raises = Range.parse("55+, A2s+, K9s+, Q9s+, J9s+, T8s+, 98s, ATo+, KTo+, QTo+, JTo")
    calls = Range.parse("44-22, K8s-K5s, K2s, Q8s, J8s, T7s, 97s-75s, 87s-54s, A9o, A8o, Q9o, T9o, 98o")
    stands_anything = Range.parse("99+, AQ+")
    bets_with = Tier.MIDDLE_PAIR
    calls_with = Tier.BOTTOM_PAIR
