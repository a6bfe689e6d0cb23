"""The hero's later play in a rollout: what is best after one round of replies, were the hand then checked down.

It sees the ranges and the cards dealt so far, and so neither a holding nor a card to come.
"""

import math
from typing import Any

import numpy as np

from sidepot.coach.search.hero_equity import HeroEquity
from sidepot.coach.search.tree import SearchNode
from sidepot.ranges.weighted import WeightedRange
from sidepot.rules import Action, Public
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.sizing import BetSizer
from sidepot.solver.prizes import risk_premium

_STRONG = 1.2  # times an equal share of the pot
# The bets tried, as shares of the pot: against one opponent and against several, with other hands and with strong ones.
_SIZES = ((0, 2 / 3), (0.5, 1, math.inf)), ((1 / 3,), (1, math.inf))
SIZER = BetSizer(min_gap=1.22)  # sizes that are much alike are not worth searching apart
_CAUTION = 0.1  # chips cost this much more while there is betting to come, which may force the hand out


def later_choice(node: SearchNode, equity: HeroEquity) -> Action:
    public = Public(node.state, node.tree.seat)
    ranges = [node.ranges[seat] for seat in node.rivals]
    if not all(equity.against(hands, True)[0] for hands in ranges):
        # The guides never play this way, so it is rare, and presumably strong.
        anyone = [WeightedRange.even(hands.rows) for hands in ranges]
        return CALL if equity.share(anyone, True) ** 8 >= public.pot_odds else FOLD
    best = CALL
    most = _estimate(node, CALL, equity) if public.to_call or public.legal.can_raise else 0.0
    if public.to_call and most < 0:
        best, most = FOLD, 0.0
    strong = bool(equity.share(ranges, True) * (len(ranges) + 1) > _STRONG)
    for action in SIZER.menu(node.state.round, _SIZES[len(ranges) > 1][strong]):
        if (value := _estimate(node, action, equity)) > most + 1e-6:
            best, most = action, value
    return best


def _estimate(node: SearchNode, action: Action, equity: HeroEquity) -> float:
    """The action's value in chips, after one round of replies.

    With several opponents, `won` and its like have an entry for each runout.
    """
    state = node.state
    hero = node.tree.seat
    rivals = node.rivals
    round, alone = state.round, len(rivals) == 1
    totals = [bet + stack for bet, stack in zip(round.bets, round.stacks, strict=True)]
    level = min(action.to or round.bets[hero] + round.to_call(hero), max(totals[seat] for seat in rivals))
    level = max(level, round.bets[hero])
    cost = level - round.bets[hero]
    pot = round.pot + cost - sum([bet - level for bet in round.bets if bet > level])
    caution = _CAUTION * (state.street < len(state.game.streets) - 1)
    node.tree.work += 40 * len(rivals)

    def beats(hands: WeightedRange) -> tuple[float, Any]:
        """Its weight, and the hero's chance against it."""
        weight, won = equity.against(hands, True)
        if alone or not weight:
            return weight, won / weight if weight else 0.0
        by_runout, won_by_runout = equity.by_runout(hands, True)
        return weight, won_by_runout / np.maximum(by_runout, 1e-30)

    won: Any = 1.0  # the chance that nobody so far has raised, or called and won
    gain: Any = pot  # and that times the pot
    quiet = folds = 1.0  # the chances that nobody raises, and that everybody folds
    raises, survives = [], {}
    replies = _replies(node, action)
    for seat in rivals:
        whole, chance = beats(node.ranges[seat])
        folded = raised = 0.0
        if seat in replies:
            chance = 0.0
            for reply, hands in replies[seat].items():
                weight, against = beats(hands)
                if reply.kind == "fold":
                    folded = weight / whole
                elif reply.kind == "call":
                    chance = against * (weight / whole)
                elif weight:
                    raised += weight / whole
                    raises.append((seat, min(reply.to, totals[hero]), quiet * weight / whole, against))
        paid = max(min(level, totals[seat]) - round.bets[seat], 0)
        won, gain = won * (chance + folded), gain * (chance + folded) + won * chance * paid
        quiet, folds = quiet * (1 - raised), folds * folded
        survives[seat] = (chance + folded) / (1 - raised) if raised < 1 - 1e-9 else beats(node.ranges[seat])[1]

    value = _mean(gain) - cost
    for raiser, to, odds, chance in raises:
        for seat in rivals:
            chance = chance if seat == raiser else chance * survives[seat]
        larger = pot + 2 * to - level - min(round.bets[raiser], level)
        value += odds * max(_mean(chance) * larger - (to - level) * (1 + caution * (to < totals[hero])), 0)
    if action.kind == "raise":
        guides = node.ranges[rivals[0]]
        if guides.rows.guides is not None:  # a sample may lack the few hands that would call and win
            value -= 2 * cost / (np.count_nonzero(equity.weights(guides, True)) + 1)
    elif level == min(totals[hero], max(totals[seat] for seat in rivals)):
        caution = 0
    risk = risk_premium(state.setup, round, cost)
    return float(value - caution * cost * (1 - folds) - risk * (1 - _mean(won)))


def _replies(node: SearchNode, action: Action) -> dict[int, dict[Action, WeightedRange]]:
    """Once round the table. Each opponent is asked as if those before had done the likelier of folding and calling."""
    replies: dict[int, dict[Action, WeightedRange]] = {}
    queue = node.state.round.queue
    if action.kind == "call" and len(queue) == 1:
        return replies
    step, node = node.state.step, node.after(action)
    while node.state.step == step and (seat := node.state.actor) is not None:
        replies[seat] = node.replies
        quiet = [reply for reply in (CALL, FOLD) if reply in node.replies]
        if len(node.state.round.queue) == 1 or not quiet:
            break
        node = node.after(max(quiet, key=lambda reply: replies[seat][reply].weights.sum()))
    return replies


def _mean(chips: Any) -> float:
    return float(chips.mean() if isinstance(chips, np.ndarray) else chips)
