"""Everything that one chair may see of a sitting."""

from dataclasses import dataclass

from sidepot.errors import IllegalError
from sidepot.play.frames import Frame, FrameBuilder
from sidepot.play.news import news, result
from sidepot.play.sitting import Sitting
from sidepot.rules import Table, View
from sidepot.rules.positions import name_positions

NO_CHAIR = -1  # a spectator's


@dataclass(frozen=True, slots=True)
class Chair:
    name: str
    bot: str | None
    position: str  # a key of POSITION_NAMES, or empty for a player who is out, or where there are no blinds
    rebuy: int = 0  # what it buys once it has lost everything


@dataclass(frozen=True, slots=True)
class SizePreset:
    label: str
    to: int


@dataclass(frozen=True, slots=True)
class Choices:
    kind: str
    to_call: int
    min_raise_to: int | None
    max_raise_to: int | None
    verb: str  # "Bet" or "Raise to"
    all_in_to: int  # the total for the street that takes every chip
    presets: tuple[SizePreset, ...]  # none where there is only one size
    raise_sizes: tuple[int, ...] | None  # the totals to choose from, where only some are legal
    call_is_all_in: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    game: str
    game_name: str
    hand_number: int
    small_blind: int
    big_blind: int
    ante: int
    blinds: bool  # without them, `big_blind` is only the smallest bet
    hole_cards: int
    board_cards: int
    faces: bool
    chair: int  # the hero's
    button: int  # a chair, which can be empty just after a player has gone out
    deal_order: tuple[int, ...]  # the chairs in this hand, from the button's left
    chairs: tuple[Chair, ...]
    frames: tuple[Frame, ...]
    legal: Choices | None
    hand_over: bool
    game_over: bool
    prompt: str
    news: tuple[str, ...] = ()  # once the hand is over: what changes before the next


def scene(sitting: Sitting, chair: int, builder: FrameBuilder | None = None) -> Scene:
    """With the `builder` of an earlier scene, only what has happened since is worked out."""
    if (view := sitting.view(chair)) is None:
        raise IllegalError("you are out of this game")
    table, positions = sitting.table, chair_positions(sitting.table)
    small_blind, _, ante = table.stakes.forced_bets(table.game)
    return Scene(
        table.game.key,
        table.game.name,
        table.number,
        small_blind,
        table.stakes.big_blind,
        ante,
        table.game.blinds,
        table.game.hole_cards,
        table.game.board_cards,
        view.state.setup.rules.faces,
        chair,
        table.button,
        table.chairs,
        tuple(
            Chair(player.name, player.bot, positions.get(at, ""), table.rebuys[at])
            for at, player in enumerate(sitting.players)
        ),
        (builder or FrameBuilder()).tell(view, table.chairs, len(sitting.players)),
        choices(view),
        sitting.hand_over,
        sitting.game_over,
        result(sitting, chair) if sitting.game_over else prompt(view),
        news(sitting, chair),
    )


def chair_positions(table: Table) -> dict[int, str]:
    if not table.game.blinds:
        return {table.chairs[-1]: "BTN"}
    return name_positions(table.chairs, {table.small_blind: "SB", table.big_blind: "BB"})


def choices(view: View) -> Choices | None:
    if view.state.actor != view.seat:
        return None
    price, least, most = view.state.round.price, view.min_raise_to, view.max_raise_to
    all_in = view.stacks[view.seat] + view.bets[view.seat]
    presets: list[SizePreset] = []
    if len(view.legal.sizes) > 1:
        label = "+{} BB" if price else "{} BB"
        presets = [
            SizePreset("All-in" if to == all_in else label.format((to - price) // view.big_blind), to)
            for to in view.legal.sizes
        ]
    elif least != most and most is not None:
        if view.street == 0 and price:
            presets = [SizePreset(f"{times:g}×", view.raise_near(times * price).to) for times in (2.5, 3, 4)]
        else:
            shares = {"⅓": 1 / 3, "½": 1 / 2, "¾": 3 / 4, "Pot": 1}
            presets = [SizePreset(label, view.raise_by_pot(share).to) for label, share in shares.items()]
        if most == all_in:
            presets.append(SizePreset("All-in", most))
        elif presets[-1].label != "Pot":  # the pot limit
            presets.append(SizePreset("Pot", most))
    verb = "Raise to" if price else "Bet"
    return Choices(
        view.kind, view.to_call, least, most, verb, all_in, tuple(presets), view.raise_sizes, _call_is_all_in(view)
    )


def _call_is_all_in(view: View) -> bool:
    return 0 < view.to_call == view.stacks[view.seat]


def prompt(view: View) -> str:
    state = view.state
    if state.over:
        net = view.stacks[view.seat] - view.starting_stacks[view.seat]
        return f"You {'won' if net > 0 else 'lost'} {abs(net):,} this hand." if net else "The hand is over."
    if state.actor is not None and state.actor != view.seat:
        return f"Waiting for {view.players[state.actor]}."
    if view.kind == "face":
        return "Show a face. Your opponents will read it."
    if view.kind == "discard":
        return "Choose the cards to throw away, or stand pat."
    if _call_is_all_in(view):
        return "Your turn: fold, or call all-in."
    if view.to_call:
        return "Your turn: fold, call or raise." if view.legal.can_raise else "Your turn: fold or call."
    wager = "raise" if state.round.price else "bet"
    return f"Your turn: check or {wager}." if view.legal.can_raise else "Your turn: check."
