"""What the rules paid, held against what a file says was paid."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from sidepot.rules import Act, Event, Hand, State
from sidepot.rules.betting import Round
from sidepot.rules.pots import Award, Pot, split, take_rake
from sidepot.rules.setup import Chips


def collected(state: State) -> list[int]:
    """What each seat took from the pots."""
    won = [0] * len(state.stacks)
    for award in state.awards:
        for seat, chips in award.shares:
            won[seat] += chips
    return won


def with_rake(hand: Hand, rake: int, pot_rakes: Chips = ()) -> Hand:
    """A finished hand under another rake. Where it had none, the same winners share less, with no replay."""
    state = hand.state
    if (rake, pot_rakes) == (state.setup.rake, state.setup.pot_rakes):
        return hand
    setup = replace(state.setup, rake=rake, pot_rakes=pot_rakes)
    if state.setup.rake:
        return Hand.start(setup, hand.events)
    parts = [split(pot.chips, len(state.boards)) for pot in take_rake(pots_paid(state), rake, pot_rakes)]
    awards, stacks = [], list(state.stacks)
    for award in state.awards:
        shares = []
        for (seat, before), after in zip(
            award.shares, split(parts[award.pot][award.board], len(award.shares)), strict=True
        ):
            shares.append((seat, after))
            stacks[seat] += after - before
        awards.append(Award(award.pot, award.board, tuple(shares)))
    round = structs.replace(state.round, stacks=tuple(stacks))
    return structs.replace(hand, state=structs.replace(state, setup=setup, awards=tuple(awards), round=round))


def pots_paid(state: State) -> list[Pot]:
    """After rake, the main pot first. They name no seats."""
    chips: dict[int, int] = {}
    for award in state.awards:
        chips[award.pot] = chips.get(award.pot, 0) + sum([share for _, share in award.shares])
    return [Pot(total, ()) for total in chips.values()]


def raked_to(hand: Hand, winnings: Sequence[float]) -> Hand:
    """A finished hand with no rake, less what its `winnings` fall short of the pots."""
    won = collected(hand.state)
    if (rake := int(round(sum(won) - sum(winnings), 3))) < 1:
        return hand
    raked = with_rake(hand, rake)
    if not differs(winnings, collected(raked.state)):
        return raked
    # Sites fill the rake from the main pot first, where the rules share it out.
    short = [int(chips - said) for chips, said in zip(won, winnings, strict=True)]
    pot_rakes: dict[int, int] = {}
    for award in hand.state.awards:
        for seat, chips in award.shares:
            taken = max(min(short[seat], chips), 0)
            short[seat] -= taken
            pot_rakes[award.pot] = pot_rakes.get(award.pot, 0) + taken
    by_pot = with_rake(hand, rake, tuple(pot_rakes.values())) if sum(pot_rakes.values()) == rake else raked
    return raked if differs(winnings, collected(by_pot.state)) else by_pot


def pots_only(winnings: Sequence[float], hand: Hand) -> Sequence[float]:
    """Some sites count a bet that nobody called among what its owner collects."""
    state = hand.state
    if sum(winnings) <= sum(collected(state)) + state.setup.rake:
        return winnings
    before, back = State.start(state.setup), [0] * len(winnings)
    for event in state.events:
        after = before.apply(event)
        if any(before.round.bets) and not any(after.round.bets):
            last = round_before_gathering(before, event)
            back = [
                chips + now - then for chips, now, then in zip(back, last.closed().stacks, last.stacks, strict=True)
            ]
        before = after
    return [max(said - chips, 0) for said, chips in zip(winnings, back, strict=True)]


def round_before_gathering(before: State, event: Event) -> Round:
    """The round that this event ends, with its last bets still out."""
    return before.round.play(event.action) if isinstance(event, Act) and not before.waiting else before.round


def differs(said: Sequence[float], due: Sequence[int]) -> bool:
    """By a whole chip, or in the total: some files split an odd chip in halves."""
    gaps = [stated - chips for stated, chips in zip(said, due, strict=True)]
    return any(abs(gap) >= 1 for gap in gaps) or abs(sum(gaps)) > 0.001
