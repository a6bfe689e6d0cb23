"""How these players think about the chips behind."""

from sidepot.rules import Action, Public

_COMMITS = 0.55  # of the stack: a raise past this might as well be all of it


def or_all_in(public: Public, wager: Action) -> Action:
    """The wager, or the largest where it would leave only crumbs behind."""
    stack = public.stacks[public.seat] + public.bets[public.seat]
    return public.raise_near(stack) if wager.to > _COMMITS * stack else wager
