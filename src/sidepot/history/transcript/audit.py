"""What the rules paid, held against what the site says it paid."""

from math import gcd

from sidepot.errors import InvalidError, quoted
from sidepot.history.payout import collected, with_rake
from sidepot.history.transcript.model import Transcript
from sidepot.rules import Hand
from sidepot.rules.setup import Chips


def audit(hand: Hand, transcript: Transcript) -> tuple[Hand, Chips | None]:
    """The hand, with the rake taken where the site took it, and the site's finishing stacks if they still differ.

    They may differ for two reasons only: a player cashed out, or those who split got the odd chips otherwise.
    """
    players = hand.state.setup.players
    won = collected(hand.state)
    if (went_in := sum(won) + transcript.rake) != transcript.total:
        stated = transcript.write_amount(transcript.total or 0)
        raise InvalidError(f"the summary has a pot of {stated}, but {transcript.write_amount(went_in)} went in")
    paid = [transcript.collected.get(name, 0) for name in players]
    if won != paid and transcript.rake and transcript.pots:
        hand = _raked_pot_by_pot(hand, transcript.pots)
        won = collected(hand.state)
    if won == paid and not transcript.cashed_out:
        return hand, None

    # A site may split in larger chips than a cent, such as nickels. Then the blinds are made of those too.
    leeway = max(gcd(*paid, *hand.state.setup.blinds, *hand.state.setup.antes) - 1, 1)
    adds_up = transcript.cashed_out or sum(won) == sum(paid)
    for seat, name in enumerate(players):
        splits = sum(
            len(award.shares) > 1 or award.board for award in hand.state.awards if seat in _winners(hand, award.pot)
        )
        if name in transcript.cashed_out:
            paid[seat] += transcript.cashed_out[name]
        elif abs(won[seat] - paid[seat]) > (splits * leeway if adds_up else 0):
            said, due = transcript.write_amount(paid[seat]), transcript.write_amount(won[seat])
            raise InvalidError(f"{quoted(name)} is said to collect {said}, but wins {due} by the rules")
    return hand, tuple([stack - won[seat] + paid[seat] for seat, stack in enumerate(hand.state.stacks)])


def _winners(hand: Hand, pot: int) -> set[int]:
    return {seat for award in hand.state.awards if award.pot == pot for seat, _ in award.shares}


def _raked_pot_by_pot(hand: Hand, after_rake: Chips) -> Hand:
    """The site fills its rake from the main pot first, where the rules would share it out."""
    setup = hand.state.setup
    awards = with_rake(hand, 0).state.awards
    if awards[-1].pot + 1 != len(after_rake):
        return hand
    rakes = [-chips for chips in after_rake]
    for award in awards:
        rakes[award.pot] += sum([chips for _, chips in award.shares])
    if min(rakes) < 0 or sum(rakes) != setup.rake:
        return hand
    return with_rake(hand, setup.rake, tuple(rakes))
