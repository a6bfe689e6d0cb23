"""How these players think about the chips behind."""

from sidepot.rules import Action, Public

_COMMITS = 0.55  # of the stack: a raise past this might as well be all of it


def effective_stack(public: Public) -> int:
    """The most that this seat can lose on this street, with what it has bet."""
    reach = {seat: public.stacks[seat] + public.bets[seat] for seat in public.live}
    return min(reach.pop(public.seat), max(reach.values()))


def or_all_in(public: Public, wager: Action) -> Action:
    """The wager, or the largest where it would leave only crumbs behind."""
    stack = public.stacks[public.seat] + public.bets[public.seat]
    return public.raise_near(stack) if wager.to > _COMMITS * stack else wager
