"""Numbers and actions, as they stand in a sentence."""

from collections.abc import Sequence

from sidepot.cards.card import with_symbol
from sidepot.rules import Action, State, View

MOST_WORDS = 40  # in a reason
_FACES = {"smile": "a smile", "frown": "a frown", "angry": "an angry face", "straight": "a straight face"}


def within_limit(first: str, *more: str) -> str:
    """These sentences, but for any that would take the whole past `MOST_WORDS`."""
    for sentence in filter(None, more):
        first = longer if len((longer := f"{first} {sentence}".strip()).split()) <= MOST_WORDS else first
    return first


def listed(names: Sequence[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def percent(share: float, exact: bool = True) -> str:
    """Never rounded to a certainty that isn't one."""
    if exact and not 1e-9 < share < 1 - 1e-9:
        return f"{abs(share):.0%}"
    return "under 1%" if share <= 0.005 else "over 99%" if share >= 0.995 else f"{share:.0%}"


def about(share: float) -> str:
    """Such as "about 30%", for a share that rests on a solve."""
    words = percent(share, exact=False)
    return f"about {words}" if words[0].isdigit() else words


def outcome(big_blinds: float, digits: int, unit: bool = False) -> str:
    """Such as "loses 3.1 big blinds"."""
    if not round(big_blinds, digits):
        return "breaks even"
    return f"{'wins' if big_blinds > 0 else 'loses'} {abs(big_blinds):,.{digits}f}" + " big blinds" * unit


def you(action: Action, view: View, ing: bool = False) -> str:
    """Such as "raise to 600", or "raising to 600"."""
    verbs = ("call", "calling") if view.to_call else ("check", "checking")
    rest = ""
    if action.kind == "fold":
        verbs = "fold", "folding"
    elif action.kind == "face":
        verbs, rest = ("show", "showing"), _FACES[action.expression]
    elif action.kind == "discard":
        cards = " ".join(map(with_symbol, action.with_cards(view.hole).cards))
        verbs = ("throw", "throwing") if cards else ("keep", "keeping")
        rest = cards or "all five"
    elif action.to == view.stacks[view.seat] + view.bets[view.seat] and action.to:
        verbs, rest = ("go", "going"), "all in"
    elif action.to:
        verbs = ("raise to", "raising to") if view.state.round.price else ("bet", "betting")
        rest = f"{action.to:,}"
    return f"{verbs[ing]} {rest}".strip()


def does(action: Action, state: State) -> str:
    """Such as "raises", for the seat to act."""
    if action.kind == "discard":
        count = len(action.cards)
        return f"draws {count} card{'s' * (count > 1)}" if count else "keeps all five cards"
    if action.kind == "raise":
        return "raises" if state.round.price else "bets"
    return "calls" if state.legal and state.legal.to_call else "checks"
