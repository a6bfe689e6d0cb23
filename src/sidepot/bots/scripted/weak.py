from sidepot.bots.scripted.chart import ChartPlayer
from sidepot.cards.hand_classes.tiers import Tier
from sidepot.cards.ranges import Range


class Weak(ChartPlayer):
    """Plays not to lose: raises ten hands, and bets only three of a kind or better."""

    tells = (0.8, 0.05, 0.0, 0.15)
    raises = Range.parse("JJ+, AJs+, KJs+, AKo")
    calls = Range.parse("TT-77, ATs-A2s, KTs-K8s, Q9s+, J9s+, T8s+, AQo-ATo, KJo+, QJo")
    bets_with = Tier.TRIPS_OR_BETTER
    calls_with = Tier.TOP_PAIR
