"""Finishing places and their prizes. Both are final only once entry has closed."""

from collections.abc import Sequence
from itertools import zip_longest

from sidepot.play.news import ordinal
from sidepot.play.tournament.prizes import share_tie
from sidepot.play.tournament.state import KnockOut, TournamentState


def finishing_order(knock_outs: Sequence[KnockOut]) -> list[tuple[int, ...]]:
    """Of those who went out in one hand, or in one round of hand for hand, the highest first.

    At one table the larger stack at the deal places higher. Each table's highest tie, and so do each table's next.
    """
    by_table: dict[int, dict[int, list[KnockOut]]] = {}
    for one in sorted(knock_outs, key=lambda one: -one.stack):
        by_table.setdefault(one.table, {}).setdefault(one.stack, []).append(one)
    tiers = zip_longest(*(stacks.values() for stacks in by_table.values()), fillvalue=())
    tied = (sorted((one for group in tier for one in group), key=lambda one: -one.stack) for tier in tiers)
    return [tuple(one.entrant for one in group) for group in tied]


def give_places(tournament: TournamentState) -> None:
    """To everyone who is out. An odd chip of a shared prize goes to the larger stack."""
    prizes, unplaced = tournament.prizes, len(tournament.entrants)
    for tied in tournament.out:
        unplaced -= len(tied)
        if tournament.entrants[tied[0]].prize is None:
            for number, prize in zip(tied, share_tie(prizes, unplaced + 1, len(tied)), strict=True):
                entrant = tournament.entrants[number]
                entrant.place, entrant.prize = unplaced + 1, None if tournament.entry_open else prize


def close_entry(tournament: TournamentState) -> None:
    if tournament.entry_open:
        tournament.entry_open = False
        give_places(tournament)
        if tournament.structure.late_levels:
            pool = f"{tournament.entries} entries make a prize pool of {tournament.pool:,}"
            tournament.announce("entry", f"Entry has closed: {pool}.")


def announce_places(tournament: TournamentState, tiers: Sequence[tuple[int, ...]]) -> None:
    """Far from the end of a large field, only their own table hears of it."""
    late = tournament.left < 2 * tournament.structure.seats or tournament.hand_for_hand
    for tied in reversed(tiers):
        for entrant in (tournament.entrants[number] for number in tied):
            assert entrant.place
            assert entrant.table
            finish = f"{entrant.does('ties')} for" if len(tied) > 1 else f"{entrant.does('is')} out in"
            prize = f", with a prize of {entrant.prize:,}" if entrant.prize else ""
            heard_at = () if late else (entrant.table,)
            tournament.announce("out", f"{finish} {ordinal(entrant.place)} place{prize}.", *heard_at)


def crown(tournament: TournamentState) -> None:
    winner = next(entrant for entrant in tournament.entrants if entrant.stack)
    winner.place, winner.prize = 1, tournament.prizes[0]
    tournament.over = True
    tournament.announce("winner", f"{winner.does('wins')} the tournament, and a prize of {winner.prize:,}.")


def standing(tournament: TournamentState, stack: int) -> int:
    """The place that this stack has among those who are still in."""
    return 1 + sum([entrant.stack > stack for entrant in tournament.entrants])
