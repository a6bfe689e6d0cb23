"""`sidepot rank`."""

from typing import Annotated

import typer

from sidepot.cards.card import parse_cards
from sidepot.cli.output import AsJson, GameKey, card_faces, console, print_json, table


def rank(
    hands: Annotated[list[str], typer.Argument(metavar="HAND...", help="Each player's cards, like AhKh.")],
    board: Annotated[str, typer.Option(metavar="CARDS", help="Cards that every hand shares.")] = "",
    game: GameKey = "nlhe",
    as_json: AsJson = False,
) -> None:
    """Name each hand, and say which wins.

    Example: sidepot rank AhKh QsQd --board "Qh Jh 2c 7d Th"
    """
    from sidepot.rules import find_game

    holes = [parse_cards(hand) for hand in hands]
    if all(len(hole) == 1 for hole in holes):  # one hand, typed with gaps and no quotes
        holes = [sum(holes, ())]
    values = find_game(game).ranking.compare(holes, parse_cards(board))
    winners = [number for number, value in enumerate(values) if value == max(values)]
    if as_json:
        described = [
            {"category": value.category, "value": value.value, "best": list(map(str, value.best)), "name": str(value)}
            for value in values
        ]
        print_json({"hands": described, "winners": winners})
        return
    rows = table("Cards", "Hand", "Best five", "")
    for number, (hole, value) in enumerate(zip(holes, values, strict=True)):
        verdict = "" if number not in winners or len(holes) == 1 else "wins" if len(winners) == 1 else "ties"
        rows.add_row(card_faces(hole), str(value), card_faces(value.best), verdict, style="bold" if verdict else "")
    console().print(rows)
