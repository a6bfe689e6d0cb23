"""When the table next does something by itself. No pause depends on anyone's cards."""

from sidepot.play.live.table import LiveTable, Member

_BEAT = 1 / 4  # of the pause between hands: for the dealer to turn a card or push a pot
_BOT_PAUSE = 1 / 5
BANK_REFILL = 2  # seconds, for each hand dealt
LONG_PAUSE = 300  # seconds


def due_at(table: LiveTable) -> float | None:
    """None while it waits for a person, with no clock running."""
    if (bulletin := table.bulletin) and not table.playing:
        if table.deal and table.deal.number > bulletin.counted:
            return table.turn_starts
        if bulletin.closed or not table.deal:
            return None if bulletin.waiting else table.turn_starts
    if table.deal and table.deal.over:
        return table.turn_starts + table.pause * (1 - _BEAT)
    if table.paused_at is not None:
        return None if table.pause_is_long else table.paused_at + LONG_PAUSE
    if (actor := table.actor) is None:
        return table.turn_starts if can_deal(table) else None
    if actor.bot:
        return table.turn_starts + table.pause * _BOT_PAUSE
    return time_out_at(table, actor) if table.terms.clock else None


def time_out_at(table: LiveTable, actor: Member) -> float:
    return table.turn_starts + table.terms.clock + actor.time_bank


def can_deal(table: LiveTable) -> bool:
    return table.started and not table.paused and not table.ending and table.has_players


def begin_turn(table: LiveTable, beats: int) -> None:
    """Nobody's time runs while the dealer is busy."""
    caught_up = table.turn_starts if table.turn == table.version else table.now  # one command may take several turns
    table.turn = table.version
    table.turn_starts = caught_up + beats * _BEAT * table.pause


def restart_turn(table: LiveTable) -> None:
    """The player has their whole time again, as after a pause."""
    table.turn_starts = max(table.now, table.turn_starts)


def charge_time_bank(table: LiveTable, member: Member) -> None:
    overtime = max(table.now - table.turn_starts - table.terms.clock, 0)
    member.time_bank = max(member.time_bank - overtime, 0)
