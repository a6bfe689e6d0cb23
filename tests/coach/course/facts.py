"""What a lesson may claim or ask of a hand, worked out by the engine, the calculator and the coach's meter."""

import re
from dataclasses import dataclass
from math import comb

import sidepot
from sidepot.bots import BOTS
from sidepot.cards.card import parse_cards
from sidepot.cards.hand_classes.made_hands import read_hands
from sidepot.cards.hand_classes.tiers import Tier
from sidepot.cards.holdings import INDEX, index_of
from sidepot.cards.value import evaluate
from sidepot.coach.course.deal import StackedDeal
from sidepot.coach.course.judging import judge_move
from sidepot.coach.drills.custom_spot import read_action
from sidepot.coach.explain.exploits import staying_in
from sidepot.coach.opponent_ranges import read_ranges
from sidepot.coach.opponents import meet
from sidepot.rules import Hand
from sidepot.solver.prizes import call_price

# Points by which a percentage may be off. A lesson's rules of thumb, and its figures for a range, are round ones.
LEEWAY = {"next card": 2, "wins": 3, "folds": 3, "top pair or better": 3}


@dataclass
class Facts:
    """A method for each, named as in a lesson's file. A chance is a float."""

    deal: StackedDeal
    hand: Hand
    read: bool = False
    choices: tuple = ()

    def holds(self, claim, said):
        name = claim.partition(": ")[0]
        if name in ("right", "wrong"):
            return judge_move(self.view, self.deal.bots(), self.move(said), self.read).right == (name == "right")
        found = self.value(claim)
        if isinstance(found, float):
            return abs(100 * found - int(said.removesuffix("%"))) <= LEEWAY.get(name, 0.5)
        return said == (f"{found:,}" if isinstance(found, int) else found)

    def value(self, claim):
        name, *detail = claim.split(": ")
        return None if name in ("right", "wrong") else getattr(self, name.replace(" ", "_"))(*detail)

    @property
    def view(self):
        return self.hand.view(self.deal.seat)

    def move(self, words):
        return read_action(words, self.view, own=True)

    def opponents(self):
        return [bot and BOTS[bot]() for bot in self.deal.bots()]

    def beliefs(self):
        return read_ranges(self.view, meet(self.view, self.opponents()))

    def your_hand(self):
        return evaluate(self.view.hole + self.view.board).category.capitalize()

    def kind_of_pair(self):
        (tier,), _ = read_hands([self.view.hole], self.view.board)
        over = self.view.hole[0].rank == self.view.hole[1].rank
        return {Tier.TOP_PAIR: "An overpair" if over else "Top pair", Tier.MIDDLE_PAIR: "A middle pair"}[tier]

    def winner(self):
        assert self.hand.state.over
        view = self.view
        gainers = [
            name for name, now, was in zip(view.players, view.stacks, view.starting_stacks, strict=True) if now > was
        ]
        return gainers[0] if gainers else "A split pot"

    def pot(self):
        return self.view.pot

    def to_call(self):
        return self.view.to_call

    def street(self):
        return f"The {self.hand.state.game.streets[self.view.street]}"

    def next_to_act(self):
        return self.view.players[self.hand.state.actor]

    def last_to_act(self):
        return self.view.players[self.hand.state.round.queue[-1]]

    def players_behind(self):
        return len(self.hand.state.round.queue) - 1

    def outs(self):
        return len(sidepot.outs(self.view.hole, self.view.board).cards)

    def next_card(self):
        return self.outs() / (50 - len(self.view.board))

    def flops_a_set(self):
        return 1 - comb(48, 3) / comb(50, 3)

    def flops_no_pair(self):
        return comb(44, 3) / comb(50, 3)

    def price(self):
        return self.view.pot_odds

    def share_of_the_prizes(self):
        view = self.view
        return sidepot.icm(view.starting_stacks, view.prizes)[view.seat] / sum(view.prizes)

    def price_in_prizes(self):
        return call_price(self.view)

    def folds_needed(self, bet):
        return self.move(bet).to / (self.view.pot + self.move(bet).to)

    def equity_before_the_flop(self):
        return sidepot.equity([self.view.hole, self.hand.holes[self.deal.rival_seat]]).equity[0]

    def wins(self):
        return float(sidepot.read_meter(self.view, self.opponents()).chance)

    def folds(self, bet):
        return 1 - staying_in(self.beliefs(), self.move(bet))[self.deal.rival_seat]

    def top_pair_or_better(self):
        beliefs, seat = self.beliefs(), self.deal.rival_seat
        tiers, _ = read_hands(beliefs.ranges[seat].rows.cards, self.view.board)
        return float(beliefs.shares(seat) @ (tiers >= Tier.TOP_PAIR))

    def fits(self):
        """The only choice with which the rival ever plays this way."""
        hands = self.beliefs().likelihoods[self.deal.rival_seat]
        odds = dict(zip(index_of(hands.rows.cards).tolist(), hands.weights, strict=True))
        (fitting,) = [each for each in self.choices if odds[INDEX[parse_cards(each)]] > 0]
        return fitting


def percentages(*texts):
    return set(re.findall(r"\d+%", " ".join(texts)))
