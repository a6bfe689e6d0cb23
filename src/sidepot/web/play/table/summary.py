"""A stored game in a line or two, for lists."""

from dataclasses import dataclass

from sidepot.errors import SidepotError
from sidepot.play import Sitting
from sidepot.play.news import stakes_in_words
from sidepot.play.tournament.room.saved import SavedTournament, is_tournament, read_saved
from sidepot.web.core.portraits import portrait


@dataclass(frozen=True)
class Summary:
    game: str
    details: str
    faces: tuple[tuple[str, str], ...] = ()  # each bot's name and portrait


def summarize(stored: object, chair: int) -> Summary:
    try:
        if is_tournament(stored):
            return _of_tournament(read_saved(stored))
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


def _of_tournament(saved: SavedTournament) -> Summary:
    person, left = saved.person, [entrant for entrant in saved.entrants if entrant.stack]
    return Summary(
        saved.title,
        f"Level {saved.level} · {person.stack:,} chips · {len(left)} of {len(saved.entrants)} left",
        tuple((one.name, portrait(one.bot)) for one in left if one.bot and one.table == person.table),
    )
