"""A finished hand as a scene, for a replayer. It needs no table, so it may come from anywhere."""

from collections.abc import Sequence

from msgspec.structs import replace

from sidepot.play.frames import tell
from sidepot.play.scene import Chair, Scene
from sidepot.rules import Event, Hand, View
from sidepot.rules.positions import seat_positions


class _Onlooker(View):
    """From behind the first seat, with every card that the hand knows."""

    __slots__ = ("_events",)

    def __init__(self, hand: Hand) -> None:
        super().__init__(hand.state, 0, hand.holes[0])
        self._events = hand.events

    @property
    def events(self) -> tuple[Event, ...]:
        return self._events


def retell(hand: Hand, seat: int | None, bots: Sequence[str | None], number: int = 1) -> Scene:
    """Each seat is its own chair. `bots` has each seat's bot, or None."""
    setup, game = hand.state.setup, hand.state.game
    seats, positions = tuple(range(len(setup.stacks))), seat_positions(setup)
    *frames, last = tell(_Onlooker(hand) if seat is None else hand.view(seat), seats, len(seats))
    if setup.rake:
        last = replace(last, pots=(), pot=0, log=f"{last.log}. The house takes a rake of {setup.rake:,}")
    blinds = dict(zip(positions, setup.blinds, strict=True))
    return Scene(
        game=game.key,
        game_name=game.name,
        hand_number=number,
        small_blind=blinds.get("SB", 0),
        big_blind=setup.rules.min_bet,
        ante=min(setup.antes),
        blinds=any(setup.blinds),
        hole_cards=game.hole_cards,
        board_cards=game.board_cards,
        faces=setup.rules.faces,
        chair=seat or 0,
        button=seats[-1],
        deal_order=seats,
        chairs=tuple(map(Chair, setup.players, bots, positions)),
        frames=(*frames, last),
        legal=None,
        hand_over=True,
        game_over=False,
        prompt="",
    )
