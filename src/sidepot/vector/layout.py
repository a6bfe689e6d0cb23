"""The one definition of an observation and of the numbered bets, for `Tables`, PettingZoo and trained bots alike.

The layout is in docs/bots/pettingzoo.md. Trained models depend on it, so a change needs a new version name.
"""

import numpy as np
from numpy.typing import NDArray

from sidepot.kernels.jit import inline, kernel
from sidepot.vector.records import BOARD_CARDS, PER_STREET, Floats, Numbers, Record, Records

# An observation begins with five sets of cards.
HOLE, FLOP, TURN, RIVER, DISCARDS, STREET = range(0, 6 * 52, 52)
_BOARD = np.array([FLOP, FLOP, FLOP, TURN, RIVER])
# After a mark for the street, these.
POT, TO_CALL, DISCARDING, FACING, PLAYERS = range(5)
# Then these for each player.
STACK, BET, LIVE, TO_ACT, BUTTON, DRAWN, FACE = range(7)
BETTING = FACE + 4
_CALLED, _RAISES, _RAISED_TO = range(PER_STREET)

# Actions. Each has a total: what a raise is to, 0 for a fold or a call, or NOT_OFFERED.
FOLD, CALL, SMALLEST_RAISE = range(3)
NOT_OFFERED = -1


@inline
def note_action(table: Record, player: Record, street: int, raise_to: int) -> None:
    """A check or a call has a `raise_to` of 0."""
    at = street * PER_STREET
    if raise_to:
        player.betting[at + _RAISES] = (1 + player.betting[at + _RAISES]) / 2
        player.betting[at + _RAISED_TO] = raise_to / table.deepest
    else:
        player.betting[at + _CALLED] = 1


@inline
def write_public(row: Floats, table: Record, players: Records, seat: int, to_call: int, streets: int) -> None:
    """Fills a row of zeros with what everyone knows, as this seat sees it. It reads no hole card."""
    for nth in range(BOARD_CARDS):
        row[_BOARD[nth] + table.board[nth]] = nth < table.board_size
    row[STREET + table.street] = 1
    row[STREET + streets + POT] = table.pot / table.all_chips
    row[STREET + streets + TO_CALL] = to_call / table.deepest
    at, last = STREET + streets + PLAYERS, len(players) - 1
    for _ in range(len(players)):
        player, part = players[seat], row[at:]
        part[STACK] = player.stack / table.all_chips
        part[BET] = player.bet / table.deepest
        part[LIVE] = table.live >> seat & 1
        part[TO_ACT] = seat == table.actor
        part[BUTTON] = seat == last
        for nth in range(streets * PER_STREET):
            part[BETTING + nth] = player.betting[nth]
        at += BETTING + streets * PER_STREET
        seat = 0 if seat == last else seat + 1


@inline
def write_offers(
    offers: Numbers, shares: NDArray[np.float64], table: Record, to_call: int, least: int, most: int
) -> None:
    """Each distinct bet once, and no fold when a check is free. `most` is 0 where no raise is allowed."""
    largest = len(offers) - 1  # in limit it is the smallest too
    offers[FOLD] = 0 if to_call else NOT_OFFERED
    offers[CALL] = 0
    offers[SMALLEST_RAISE] = least if least < most else NOT_OFFERED
    offers[largest] = most if most else NOT_OFFERED
    for number in range(SMALLEST_RAISE + 1, largest):
        wanted = table.price + shares[number - SMALLEST_RAISE - 1] * (table.pot + to_call)
        total = int(min(wanted, most) + 0.5)
        distinct = (least < total) & (total < most)
        for earlier in range(SMALLEST_RAISE + 1, number):
            distinct &= offers[earlier] != total
        offers[number] = total if distinct else NOT_OFFERED


@kernel
def encode(
    facts: Numbers, tables: Records, players: Records, shares: NDArray[np.float64], row: Floats, offers: Numbers
) -> None:
    """For a hand of the plain engine, as `encoding.py` lists its `facts`. `tables`, `players` and `row` come blank."""
    table = tables[0]
    seat, streets, to_call, least, most = facts[0], facts[1], facts[2], facts[3], facts[4]
    table.pot, table.price, table.street = facts[5], facts[6], facts[7]
    table.live, table.actor, table.board_size = facts[8], facts[9], facts[10]
    rest, seats = facts[11:], len(players)
    for nth in range(table.board_size):
        table.board[nth] = rest[nth]
    rest = rest[table.board_size :]
    for other in range(seats):
        table.all_chips += rest[other]
        table.deepest = max(table.deepest, rest[other])
        players[other].stack = rest[seats + other]
        players[other].bet = rest[2 * seats + other]
    for at in range(3 * seats, len(rest), 3):
        note_action(table, players[rest[at + 1]], rest[at], rest[at + 2])
    write_public(row, table, players, seat, to_call, streets)
    write_offers(offers, shares, table, to_call, least, most)
