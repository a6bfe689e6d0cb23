"""What the rules paid, held against what the site says it paid."""

from dataclasses import replace

from sidepot.errors import InvalidError, quoted
from sidepot.history.pokerstars.amounts import write_amount
from sidepot.history.pokerstars.transcript import Transcript
from sidepot.rules import Hand, State
from sidepot.rules.setup import Chips


def audit(hand: Hand, transcript: Transcript) -> tuple[Hand, Chips | None]:
    """The hand, with the rake taken where the site took it, and the site's finishing stacks if they still differ.

    They may differ for two reasons only: a player cashed out, or an odd chip went to another of those who split.
    """
    players, cents = hand.state.setup.players, transcript.in_cents
    won = _won(hand.state)
    if (went_in := sum(won) + transcript.rake) != transcript.total:
        stated = write_amount(transcript.total or 0, cents)
        raise InvalidError(f"the summary has a pot of {stated}, but {write_amount(went_in, cents)} went in")
    collected = [transcript.collected.get(name, 0) for name in players]
    if won != collected and transcript.rake and transcript.pots:
        hand = _raked_pot_by_pot(hand, transcript.pots)
        won = _won(hand.state)
    if won == collected and not transcript.cashed_out:
        return hand, None

    for seat, name in enumerate(players):
        splits = sum(
            len(award.shares) > 1 or award.board for award in hand.state.awards if seat in _in(hand, award.pot)
        )
        if name in transcript.cashed_out:
            collected[seat] += transcript.cashed_out[name]
        elif abs(won[seat] - collected[seat]) > (splits if transcript.cashed_out or sum(won) == sum(collected) else 0):
            said, due = write_amount(collected[seat], cents), write_amount(won[seat], cents)
            raise InvalidError(f"{quoted(name)} is said to collect {said}, but wins {due} by the rules")
    return hand, tuple([stack - won[seat] + collected[seat] for seat, stack in enumerate(hand.state.stacks)])


def _won(state: State) -> list[int]:
    won = [0] * len(state.stacks)
    for award in state.awards:
        for seat, chips in award.shares:
            won[seat] += chips
    return won


def _in(hand: Hand, pot: int) -> set[int]:
    """Those who won some of this pot."""
    return {seat for award in hand.state.awards if award.pot == pot for seat, _ in award.shares}


def _raked_pot_by_pot(hand: Hand, after_rake: Chips) -> Hand:
    """The site fills its rake from the main pot first, where the rules would share it out."""
    setup = hand.state.setup
    awards = Hand.start(replace(setup, rake=0), hand.events).state.awards
    if awards[-1].pot + 1 != len(after_rake):
        return hand
    rakes = [-chips for chips in after_rake]
    for award in awards:
        rakes[award.pot] += sum([chips for _, chips in award.shares])
    if min(rakes) < 0 or sum(rakes) != setup.rake:
        return hand
    return Hand.start(replace(setup, pot_rakes=tuple(rakes)), hand.events)
