"""What a tournament's prizes make of one hand: its terms, and what its endings are worth to a seat by ICM.

Worths are in big blinds at their mean worth, so that they can stand where chips do.
"""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sidepot.cards.holdings import Weights
from sidepot.rules import Public, Setup
from sidepot.rules.action import CALL, FOLD
from sidepot.rules.betting import Round
from sidepot.solver.core.terms import Terms
from sidepot.solver.multiway.payoffs import payoffs_of, worth_of

LEAST_WORTH = 1e-3  # of a chip, beside the mean: to one who is sure of a satellite's seat, more are worth nothing


class PotWorth(NamedTuple):
    gain: float  # from winning it
    rivals: tuple[int, ...]


class Ending(NamedTuple):
    """What a seat has once the betting is over."""

    losing: float  # if it wins no pot, or has folded
    pots: tuple[PotWorth, ...] = ()  # those that it is in
    tying: float = 0.0  # what a split of a heads-up all-in adds to half a win and half a loss

    @property
    def winning(self) -> float:
        return self.losing + sum(pot.gain for pot in self.pots)

    def times(self, factor: float) -> "Ending":
        pots = tuple([PotWorth(factor * gain, rivals) for gain, rivals in self.pots])
        return Ending(factor * self.losing, pots, factor * self.tying)


@lru_cache(64)
def terms_of(setup: Setup) -> Terms:
    """For sound play: without the names, or the rake and second boards that a history knows only afterwards."""
    plain = replace(setup, players=("",) * len(setup.stacks), rake=0, pot_rakes=(), runs=1, prizes=(), field=())
    prizes = at_stake(setup)
    return Terms(plain, prizes=prizes, field=tuple(sorted(setup.field)) if prizes else ())


def by_prizes(setup: Setup) -> Terms | None:
    """Its terms, where they are not those of a game for chips."""
    return terms if setup.prizes and (terms := terms_of(setup)).prizes else None


def at_stake(setup: Setup) -> tuple[float, ...]:
    """What each place pays beyond the last, scaled to the big blinds in play. Empty where chips are all that count."""
    players = len(setup.stacks) + len(setup.field)
    sure = setup.prizes[players - 1] if len(setup.prizes) >= players else 0
    above = [prize - sure for prize in setup.prizes if prize > sure]
    if len(above) < 2:
        return ()
    scale = (sum(setup.stacks) + sum(setup.field)) / setup.rules.min_bet / sum(above)
    return tuple([prize * scale for prize in above])


def ended(round: Round) -> Round:
    """The betting, if nobody puts in another chip."""
    while round.queue:
        round = round.play(FOLD if round.to_call(round.queue[0]) else CALL)
    return round


@lru_cache(4096)
def ending_for(terms: Terms, round: Round, seat: int) -> Ending:
    """Where the hand is checked down from here. Each rival is as likely to win a pot that the seat loses."""
    round = ended(round)
    if not round.pot:  # it has been paid out
        return Ending(float(worth_of(terms, np.array([round.stacks], float))[0, seat]))
    payoffs = payoffs_of(terms, 5, [round], np.zeros(len(round.stacks)), {})
    if seat not in round.live:
        return Ending(float(payoffs.watching[0, list(round.live), seat].mean()))
    pots = [
        PotWorth(gain, tuple([rival for rival in round.live if rival != seat and contenders >> rival & 1]))
        for gain, contenders in zip(payoffs.gains[:, seat].tolist(), payoffs.contenders.tolist(), strict=True)
        if contenders >> seat & 1
    ]
    return Ending(float(payoffs.losing[0, seat]), tuple(pots), float(payoffs.tying[0, seat]))


def call_price(public: Public) -> float:
    """The pot odds, in prize money where there is any: the chance of winning at which a call is worth a fold."""
    if not public.to_call or not (terms := by_prizes(public.state.setup)):
        return public.pot_odds
    seat, round = public.seat, public.state.round
    folded, called = (ending_for(terms, round.play(action), seat) for action in (FOLD, CALL))
    at_risk, swing = folded.losing - called.losing, called.winning - called.losing
    return min(max(at_risk / swing, 0.0), 1.0) if swing > 0 else 0.0


def transfers(terms: Terms, round: Round, seat: int, rival: int, amounts: Weights) -> Weights:
    """By amount: the worths of the two, if the seat takes so many chips from the rival.

    Before that each has their bet back, and half of the rest of the pot.
    """
    pair, stacks = [seat, rival], np.tile(np.array(round.stacks, float), (len(amounts), 1))
    stacks[:, pair] += np.array(round.bets)[pair] + _half_pot(round, seat, rival) + np.outer(amounts, [1, -1])
    return worth_of(terms, stacks.round(1))[:, pair]


def bubble_factor(terms: Terms, round: Round, seat: int, rival: int, risked: float) -> float:
    """What each chip lost to the rival costs, over what each chip won gains, if the seat puts in so many more."""
    half, level = _half_pot(round, seat, rival), round.bets[seat] + risked
    matched = min(level, round.bets[rival] + round.stacks[rival])
    amounts = np.array([-half - matched, -half - round.bets[seat], half + matched])
    if amounts[0] >= amounts[1]:
        return 1.0
    losing, winning = np.diff(transfers(terms, round, seat, rival, amounts)[:, 0]) / np.diff(amounts) * terms.big_blind
    return max(float(losing / max(winning, LEAST_WORTH)), 1.0)


def risk_premium(setup: Setup, round: Round, cost: float) -> float:
    """What prizes add to chips that the seat to act loses to the largest bet, or else to the largest stack."""
    if not (terms := by_prizes(setup)):
        return 0.0
    seat = round.queue[0]
    rival = max(set(round.live) - {seat}, key=lambda other: (round.bets[other], round.stacks[other], other))
    return cost * (bubble_factor(terms, round, seat, rival, cost) - 1)


def _half_pot(round: Round, seat: int, rival: int) -> float:
    return (round.pot - round.bets[seat] - round.bets[rival]) / 2
