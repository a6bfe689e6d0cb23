from sidepot.bots.scripted.chart import ChartPlayer
from sidepot.cards.hand_classes.tiers import Tier
from sidepot.cards.ranges import Range


class Tight(ChartPlayer):
    """Waits for good cards, bets top pair or better, and never bluffs."""

    tells = (0.55, 0.05, 0.0, 0.4)
    raises = Range.parse("99+, A9s+, KTs+, QTs+, JTs, AQo+, KQo")
    calls = Range.parse("88-33, A8s, A7s, A5s-A2s, K9s, Q9s, J9s, T8s+, 98s, 87s, AJo, ATo, KJo, QTo+, JTo")
    bets_with = Tier.TOP_PAIR
    calls_with = Tier.MIDDLE_PAIR
