"""The kinds of mistake."""

from typing import NamedTuple

from sidepot.rules import Action, View


class Leak(NamedTuple):
    title: str
    advice: str


LEAKS = {
    "loose_start": Leak("Playing weak starting hands", "Fold more of your first cards, above all after a raise."),
    "tight_start": Leak("Folding playable starting hands", "Play more hands in late seats, and defend your big blind."),
    "loose_call": Leak("Calling when beaten", "Ask which hands would bet this way. If most beat yours, fold."),
    "tight_fold": Leak("Folding too soon", "Compare the price with your chance: a small bet needs only a small one."),
    "missed_value": Leak("Not betting good hands", "When worse hands will call, bet or raise to make them pay."),
    "missed_bluff": Leak("Leaving pots unclaimed", "A bet can gain without the best hand: they fold, or pay later."),
    "bad_bluff": Leak("Bluffing into strength", "Bluff only when they hold many hands that will fold."),
    "overplay": Leak("Betting too eagerly", "Before betting a decent hand, ask whether anything worse will call."),
    "too_small": Leak("Betting too little", "Bet more when it wins more folds, or when the same hands will call."),
    "too_large": Leak("Betting too much", "Bet less when a smaller bet does the same job, or keeps worse hands in."),
    "bad_draw": Leak("Throwing the wrong cards", "Keep what makes your hand, and draw to what can beat theirs."),
    "bad_face": Leak("Showing the wrong face", "Some opponents believe your face: look strong to get folds."),
}


def leak_of(view: View, played: Action, best: Action, ahead: bool) -> str:
    """`ahead` says whether the hand wins more than its share of showdowns."""
    if played.answers != "bet":
        return "bad_draw" if played.kind == "discard" else "bad_face"
    if played.kind == "fold":
        return "tight_fold" if view.street else "tight_start"
    if best.kind == "fold" and not view.street:
        return "loose_start"
    if played.kind == "call":
        return "loose_call" if best.kind == "fold" else "missed_value" if ahead else "missed_bluff"
    if best.kind == "raise":
        return "too_small" if played.to < best.to else "too_large"
    return "overplay" if ahead else "bad_bluff"
