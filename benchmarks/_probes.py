"""Bots with one idea each, for finding another bot's leaks: `sidepot match pro benchmarks/_probes.py:Shover`."""

from sidepot import Action, Bot, View


class Caller(Bot):
    """Always calls."""

    pure = True

    def decide(self, view: View) -> Action:
        return Action.call()


class Shover(Bot):
    """Always bets as much as it may."""

    pure = True

    def decide(self, view: View) -> Action:
        return view.raise_near(view.max_raise_to or 0)


class Tiny(Bot):
    """Makes the smallest bet whenever it has none to call, or only the blind, and calls the rest."""

    pure = True

    def decide(self, view: View) -> Action:
        return Action.call() if _faces_bet(view) else view.raise_near(0)


class Huge(Bot):
    """The same, with bets of three times the pot."""

    pure = True

    def decide(self, view: View) -> Action:
        return Action.call() if _faces_bet(view) else view.raise_by_pot(3)


class Reraiser(Bot):
    """Raises every bet by the pot, and otherwise checks or limps."""

    pure = True

    def decide(self, view: View) -> Action:
        return view.raise_by_pot(1) if _faces_bet(view) else Action.call()


def _faces_bet(view: View) -> bool:
    return any(street == view.street and action.kind == "raise" for street, _, action in view.history)


PROBES = (Caller, Shover, Tiny, Huge, Reraiser)
