"""Actions in a player's words."""

from sidepot.cards.card import with_symbol
from sidepot.rules import Action, Public, View


def action_in_words(action: Action, public: Public) -> str:
    """Such as "Call 200", for the seat to act."""
    if action.kind == "face":
        return f"Face: {action.expression}"
    if action.kind == "discard":
        action = action.with_cards(public.hole) if isinstance(public, View) else action
        return f"Discard {' '.join(map(with_symbol, action.cards))}" if action.cards else "Stand pat"
    if action.kind == "raise":
        return f"{'Raise to' if public.state.round.price else 'Bet'} {action.to:,}"
    if action.kind == "call":
        return f"Call {public.to_call:,}" if public.to_call else "Check"
    return "Fold"
