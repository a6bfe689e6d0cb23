"""When a table is worth thinking ahead for. Most are not: a room's tables share a few cores."""

from sidepot.play.sitting import Sitting
from sidepot.solver.sound.ahead import think_ahead


def think_for(sitting: Sitting, *, hinted: bool) -> None:
    """At a person's first turn on a street of hold'em. `hinted` says that they have lately asked for hints."""
    state = sitting.hand.state
    if state.actor is None or state.game.hole_cards != 2 or not (hinted or _nash_solves(sitting)):
        return
    acted = any(
        (street, seat, action.answers) == (state.street, state.actor, "bet") for street, seat, action in state.history
    )
    if not acted and sitting.hand.view_to_act().kind == "bet":
        think_ahead(state)


def _nash_solves(sitting: Sitting) -> bool:
    """Heads-up it plays from its blueprint, and has no use for the solve."""
    chairs = sitting.table.chairs
    return len(chairs) > 2 and any(sitting.players[chairs[seat]].bot == "nash" for seat in sitting.hand.state.live)
