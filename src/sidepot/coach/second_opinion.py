"""On a heads-up turn or river: the play that a perfect opponent would call for, beside the one that this one does."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from sidepot.bots import Bot
from sidepot.coach.heads_up import HeadsUp
from sidepot.coach.results import Decision, Mix, SecondOpinion
from sidepot.errors import SidepotError
from sidepot.play.words import action_in_words
from sidepot.rules import Action, Public, View
from sidepot.solver.solution import Node, Solution
from sidepot.solver.solving import solve_spot

_TARGETS = {2: 1.0, 3: 0.1}  # by street, in percent of the pot
_MOST_ITERATIONS = {2: 150, 3: 1000}  # work is counted and never timed, so that an opinion repeats exactly
_MEMORY = 300  # MB
_MIXED_IN = 0.1  # a rarer action is left out of the sentence
_RARE = 0.01  # after an action that the equilibrium takes less often, the ranges mean little


def with_second_opinions(view: View, opponents: Sequence[Bot | None], decisions: Sequence[Decision]) -> list[Decision]:
    """The same decisions, with an opinion where one can be had. Each street is solved once."""
    opinions: dict[int, SecondOpinion] = {}
    for street in _TARGETS.keys() & {made.street for made in decisions}:
        if found := HeadsUp.on(view, street):
            opinions |= _opinions(found, opponents, [made for made in decisions if made.street == street])
    return [replace(made, second_opinion=opinions.get(made.event)) for made in decisions]


def _opinions(
    street: HeadsUp, opponents: Sequence[Bot | None], decisions: list[Decision]
) -> Iterator[tuple[int, SecondOpinion]]:
    number, rival = street.start.street, street.rival(opponents).name
    own = [state for state, _ in street.turns if state.actor == street.view.seat]
    try:
        spot = street.spot(opponents, [(state, made.best) for state, made in zip(own, decisions, strict=False)])
        solution = solve_spot(spot, _TARGETS[number], iterations=_MOST_ITERATIONS[number], threads=1, memory=_MEMORY)
    except SidepotError:  # such as a war of tiny raises, whose tree is too large. The grades stand without it
        return
    node, rare, waiting = solution.at(), False, list(decisions)
    for state, action in street.turns:
        step = street.in_tree(action)
        if state.actor == street.view.seat and waiting:
            made, public = waiting.pop(0), Public(state, state.actor)
            if choices := _choices(street, node, public, made):
                says = _says(choices, street, made.best, public, rival)
                yield made.event, SecondOpinion(choices, says, _assumed(solution, rival, number, rare))
        if step not in node.actions:  # a fold where a check was free
            return
        rare |= node.frequencies[node.actions.index(step)] < _RARE
        node = node.after([step])


def _choices(street: HeadsUp, node: Node, public: Public, made: Decision) -> list[Mix]:
    if node.player is None or np.isnan(values := node.action_values[street.holding] / public.big_blind).any():
        return []
    known = {street.in_tree(action): action for action in (made.best, made.played)}
    real = [known.get(action, public.raise_near(action.to) if action.to else action) for action in node.actions]
    facts = zip(real, node.strategy[street.holding].tolist(), values.tolist(), strict=True)
    return [
        Mix(action, action_in_words(action, public), share, round(value, 6) + 0.0) for action, share, value in facts
    ]


def _says(choices: list[Mix], street: HeadsUp, best: Action, public: Public, rival: str) -> str:
    first, *rest = sorted(choices, key=lambda choice: -choice.share)
    mixed = [first, *(choice for choice in rest if choice.share >= _MIXED_IN)]
    perfect = ", ".join(choice.label.lower() + f" {choice.share:.0%}" * (len(mixed) > 1) for choice in mixed)
    if len(mixed) == 1 and street.in_tree(first.action) == street.in_tree(best):
        return f"Against a perfect opponent the play is the same as against {rival}: {perfect}."
    lead = f"Against {rival}, {action_in_words(best, public).lower()}."
    return f"{lead} Against a perfect opponent, {'mix: ' * (len(mixed) > 1)}{perfect}."


def _assumed(solution: Solution, rival: str, street: int, rare: bool) -> str:
    name, later = ("turn", " The river has one bet size and no raise.") if street == 2 else ("river", "")
    return (
        f"Solved from the start of the {name}, to within {max(solution.exploitability, 0.1):.1f}% of the pot. "
        f"{rival} starts it with the range that the coach read, and you with the one that Pro would put you on. "
        f"The sizes are those played, the coach's choice and a usual one.{later}"
    ) + " A perfect player would seldom have come this way, so take it lightly." * bool(rare)
