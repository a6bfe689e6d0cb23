"""Draws to straights and flushes, for kernels. Cards are masks of four 16-bit suits."""

from sidepot.cards.value import ALL_RANKS
from sidepot.kernels.jit import inline

EVERY_SUIT = 0x0001_0001_0001_0001


@inline
def count_bits(mask: int) -> int:
    count = 0
    while mask:  # LLVM makes one instruction of this loop
        mask &= mask - 1
        count += 1
    return count


@inline
def ranks_of(cards: int) -> int:
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & ALL_RANKS


@inline
def _straights(ranks: int) -> int:
    run = ranks << 1 | ranks >> 12
    return run & run >> 1 & run >> 2 & run >> 3 & run >> 4


@inline
def straight_ranks(hole: int, board: int) -> int:
    """The ranks that would complete a straight, and a better one than the board alone would then have."""
    ranks, board_ranks, found = ranks_of(hole | board), ranks_of(board), 0
    if not _straights(ranks):
        for rank in range(13):
            own, shared = _straights(ranks | 1 << rank), _straights(board_ranks | 1 << rank)
            if own & ~shared > shared:
                found |= 1 << rank
    return found


@inline
def flush_cards(hole: int, board: int) -> int:
    """The cards that would complete a flush with a hole card in it. -1 where there already is a flush."""
    found = 0
    for shift in range(0, 64, 16):
        suit = ALL_RANKS << shift
        length = count_bits((hole | board) & suit)
        if length > 4:
            return -1
        if length == 4 and hole & suit:
            found = suit & ~(hole | board)
    return found


@inline
def drawing_outs(hole: int, board: int) -> int:
    """How many cards would complete a straight or a flush."""
    flush = flush_cards(hole, board)
    return 0 if flush < 0 else count_bits(flush | straight_ranks(hole, board) * EVERY_SUIT)
