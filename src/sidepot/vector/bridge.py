"""Between the two engines: a game's rules as a record, and a table's records as a hand."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from sidepot.arena.plan import MAX_STACK
from sidepot.cards.card import CardsLike
from sidepot.errors import InvalidError, quoted
from sidepot.hands.arguments import whole
from sidepot.hands.dealing import deal
from sidepot.rules import Game, Stakes
from sidepot.rules.structures import POT_LIMIT
from sidepot.rules.view import World
from sidepot.vector.records import RULES, Record, Records

Stack: TypeAlias = int | Sequence[int]  # in big blinds: one size, or the least and the most

GAMES = ("nlhe", "lhe", "plhe", "plo")  # that the kernels play
STAKES = Stakes()


def deal_at_stakes(
    game: Game,
    stacks: Sequence[int],
    holes: Sequence[CardsLike] | None = None,
    board: CardsLike = (),
    players: Sequence[str] | None = None,
    faces: bool = False,
    seed: int = 0,
) -> World:
    small, big, ante = STAKES.forced_bets(game)
    return deal(
        game.key,
        stacks,
        blinds=(small, big),
        antes=ante,
        min_bet=STAKES.big_blind,
        holes=holes,
        board=board,
        players=players,
        faces=faces,
        seed=seed,
    )


def as_dealt(game: Game, table: Record, players: Records, names: Sequence[str] | None = None) -> World:
    """The table's hand before its first decision."""
    holes = players["hole"][:, : game.hole_cards].tolist()
    return deal_at_stakes(game, players["start"].tolist(), holes, table["board"].tolist(), names)


def rules_record(game: Game, stacks: Sequence[Stack]) -> Records:
    seats, record = len(stacks), np.zeros(1, RULES)
    least, most = STAKES.big_blind * np.array([_bounds(stack) for stack in stacks]).T
    setup = deal_at_stakes(game, most).hand.state.setup
    record["big_blind"], record["big_bet"] = setup.rules.min_bet, setup.rules.big_bet
    record["max_raises"] = np.iinfo(np.int64).max if setup.rules.max_raises is None else setup.rules.max_raises
    record["first_to_act"], record["hole_cards"] = setup.first_to_act, game.hole_cards
    record["fixed_sizes"], record["pot_limit"] = game.structure.fixed_sizes, game.structure is POT_LIMIT
    record["blinds"][0, :seats] = setup.blinds
    record["least_stacks"][0, :seats], record["most_stacks"][0, :seats] = least, most
    return record


def _bounds(stack: Stack) -> tuple[int, int]:
    ends = [whole("a stack, in big blinds,", end, 1, MAX_STACK) for end in np.ravel(np.array(stack, object))]
    if len(ends) not in (1, 2) or ends[0] > ends[-1]:
        raise InvalidError(f"a stack is one size, or the least and the most, not {quoted(stack)}: see also `stacks`")
    return ends[0], ends[-1]
