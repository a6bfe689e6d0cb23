"""A tournament moves by its hands: which table may deal, the deal, and all that follows from a finished hand."""

from collections.abc import Sequence

from sidepot.play.live.deal import DealtHand, DealtIn, Positions
from sidepot.play.stored import StoredDeck
from sidepot.play.tournament import entries, levels, places, seating
from sidepot.play.tournament.state import Entrant, KnockOut, TournamentState, TournamentTable
from sidepot.play.tournament.structure import Level

WATCHING = 600  # seconds for which a table goes on at a person's pace, once they ask to watch it


def due_tables(tournament: TournamentState) -> list[TournamentTable]:
    """Those that may deal now, the furthest behind first.

    A table that is two players short waits for one. Tables of bots play as many hands as the people's, and no more.
    """
    if not tournament.started or tournament.over or tournament.paused or tournament.break_until is not None:
        return []
    if awaits_re_entry(tournament):
        return []
    tables, attended = tournament.tables.values(), tournament.attended
    enough = max(2, max(table.size for table in tables) - 1)
    ready = sorted((one for one in tables if not one.dealt and one.size >= enough), key=lambda one: one.hands)
    if tournament.hand_for_hand:
        return [table for table in ready if table.released]
    if any(tournament.tables[number].size > 1 for number in attended):
        return [table for table in ready if table.number in attended or table.hands < tournament.round]
    return ready


def awaits_re_entry(tournament: TournamentState) -> bool:
    return tournament.hosting.alone and any(entries.may_re_enter(tournament, one) for one in tournament.people)


def next_hand(tournament: TournamentState, table: TournamentTable, deck: StoredDeck) -> DealtHand:
    """What it would deal. It changes nothing. Its places have entrants for members."""
    lineup, level = seating.next_lineup(tournament, table), levels.level_at(tournament, table)
    dealt = {chair: seating.at_chair(tournament, table, chair) for chair in lineup.dealt}
    return dealt_hand(tournament, table.hands + 1, level, lineup.positions, dealt, deck)


def dealt_hand(
    tournament: TournamentState,
    number: int,
    level: Level,
    positions: Positions,
    dealt: dict[int, Entrant],
    deck: StoredDeck,
) -> DealtHand:
    """`dealt` is by chair."""
    seats = {chair: DealtIn(one.id, one.name, one.stack, not one.bot) for chair, one in dealt.items()}
    in_hand = {entrant.id for entrant in dealt.values()}
    return DealtHand(
        number,
        tournament.structure.game,
        level.stakes,
        positions,
        tuple(seats.get(chair) for chair in range(tournament.structure.seats)),
        deck,
        big_blind_ante=level.big_blind_ante,
        prizes=tournament.prizes[: tournament.left],
        field=tuple([one.stack for one in tournament.entrants if one.stack and one.id not in in_hand]),
    )


def begin(tournament: TournamentState, table: TournamentTable, deal: DealtHand) -> None:
    table.hands, table.positions, table.released = deal.number, deal.positions, False
    table.dealt = tuple(place.member for place in deal.seats)
    for chair in table.taken:
        seating.at_chair(tournament, table, chair).arriving = False
    attended = tournament.attended
    if table.number in attended:
        levels.run_clock(tournament)
    elif not attended:
        table.hands += levels.unattended_hand_counts_as(tournament) - 1
        if table.hands > tournament.round:
            levels.count_unattended_round(tournament)
    tournament.round = max(tournament.round, table.hands)


def finish(tournament: TournamentState, table: TournamentTable, stacks: Sequence[int]) -> None:
    """`stacks` are by seat."""
    for number, stack in zip(table.dealt, stacks, strict=True):
        entrant = tournament.entrants[number]
        if not stack:
            tournament.unplaced += (KnockOut(number, table.number, entrant.stack),)
            seating.unseat(tournament, entrant)
        entrant.stack = stack
        if not (stack or entrant.bot or entrant.resigned) and (
            entrant.stays or entries.may_re_enter(tournament, entrant)
        ):
            entrant.watching_until = tournament.now + WATCHING
    table.dealt = ()
    settle(tournament)


def settle(tournament: TournamentState) -> None:
    """After any change. Hand for hand, it all waits until every table has finished its hand."""
    tables = tournament.tables.values()
    if tournament.hand_for_hand and any(table.dealt or table.released for table in tables):
        levels.catch_up(tournament)
        return
    was_hand_for_hand = tournament.hand_for_hand
    if tournament.unplaced:
        _place(tournament)
    if tournament.over:
        return
    seating.rebalance(tournament)
    levels.catch_up(tournament)
    tournament.hand_for_hand = _on_bubble(tournament) and len(tables) > 1 and not tournament.entry_open
    if tournament.hand_for_hand and not was_hand_for_hand:
        tournament.announce("bubble", "Play is hand for hand: each table waits for the others.")
    if tournament.hand_for_hand and not any(table.dealt for table in tables):
        for table in tables:
            table.released = table.size > 1


def _on_bubble(tournament: TournamentState) -> bool:
    return tournament.left == len(tournament.prizes) + 1


def _place(tournament: TournamentState) -> None:
    """Bots re-enter at once, while they may."""
    left_before = tournament.left + len(tournament.unplaced)
    beaten = [tournament.entrants[one.entrant] for one in tournament.unplaced]
    returning = {one.id: one for one in beaten if one.bot and entries.may_re_enter(tournament, one)}
    tiers = places.finishing_order([one for one in tournament.unplaced if one.entrant not in returning])
    tournament.out, tournament.unplaced = (*tournament.out, *reversed(tiers)), ()
    entries.re_enter(tournament, returning.values())
    if not tiers:
        return
    prizes, left = tournament.prizes, tournament.left
    if left <= len(prizes) or (_on_bubble(tournament) and len(tournament.tables) > 1):
        places.close_entry(tournament)
    places.give_places(tournament)
    places.announce_places(tournament, tiers)
    if left == 1:
        tournament.hand_for_hand = False
        seating.rebalance(tournament)
        places.crown(tournament)
    elif _on_bubble(tournament) and len(prizes) > 1:
        tournament.announce("bubble", f"This is the bubble: {left} are left, and {len(prizes)} are paid.")
    elif left <= len(prizes) < left_before:
        tournament.announce("bubble", f"The bubble has burst: everyone left wins at least {prizes[left - 1]:,}.")
