"""Notes on a player, in words."""

from collections.abc import Iterator

from sidepot.bots.pro.opponent_model import gears
from sidepot.bots.pro.opponent_model.notes import Notes, opened
from sidepot.bots.pro.spots import BET, FREE, OVERBET, RAISE, RAISED, RERAISED, SMALL_BET
from sidepot.rules import FACES, GAMES, Game

_ENOUGH = 5  # sightings, before a habit is worth a sentence
_SIZES = ("under half the pot", "half to most of the pot", "about the pot", "well over the pot", "many times the pot")
_FACES = dict(zip(FACES, ("A smile", "A frown", "An angry face", "A straight face"), strict=True))
_GEARS = {
    gears.WILD: "Has changed gear: is playing wilder than usual right now, perhaps on tilt.",
    gears.TIGHT: "Has changed gear: is playing tighter than usual right now.",
}


def impressions(by_game: dict[str, dict[str, list[float]]]) -> dict[str, list[str]]:
    found = {}
    for key, stored in by_game.items():
        notes, game = opened(stored), GAMES[key]
        hands = int(notes["met"][0])
        heading = f"{game.name}, {hands:,} hand{'s' * (hands != 1)}"
        found[heading] = list(_sentences(notes, game)) or ["Too few hands to say anything yet."]
    return found


def _sentences(notes: Notes, game: Game) -> Iterator[str]:
    if (gear := gears.gear_of(notes)) != gears.USUAL:
        yield _GEARS[gear]
    for words, count, chances in _habits(notes, game):
        if chances >= _ENOUGH:
            yield f"{words.format(f'{min(count / chances, 1):.0%}')} ({chances:,.0f} seen)."
    if (sizes := notes["sizes"][1]).sum() >= _ENOUGH:
        yield f"Most often bets {_SIZES[sizes.argmax()]} ({sizes.sum():,.0f} seen)."


def _habits(notes: Notes, game: Game) -> Iterator[tuple[str, float, float]]:
    (dealt, entered, raised), seen = notes["hands"], notes["seen"]
    early = "before the draw" if game.draws else "before the flop"
    yield "Enters {} of pots", entered, dealt
    yield f"{'Bets or raises' if game.draws else 'Raises'} {{}} of hands {early}", raised, dealt
    yield f"Folds to {{}} of {'bets' if game.draws else 'raises'} {early}", seen[RAISED, 0], seen[RAISED].sum()
    yield f"Folds to {{}} of {'raises' if game.draws else 're-raises'} {early}", seen[RERAISED, 0], seen[RERAISED].sum()
    for street, name in enumerate(game.streets[1:], 1):
        free = seen[5 * street + FREE]
        faced = seen[[5 * street + kind for kind in (SMALL_BET, BET, OVERBET)]].sum(0)
        yield (
            f"Bets {{}} of the time {'after' if game.draws else 'on'} the {name}, given the chance",
            free[2],
            free.sum(),
        )
        yield f"Folds to {{}} of {'bets after the draw' if game.draws else f'{name} bets'}", faced[0], faced.sum()
    yield "Gives up {} of the time when a bet is raised", seen[5 + RAISE :: 5, 0].sum(), seen[5 + RAISE :: 5].sum()
    yield "Is caught bluffing in {} of the last bets that get called", notes["called"][1], notes["called"][0]
    yield "Stands pat on {} of draws", notes["draws"][1], notes["draws"][0]
    for face, shown in zip(FACES, notes["faces"], strict=True):
        tier = int(shown.argmax())
        kind = ("weak", "middling", "strong")[tier]
        yield f"{_FACES[face]} has meant a {kind} hand at {{}} of showdowns", shown[tier], shown.sum()
