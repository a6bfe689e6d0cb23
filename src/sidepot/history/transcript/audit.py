"""What the rules paid, held against what the site says it paid."""

from math import gcd

from sidepot.errors import InvalidError, quoted
from sidepot.history.payout import collected, pots_paid, raked_to, with_rake
from sidepot.history.transcript.model import Transcript
from sidepot.history.transcript.playing import Replayer
from sidepot.rules import Hand
from sidepot.rules.pots import split
from sidepot.rules.setup import Chips

_MOST_UNSTATED_RAKE = 0.1  # of the pot, besides a big blind for a jackpot


def audit(replayer: Replayer, transcript: Transcript) -> tuple[Hand, Chips | None]:
    """The hand, with the rake taken where the site took it, and the site's finishing stacks if they still differ.

    They may differ only by money from outside the pot, such as a cash-out, or by who got a split's odd chips.
    """
    for sums in (transcript.collected, transcript.aside, transcript.net):
        for name in sums.keys() - replayer.hand.state.setup.players:
            if sums[name]:
                raise InvalidError(f"{quoted(name)} is said to win or lose, but takes no part in the hand")
    hand, paid = (replayer.hand, None) if transcript.net_only else _audit_pots(replayer, transcript)
    if paid is None and not transcript.aside and not transcript.net:
        return hand, None
    state = hand.state
    stacks = list(state.stacks)
    for seat, (name, won) in enumerate(zip(state.setup.players, collected(state), strict=True)):
        stacks[seat] += (paid[seat] - won if paid else 0) + transcript.aside.get(name, 0)
        result = stacks[seat] - state.setup.stacks[seat]
        if abs(result - (stated := transcript.net.get(name, result))) >= 1:
            said, due = transcript.write_amount(stated), transcript.write_amount(result)
            raise InvalidError(f"the result of {quoted(name)} is said to be {said}, but is {due} by the rules")
    return hand, None if tuple(stacks) == state.stacks else tuple(stacks)


def _audit_pots(replayer: Replayer, transcript: Transcript) -> tuple[Hand, list[int] | None]:
    """The raked hand, and what the site paid each seat from the pots where the rules pay otherwise."""
    state = replayer.hand.state
    pot = sum(collected(state)) + state.setup.rake
    uncalled = _uncalled_in_pot(replayer, transcript, pot)
    paid = [max(transcript.collected.get(name, 0) - uncalled[seat], 0) for seat, name in enumerate(state.setup.players)]
    if transcript.total is not None and transcript.total - sum(uncalled) not in (pot, pot + transcript.gift):
        stated, went_in = transcript.write_amount(transcript.total), transcript.write_amount(pot + sum(uncalled))
        raise InvalidError(f"the summary has a pot of {stated}, but {went_in} went in")
    rake = (
        _unstated_rake(transcript, pot, sum(paid), state.setup.rules.min_bet)
        if transcript.rake is None
        else transcript.rake
    )
    hand = with_rake(replayer.hand, min(rake, pot))
    if collected(hand.state) == paid and not transcript.gift:
        return hand, None
    gifts = _gift_shares(hand, transcript.gift - max(rake - pot, 0))
    from_pots = [chips - gift for chips, gift in zip(paid, gifts, strict=True)]
    if collected(hand.state) != from_pots:
        hand = _raked_pot_by_pot(hand, transcript, from_pots) if rake else hand
        _require_odd_chips_only(hand, transcript, from_pots)
    return hand, paid


def _uncalled_in_pot(replayer: Replayer, transcript: Transcript, pot: int) -> list[int]:
    """By seat, the bets that nobody called and that the site counts as won."""
    state = replayer.hand.state
    overpaid = transcript.total is None and sum(transcript.collected.values()) > pot
    if transcript.returned is None and not overpaid:
        return [0] * len(state.stacks)
    seats = zip(state.setup.players, replayer.staked, state.setup.stacks, state.stacks, collected(state), strict=True)
    returned = transcript.returned or {}
    return [max(staked - (start - end + won) - returned.get(name, 0), 0) for name, staked, start, end, won in seats]


def _unstated_rake(transcript: Transcript, pot: int, paid: int, big_blind: int) -> int:
    """It is what was not paid out, where a site could have taken so much."""
    most = 0 if transcript.header.tournament else _MOST_UNSTATED_RAKE * pot + big_blind
    if not 0 <= pot - paid <= most:
        raise InvalidError(f"{transcript.write_amount(paid)} is paid out, but {transcript.write_amount(pot)} went in")
    return pot - paid


def _gift_shares(hand: Hand, gift: int) -> list[int]:
    """The house's money goes with the main pot."""
    shares = [0] * len(hand.holes)
    main = [award for award in hand.state.awards if award.pot == 0] if gift > 0 else []
    for award, chips in zip(main, split(gift, len(main) or 1), strict=False):
        for (seat, _), share in zip(award.shares, split(chips, len(award.shares)), strict=True):
            shares[seat] += share
    return shares


def _raked_pot_by_pot(hand: Hand, transcript: Transcript, paid: list[int]) -> Hand:
    """Sites fill the rake from the main pot first, where the rules would share it out."""
    if len(pots_paid(hand.state)) < 2:
        return hand
    whole, rake = with_rake(hand, 0), hand.state.setup.rake
    if len(pots := pots_paid(whole.state)) != len(transcript.pots):
        fitted = raked_to(whole, paid)
        return fitted if fitted.state.setup.rake == rake else hand
    rakes = tuple([pot.chips - left for pot, left in zip(pots, transcript.pots, strict=True)])
    return with_rake(whole, rake, rakes) if min(rakes) >= 0 and sum(rakes) == rake else hand


def _require_odd_chips_only(hand: Hand, transcript: Transcript, paid: list[int]) -> None:
    state, won = hand.state, collected(hand.state)
    # A site may split in larger chips than a cent, such as nickels. Then the blinds are made of those too.
    leeway = max(gcd(*paid, *state.setup.blinds, *state.setup.antes) - 1, 1) + bool(transcript.gift)
    # A pot that was cashed out goes to the house.
    sold = {
        seat
        for seat, name in enumerate(state.setup.players)
        if transcript.cashed_out.get(name) and paid[seat] < won[seat]
    }
    adds_up = sold or sum(won) == sum(paid)
    for seat, name in enumerate(state.setup.players):
        splits = sum(
            len(award.shares) > 1 or award.board for award in state.awards if seat in _winners(hand, award.pot)
        )
        if seat not in sold and abs(won[seat] - paid[seat]) > (splits * leeway if adds_up else 0):
            said, due = transcript.write_amount(paid[seat]), transcript.write_amount(won[seat])
            raise InvalidError(f"{quoted(name)} is said to collect {said}, but wins {due} by the rules")


def _winners(hand: Hand, pot: int) -> set[int]:
    return {seat for award in hand.state.awards if award.pot == pot for seat, _ in award.shares}
