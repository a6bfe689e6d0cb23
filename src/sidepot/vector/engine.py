"""The rules of hold'em and Omaha over flat records. `rules/` is the reference, and a test plays both alike.

Every stack is at least a big blind, and nobody folds where a check is free. So the blinds are whole, each hand has a
decision, and each pot has a live player.
"""

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.hand_classes.draws import count_bits
from sidepot.kernels.jit import inline
from sidepot.vector.layout import note_action
from sidepot.vector.records import BOARD_CARDS, NOT_ACTED, PER_STREET, STREETS, Record, Records

_FIRST_BIG_BET = 2  # the turn


@inline
def mixed(counter: np.uint64) -> np.uint64:
    """SplitMix64: random bits from a counter."""
    bits = counter * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)


@inline
def below(bits: np.uint64, count: int) -> int:
    """A number from 0 to `count` - 1, which is under 2**24."""
    return int(np.int64((bits >> np.uint64(24)) * np.uint64(count) >> np.uint64(40)))


@inline
def _roll(table: Record, count: int) -> int:
    table.random += np.uint64(1)
    return below(mixed(table.random), count)


@inline
def _draw(table: Record, dealt: int) -> int:
    """A step of the Fisher-Yates shuffle, which is fair from any order of the deck."""
    pick = dealt + _roll(table, 52 - dealt)
    card = table.deck[pick]
    table.deck[pick] = table.deck[dealt]
    table.deck[dealt] = card
    return int(card)


@inline
def deal(rules: Record, table: Record, players: Records) -> None:
    """All of a hand's cards are drawn at once, so that no action changes those of this hand or a later one."""
    dealt = table.pot = table.all_chips = table.deepest = table.active = 0
    for seat in range(len(players)):
        player, least, most = players[seat], rules.least_stacks[seat], rules.most_stacks[seat]
        player.start = least + _roll(table, most - least + 1) if least < most else least
        player.bet = rules.blinds[seat]
        player.stack = player.start - player.bet
        player.faced = NOT_ACTED
        for nth in range(STREETS * PER_STREET):
            player.betting[nth] = 0
        for nth in range(rules.hole_cards):
            player.hole[nth] = _draw(table, dealt)
            dealt += 1
        table.pot += player.bet
        table.all_chips += player.start
        table.deepest = max(table.deepest, player.start)
        table.active |= (player.stack > 0) << seat
    for nth in range(BOARD_CARDS):
        table.board[nth] = _draw(table, dealt + nth)
    table.live = (1 << len(players)) - 1
    table.street = table.board_size = 0
    _open_round(table, rules.first_to_act, rules.big_blind, rules.big_blind)


@inline
def _open_round(table: Record, first: int, unit: int, price: int) -> None:
    table.price = table.counted = price
    table.unit = unit
    table.full_bets = price > 0
    table.queue = table.active
    table.actor = _clockwise(table.queue, first)


@inline
def _clockwise(seats: int, first: int) -> int:
    """The first of these seats, from `first` on."""
    later = seats >> first << first
    seats = later if later else seats
    return count_bits((seats & -seats) - 1)


@inline
def several(seats: int) -> bool:
    return seats & (seats - 1) != 0


@inline
def owed(table: Record, player: Record) -> int:
    return int(min(table.price - player.bet, player.stack))


@inline
def _is_full(rules: Record, table: Record, rise: int) -> bool:
    """Does a rise of this much count as a bet, and reopen the betting? In limit, half a bet does."""
    return bool((2 * rise if rules.fixed_sizes else rise) >= table.unit)


@inline
def raise_bounds(rules: Record, table: Record, players: Records) -> tuple[int, int]:
    """The least and the most that the seat to act may raise to. Both are 0 where it may not."""
    player, price = players[table.actor], table.price
    all_in, reach = player.stack + player.bet, 0
    for seat in range(len(players)):
        rival = (table.active >> seat & 1) * (seat != table.actor)
        reach = max(reach, rival * (players[seat].stack + players[seat].bet))
    reopened = (player.faced == NOT_ACTED) | _is_full(rules, table, price - player.faced)
    allowed = (min(all_in, reach) > price) & (table.full_bets <= rules.max_raises) & reopened

    least, most = price + table.unit, all_in
    if rules.fixed_sizes:
        least = most = table.counted + table.unit
    elif rules.pot_limit:
        most = price + max(table.pot + owed(table, player), table.unit)
    return allowed * min(least, all_in), allowed * min(most, all_in)


@inline
def act(rules: Record, table: Record, players: Records, folds: bool, raise_to: int) -> None:
    """The seat to act folds, raises or else calls. The hand goes on to its next decision, or leaves an empty queue."""
    player, own = players[table.actor], 1 << table.actor
    if folds:
        table.live &= ~own
        table.active &= ~own
    else:
        note_action(table, player, table.street, raise_to)
        if raise_to:
            _raise(rules, table, raise_to)
        chips = owed(table, player)
        player.stack -= chips
        player.bet += chips
        player.faced = table.price
        table.pot += chips
        table.active &= ~(own * (player.stack == 0))
    table.queue &= ~own

    contested = several(table.active)
    if table.queue:
        table.actor = _clockwise(table.queue, table.actor)
        # The last player with chips acts only where there is something to call.
        if not contested and not (several(table.live) and players[table.actor].bet < table.price):
            table.queue = 0
    elif contested and table.street < STREETS - 1:
        _next_street(rules, table, players)


@inline
def _raise(rules: Record, table: Record, to: int) -> None:
    rise = to - (table.counted if rules.fixed_sizes else table.price)
    table.price = to
    table.queue = table.active
    if _is_full(rules, table, rise):
        table.counted = to
        table.full_bets += 1
        if not rules.fixed_sizes:
            table.unit = rise


@inline
def _next_street(rules: Record, table: Record, players: Records) -> None:
    for seat in range(len(players)):
        players[seat].bet = 0
        players[seat].faced = NOT_ACTED
    table.street += 1
    table.board_size = table.street + 2
    _open_round(table, 0, rules.big_bet if table.street >= _FIRST_BIG_BET else rules.big_blind, 0)


@inline
def award_pots(table: Record, players: Records, values: NDArray[np.int32], won: NDArray[np.int64]) -> None:
    """Adds each pot to `won`. `values` has one for each live seat. A bet that nobody called is a pot for one."""
    floor, left = 0, table.pot
    while left:
        ceiling, best, winners, shown = table.deepest, -1, 0, 0
        for seat in range(len(players)):
            if table.live >> seat & 1:
                paid, value = players[seat].start - players[seat].stack, values[shown]
                shown += 1
                if paid > floor:
                    ceiling = min(ceiling, paid)
                    winners = winners * (value <= best) | (value >= best) << seat
                    best = max(best, value)
        chips = 0
        for seat in range(len(players)):
            chips += max(min(players[seat].start - players[seat].stack, ceiling) - floor, 0)
        floor = ceiling
        left -= chips
        while winners:  # odd chips go to the first in line
            share = -(-chips // count_bits(winners))
            won[_clockwise(winners, 0)] += share
            chips -= share
            winners &= winners - 1
