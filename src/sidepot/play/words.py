"""Actions and seats in a player's words."""

from sidepot.cards.card import with_symbol
from sidepot.rules import Action, Public, View
from sidepot.rules.positions import seat_positions

_MOST_NAMED = 3  # opponents


def action_in_words(action: Action, public: Public) -> str:
    """Such as "Call 200", for the seat to act."""
    if action.kind == "face":
        return f"Face: {action.expression}"
    if action.kind == "discard":
        action = action.with_cards(public.hole) if isinstance(public, View) else action
        return f"Discard {' '.join(map(with_symbol, action.cards))}" if action.cards else "Stand pat"
    if action.kind == "raise" and action.to == public.stacks[public.seat] + public.bets[public.seat]:
        return f"All-in {action.to:,}"
    if action.kind == "raise":
        return f"{'Raise to' if public.state.round.price else 'Bet'} {action.to:,}"
    if action.kind == "call":
        return f"Call {public.to_call:,}" if public.to_call else "Check"
    return "Fold"


def seats_in_words(public: Public) -> str:
    """Such as "BTN against HJ, BB": the viewer, and those who have acted and are still in. Empty without positions."""
    positions = seat_positions(public.state.setup)
    if not all(positions):
        return ""
    acted = dict.fromkeys(seat for _, seat, _ in public.history)
    rivals = [positions[seat] for seat in acted if seat != public.seat and seat in public.live]
    against = ", ".join(rivals) if len(rivals) <= _MOST_NAMED else f"{len(rivals)} players"
    return f"{positions[public.seat]} against {against}" if rivals else positions[public.seat]
