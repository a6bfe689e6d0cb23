"""The table that the API gives. All of it is built from one chair's scene, which holds no hidden card."""

from dataclasses import replace
from typing import Annotated
from uuid import UUID

from pydantic import Field
from typing_extensions import TypedDict  # pydantic takes no other before Python 3.12

from sidepot.play import Proof, Scene, proof, scene
from sidepot.play.scene import Choices
from sidepot.rules.positions import POSITION_NAMES
from sidepot.web.core.portraits import portrait
from sidepot.web.play.table import recent
from sidepot.web.play.table.models import SeatedGame


class SeatSchema(TypedDict):
    name: str
    bot: str | None
    position: str
    stack: int
    bet: int
    folded: bool
    cards: list[str] | None
    face: Annotated[str | None, Field(description="The last that this player showed in this hand.")]
    drew: Annotated[
        int | None, Field(description="How many cards this player took in the draw, once they have chosen.")
    ]


class LegalSchema(TypedDict):
    kind: Annotated[str, Field(description="What is asked for: bet, discard or face.")]
    to_call: int
    min_raise_to: int | None
    max_raise_to: int | None
    raise_sizes: Annotated[list[int] | None, Field(description="The totals to choose from, where only some are legal.")]


class AnyTableSchema(TypedDict):
    """What a one-person table and a table with friends both have."""

    id: UUID
    version: int
    game: str
    hand: int
    hand_over: bool
    game_over: bool
    big_blind: Annotated[int, Field(description="In a game without blinds, the smallest bet.")]
    ante: int
    faces: bool
    button: Annotated[int, Field(description="An index in `seats`.")]
    pot: Annotated[int, Field(description="Includes the bets on the table, and is 0 once paid out.")]
    board: list[str]
    seats: Annotated[list[SeatSchema], Field(description="Clockwise, in the same order for the whole game.")]
    legal: LegalSchema | None


class TableSchema(AnyTableSchema):
    seat: Annotated[int, Field(description="Your index in `seats`.")]


class Display(TypedDict):
    """What the page needs beyond the API's table. It is no part of the API, and changes with the page."""

    scene: Scene
    portraits: list[str]
    positions: dict[str, str]
    proof: Proof | None  # None while no hand is on the table


class PageTableSchema(TableSchema):
    display: Display


def describe(place: SeatedGame, for_page: bool) -> TableSchema:
    """For msgspec to write."""
    with recent.frame_builder(place.table_id) as builder:
        seen = scene(place.sitting, place.chair, builder)
    if place.closed and not seen.game_over:
        seen = replace(seen, game_over=True, prompt="You have cashed out of this game.", news=())
    table = TableSchema(**table_of(place.table_id, place.version, seen), seat=seen.chair)
    if not for_page:
        return table
    portraits = [portrait(chair.bot) for chair in seen.chairs]
    fair = proof(place.sitting, place.chair)
    return PageTableSchema(
        **table, display=Display(scene=seen, portraits=portraits, positions=POSITION_NAMES, proof=fair)
    )


def table_of(table_id: UUID, version: int, seen: Scene) -> AnyTableSchema:
    now = seen.frames[-1]
    seats = [
        SeatSchema(
            name=chair.name,
            bot=chair.bot,
            position=chair.position,
            stack=held.stack,
            bet=held.bet,
            folded=held.folded,
            cards=list(held.cards) if held.cards and "??" not in held.cards else None,
            face=held.face or None,
            drew=held.drew,
        )
        for chair, held in zip(seen.chairs, now.places, strict=True)
    ]
    return AnyTableSchema(
        id=table_id,
        version=version,
        game=seen.game,
        hand=seen.hand_number,
        hand_over=seen.hand_over,
        game_over=seen.game_over,
        big_blind=seen.big_blind,
        ante=seen.ante,
        faces=seen.faces,
        button=seen.button,
        pot=now.pot,
        board=list(now.board),
        seats=seats,
        legal=_legal(seen.legal) if seen.legal else None,
    )


def _legal(choices: Choices) -> LegalSchema:
    return LegalSchema(
        kind=choices.kind,
        to_call=choices.to_call,
        min_raise_to=choices.min_raise_to,
        max_raise_to=choices.max_raise_to,
        raise_sizes=None if choices.raise_sizes is None else list(choices.raise_sizes),
    )
