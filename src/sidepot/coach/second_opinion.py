"""On a heads-up turn or river: the play that a perfect opponent would call for, beside the one that this one does."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sidepot.bots import Bot
from sidepot.coach.results import Decision, Mix, SecondOpinion
from sidepot.coach.solver_spot import HeadsUp
from sidepot.errors import SidepotError
from sidepot.play.words import action_in_words
from sidepot.rules import Action, Public, View
from sidepot.solver.postflop.node import Node
from sidepot.solver.postflop.solution import Solution
from sidepot.solver.postflop.solving import solve_spot

_TARGETS = {2: 1.0, 3: 0.1}  # by street, in percent of the pot
_MOST_ITERATIONS = {2: 150, 3: 1000}  # work is counted and never timed, so that an opinion repeats exactly
_MEMORY = 300  # MB
_MIXED_IN = 0.1  # a rarer action is left out of the sentence
_RARE = 0.01  # after an action that the equilibrium takes less often, its strategy is only noise
_SLACK = 0.05  # of the pot: a mix that gives up more than this has not been worked out
_UNSETTLED = "The solver did not settle on a play for your hand here."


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
    node, astray, waiting, assumed = solution.at(), "", list(decisions), _assumed(solution, rival, number)
    for state, action in street.turns:
        step, mine = street.in_tree(action), state.actor == street.view.seat
        if mine and waiting:
            made, public = waiting.pop(0), Public(state, street.view.seat)
            choices = [] if astray else _choices(street, node, public, made)
            says = _says(choices, street, made.best, public, rival) if choices else astray or _UNSETTLED
            yield made.event, SecondOpinion(choices, says, assumed)
        if step not in node.actions:  # a fold where a check was free
            return
        if not astray and node.frequencies[node.actions.index(step)] < _RARE:
            who, did = "you" if mine else rival, action_in_words(action, Public(state, state.round.queue[0])).lower()
            astray = f"A perfect player would almost never {did} as {who} did, so the solver can't say what follows."
        node = node.after([step])


def _choices(street: HeadsUp, node: Node, public: Public, made: Decision) -> list[Mix]:
    if node.player is None:
        return []
    shares, chips = node.strategy[street.holding], node.action_values[street.holding]
    if not chips.max() - shares @ chips < _SLACK * node.pot:  # NaN too
        return []
    known = {street.in_tree(action): action for action in (made.best, made.played)}
    real = [known.get(action, public.raise_near(action.to) if action.to else action) for action in node.actions]
    facts = zip(real, shares.tolist(), (chips / public.big_blind).tolist(), strict=True)
    return [
        Mix(action, action_in_words(action, public), share, round(value, 6) + 0.0) for action, share, value in facts
    ]


def _says(choices: list[Mix], street: HeadsUp, best: Action, public: Public, rival: str) -> str:
    first, *rest = sorted(choices, key=lambda choice: -choice.share)
    mixed = [first, *(choice for choice in rest if choice.share >= _MIXED_IN)]
    perfect = ", ".join(choice.label.lower() + f" ({choice.share:.0%})" * (len(mixed) > 1) for choice in mixed)
    if len(mixed) == 1 and street.in_tree(first.action) == street.in_tree(best):
        return f"Against a perfect opponent the play is the same as against {rival}: {perfect}."
    lead = f"Against {rival}, {action_in_words(best, public).lower()}."
    return f"{lead} Against a perfect opponent, {'mix: ' * (len(mixed) > 1)}{perfect}."


def _assumed(solution: Solution, rival: str, street: int) -> str:
    name, later = ("turn", " The river has one bet size and no raise.") if street == 2 else ("river", "")
    return (
        f"Solved from the start of the {name}, to within {max(solution.exploitability, 0.1):.1f}% of the pot. "
        f"{rival} starts it with the range that the coach read, and you with the one that Pro would put you on. "
        f"The sizes are those played, the coach's choice and a usual one.{later}"
    )
