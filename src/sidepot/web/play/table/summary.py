"""A stored game in a line or two, for lists."""

from dataclasses import dataclass

from sidepot.errors import SidepotError
from sidepot.play import Sitting
from sidepot.play.news import stakes_in_words
from sidepot.web.core.portraits import portrait


@dataclass(frozen=True)
class Summary:
    game: str
    details: str
    faces: tuple[tuple[str, str], ...] = ()  # each bot's name and portrait


def summarize(stored: object, chair: int) -> Summary:
    try:
        sitting = Sitting.from_json(stored)
    except SidepotError as refusal:  # one unreadable game must not take the list with it
        return Summary("Can't be opened", str(refusal))
    table = sitting.table
    moment = "game over" if sitting.game_over else f"{'after' if sitting.hand_over else 'in'} hand {table.number:,}"
    return Summary(
        table.game.name,
        f"{stakes_in_words(table.game, table.stakes).capitalize()} · {sitting.stacks[chair]:,} chips · {moment}",
        tuple((player.name, portrait(player.bot)) for player in sitting.players if player.bot),
    )
