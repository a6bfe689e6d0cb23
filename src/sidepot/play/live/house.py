"""What a live table does by itself: time-outs, the bots' turns, and the next deal.

`what_is_due` does the slow and the random part, and changes nothing. Its command then goes through the reducer, on the
table as it is by then. So no lock need be held while a bot thinks.
"""

from dataclasses import dataclass, field
from random import Random

from sidepot.bots import choose
from sidepot.errors import SidepotError
from sidepot.play.live import clock, dealing, seating
from sidepot.play.live.players import TurnPassedError
from sidepot.play.live.reducer import HouseCommand
from sidepot.play.live.table import STRIKES, LiveTable, Member
from sidepot.play.sealed_deck import SealedDeck
from sidepot.play.sitting import Player
from sidepot.play.stored import StoredDeck
from sidepot.rules import Action


def new_deck(random: Random) -> StoredDeck:
    return StoredDeck.of(SealedDeck.shuffle(random))


def what_is_due(table: LiveTable, now: float, random: Random) -> HouseCommand | None:
    if (due := clock.due_at(table)) is None or due > now:
        return None
    if table.bulletin and not table.playing:  # the next step is the tournament's
        return None
    if table.paused and (table.playing or not table.deal):
        return PauseGrowsLong(table.turn)
    if (actor := table.actor) is None:
        return DealNext(table.turn, new_deck(random), after_learning(table))
    if not actor.bot:
        return TimeOut(table.turn)
    sitting, view = table.sitting(), dealing.view_to_act(table)
    assert sitting
    try:
        bot = sitting.players[sitting.table.chairs[view.seat]].wake(sitting.hand, view.seat)
        return BotTurn(table.turn, choose(bot, view, random))
    except SidepotError:  # it has failed, or the room no longer has it
        return BotTurn(table.turn, None)


def after_learning(table: LiveTable) -> dict[int, Player | None]:
    """Each bot in the finished hand, by member. None for one that has failed."""
    if table.deal is None or (sitting := table.sitting()) is None:
        return {}
    learned: dict[int, Player | None] = {}
    for chair, place in enumerate(table.deal.places):
        if place and not place.person:
            try:
                learned[place.member] = sitting.after_learning(chair, sitting.players[chair])
            except SidepotError:
                learned[place.member] = None
    return learned


def _require_due(table: LiveTable, turn: int) -> None:
    """Somebody may have acted or paused meanwhile, or another server may have been first."""
    if turn != table.turn or (due := clock.due_at(table)) is None or due > table.now:
        raise TurnPassedError("that is no longer due")


def take_in(table: LiveTable, learned: dict[int, Player | None]) -> None:
    for number, player in learned.items():
        bot = table.members[number]
        if player:
            bot.bot_version, bot.memory = player.version, player.memory
        else:
            _dismiss(table, bot)


def _dismiss(table: LiveTable, bot: Member) -> None:
    """A tournament's chips stay in play."""
    if table.bulletin:
        if not bot.sitting_out:
            table.say(f"{bot.name} has failed, and sits out.")
        bot.sitting_out = True
        return
    table.say(f"{bot.name} has failed, and leaves the game.")
    seating.stand(table, bot)
    bot.sitting_out = True  # so that it is not asked to play its hand out


@dataclass(frozen=True)
class TimeOut:
    turn: int

    def run(self, table: LiveTable) -> None:
        _require_due(table, self.turn)
        actor = table.actor
        assert actor
        actor.time_bank = 0
        actor.time_outs += 1
        actor.sitting_out |= actor.time_outs >= STRIKES
        table.say(f"{actor.name} is out of time{' again, and sits out' * (actor.time_outs >= STRIKES)}.")
        dealing.play(table, dealing.least_action(dealing.view_to_act(table)))


@dataclass(frozen=True)
class BotTurn:
    turn: int
    action: Action | None  # None where the bot has failed

    def run(self, table: LiveTable) -> None:
        _require_due(table, self.turn)
        assert table.actor
        if self.action:
            dealing.play(table, self.action)
        else:
            _dismiss(table, table.actor)


@dataclass(frozen=True)
class DealNext:
    """Clears the last hand away, and deals if there is a game."""

    turn: int
    deck_after: StoredDeck
    learned: dict[int, Player | None] = field(default_factory=dict)

    def run(self, table: LiveTable) -> None:
        _require_due(table, self.turn)
        take_in(table, self.learned)
        table.deal = None
        clock.begin_turn(table, 0)
        if clock.can_deal(table):
            dealing.deal_hand(table, self.deck_after)


@dataclass(frozen=True)
class PauseGrowsLong:
    turn: int

    def run(self, table: LiveTable) -> None:
        _require_due(table, self.turn)
        table.pause_is_long = table.paused


@dataclass(frozen=True)
class Forget:
    """A person's account is gone. Their chips stay on the sheet, so that it balances, but not their name or chat."""

    member: int

    def run(self, table: LiveTable) -> None:
        member = table.members[self.member]
        theirs = [line for line in table.lines if line.speaker == member.id]
        about_them = [line for line in table.lines if line.speaker is None and member.name in line.text]
        table.say("A player has deleted their account.")
        table.lines = tuple(line for line in table.lines if line not in theirs + about_them)
        member.name, member.removed = f"Former player {member.id + 1}", True
        seating.stand(table, member)
