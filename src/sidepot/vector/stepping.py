"""The kernels that step many tables. Each takes a thread's own slice of every array."""

import numpy as np
from numpy.typing import NDArray

from sidepot.cards.evaluators.vector import BIT
from sidepot.cards.hand_classes.draws import count_bits
from sidepot.cards.holdings import Masks
from sidepot.kernels.jit import kernel
from sidepot.vector.engine import act, award_pots, below, deal, mixed, owed, raise_bounds, several
from sidepot.vector.layout import FOLD, HOLE, NOT_OFFERED, write_offers, write_public
from sidepot.vector.records import BOARD_CARDS, NOBODY, STREETS, Flags, Floats, Numbers, Records

MOST_ACTIONS = 63


@kernel
def first_illegal(allowed: Numbers, actions: Numbers) -> int:
    """The first table that doesn't allow its action, or -1. `allowed` has a bit for each action."""
    for number in range(len(actions)):
        if not (0 <= actions[number] < MOST_ACTIONS and allowed[number] >> actions[number] & 1):
            return number
    return -1


@kernel
def pick_at_random(allowed: Numbers, most: int, counter: int, actions: Numbers) -> None:
    for number in range(len(actions)):
        left = allowed[number]
        skipped = below(mixed(np.uint64(counter + number)), count_bits(left))
        for nth in range(most - 1):  # with no branch, since none could be predicted
            left &= left - (nth < skipped)
        actions[number] = count_bits((left & -left) - 1)


@kernel
def play(rules: Records, tables: Records, seats: Records, offers: Numbers, actions: Numbers, done: Flags) -> None:
    for number in range(len(tables)):
        table, action = tables[number], actions[number]
        act(rules[0], table, seats[number], action == FOLD, offers[number, action])
        done[number] = table.queue == 0


@kernel
def list_showdowns(rules: Records, tables: Records, seats: Records, ended: Numbers, holes: Masks, boards: Masks) -> int:
    """Lists the hands that are shown down at these tables, and returns how many there are."""
    shown = 0
    for number in ended:
        table, board = tables[number], 0
        for nth in range(BOARD_CARDS):
            board |= BIT[table.board[nth]]
        for seat in range(seats.shape[1]):
            player, hole = seats[number, seat], 0
            for nth in range(rules[0].hole_cards):
                hole |= BIT[player.hole[nth]]
            holes[shown], boards[shown] = hole, board
            shown += table.live >> seat & several(table.live)
    return shown


@kernel
def pay(
    rules: Records,
    tables: Records,
    seats: Records,
    ended: Numbers,
    values: NDArray[np.int32],
    won: Numbers,
    rewards: Floats,
) -> None:
    """`values` are those of the hands that `list_showdowns` gave. `won` is room to work in."""
    shown = 0
    for number in ended:
        table, players = tables[number], seats[number]
        for seat in range(len(players)):
            won[seat] = table.pot * (table.live == 1 << seat)
        if several(table.live):
            award_pots(table, players, values[shown:], won)
            shown += count_bits(table.live)
            table.street, table.board_size = STREETS - 1, BOARD_CARDS
        table.pot, table.actor = 0, NOBODY
        for seat in range(len(players)):
            players[seat].stack += won[seat]
            players[seat].bet = 0
            rewards[number, seat] = (players[seat].stack - players[seat].start) / rules[0].big_blind


@kernel
def deal_again(rules: Records, tables: Records, seats: Records, ended: Numbers) -> None:
    for number in ended:
        deal(rules[0], tables[number], seats[number])


@kernel
def offer(
    rules: Records,
    tables: Records,
    seats: Records,
    shares: NDArray[np.float64],
    offers: Numbers,
    allowed: Numbers,
    actors: Numbers,
) -> None:
    """Says who is to act at each table, and what they may do."""
    for number in range(len(tables)):
        table, players = tables[number], seats[number]
        actors[number] = table.actor
        least, most = raise_bounds(rules[0], table, players)
        write_offers(offers[number], shares, table, owed(table, players[table.actor]), least, most)
        bits = 0
        for action in range(offers.shape[1]):
            bits |= (offers[number, action] != NOT_OFFERED) << action
        allowed[number] = bits


@kernel
def observe(rules: Records, tables: Records, seats: Records, viewers: Numbers, observations: Floats) -> None:
    """What one seat of each table sees."""
    for number in range(len(tables)):
        table, seat, row = tables[number], viewers[number], observations[number]
        player = seats[number, seat]
        for at in range(len(row)):
            row[at] = 0
        for nth in range(rules[0].hole_cards):
            row[HOLE + player.hole[nth]] = 1
        write_public(row, table, seats[number], seat, owed(table, player) * (seat == table.actor), STREETS)
