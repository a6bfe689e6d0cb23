"""The bots that can be asked for by name."""

from sidepot.bots.bayesian import BAYESIANS
from sidepot.bots.bot import Bot
from sidepot.bots.difficulty import SOUND, measured
from sidepot.bots.draw.bluffer import Bluffer
from sidepot.bots.draw.mirror import Mirror
from sidepot.bots.draw.nasty import Nasty
from sidepot.bots.evolved import SPECIES
from sidepot.bots.habits import HOLDEM
from sidepot.bots.low_stakes import LOW_STAKES
from sidepot.bots.nash import Nash, NashFast
from sidepot.bots.pro import Goldfish, Pro
from sidepot.bots.scripted.aggressive import Aggressive
from sidepot.bots.scripted.chump import Chump
from sidepot.bots.scripted.conservative import Conservative
from sidepot.bots.scripted.odds import Odds
from sidepot.bots.scripted.tight import Tight
from sidepot.bots.scripted.weak import Weak
from sidepot.errors import IllegalError, InvalidError, quoted
from sidepot.rules import Game

_BY_RULE: list[type[Bot]] = [Weak, Tight, Aggressive, Chump, Conservative, Odds, *LOW_STAKES]
_BUILT_IN: list[type[Bot]] = [*_BY_RULE, *BAYESIANS, *SPECIES, Pro, Goldfish, Nash, NashFast, Mirror, Nasty, Bluffer]
BOTS: dict[str, type[Bot]] = {bot.name: bot for bot in _BUILT_IN}
for _name, _result in measured().items():
    BOTS[_name].difficulty = _result.level
Nash.difficulty = NashFast.difficulty = SOUND
DEFAULT_LINEUP = ("grinder", "sticky", "timid", "gambler", "tourist")


def quick_bots(game: str) -> list[type[Bot]]:
    """For leagues and drills, which take many hands: there `nash-fast` stands for `nash`."""
    return [bot for bot in BOTS.values() if game in bot.games and bot is not Nash]


def lockable_bots() -> list[type[Bot]]:
    """Those whose strategy a side of the solver can be held to."""
    holdem = [bot for bot in BOTS.values() if bot.pure and set(bot.games) & set(HOLDEM)]
    return [bot for bot in holdem if not issubclass(bot, NashFast)]


def usual_lineup(game: Game) -> tuple[str, ...]:
    """Draw is heads-up, and the other games are six-handed."""
    return ("mirror",) if game.draws else DEFAULT_LINEUP


def find_bot(name: str, game: Game | None = None, seats: int = 2) -> type[Bot]:
    """Only registered names: nothing here can load a file."""
    if (bot := BOTS.get(name) or BOTS.get(name.strip().lower())) is None:
        raise InvalidError(f"there is no bot {quoted(name)}: choose from {', '.join(BOTS)}")
    return require_plays(bot, game, seats) if game else bot


def require_plays(bot: type[Bot], game: Game, seats: int = 2) -> type[Bot]:
    if game.key not in bot.games:
        raise IllegalError(f"{bot.name} doesn't play {game.key}: it plays {', '.join(bot.games)}")
    if seats > bot.max_seats:
        most = "heads-up" if bot.max_seats == 2 else f"at tables of up to {bot.max_seats}"
        raise IllegalError(f"{bot.name} plays only {most}, and this table has {seats} seats")
    return bot
