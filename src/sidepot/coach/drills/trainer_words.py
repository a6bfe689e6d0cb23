"""The preflop trainer's questions and answers in a player's words. Amounts are big blinds."""

from sidepot.coach.drills.chart_spot import ChartKey, ChartSpot
from sidepot.rules import State
from sidepot.rules.betting import Round
from sidepot.rules.positions import seat_positions
from sidepot.solver.preflop.lines import name_of
from sidepot.solver.preflop.solution import PreflopSolution, read_line

_NAMES = {"LJ": "Lojack", "HJ": "Hijack", "CO": "Cutoff", "BTN": "Button", "SB": "Small blind", "BB": "Big blind"}
_SEATED = {"UTG": "under the gun", "UTG+1": "at UTG+1", "UTG+2": "at UTG+2", "BTN": "on the button"}
_VERBS = {"Fold": "folds", "Check": "checks with", "Call": "calls with", "Raise": "raises with", "All-in": "shoves"}


def player_name(position: str) -> str:
    return _NAMES.get(position, position)


def answer_in_words(action: str, round: Round) -> str:
    """`action` is the solver's name for it."""
    if action == "call":
        return f"Call {round.legal().to_call / round.rules.min_bet:g}"
    return "All-in" if action == "allin" else action.capitalize().replace("Raise", "Raise to")


def question_in_words(solution: PreflopSolution, spot: ChartSpot) -> str:
    """Such as "The cutoff opens to 2.3. You have K9s on the button." """
    point = solution.point
    round, positions = State.start(point.terms.setup).round, seat_positions(point.terms.setup)
    story: list[str] = []
    for action in read_line(solution.chart.table, solution.line):
        if action.to:
            seat, size = round.queue[0], f"{action.to / round.rules.min_bet:g}"
            verb = f"3-bets to {size}" if story else f"opens to {size}"
            if name_of(action, round) == "allin":
                verb = f"goes all-in for {size}"
            story.append(f"You open to {size}." if seat == point.seat else f"{_subject(positions[seat])} {verb}.")
        round = round.play(action)
    before = " ".join(story) or ("It is folded to you." if solution.line else "You are first to act.")
    where = _SEATED.get(point.position) or f"in the {player_name(point.position).lower()}"
    return f"{before} You have {spot.hand} {where}."


def _subject(position: str) -> str:
    return f"The {_NAMES[position].lower()}" if position in _NAMES else position


def verdict_in_words(key: ChartKey, answers: tuple[str, ...], picked: int) -> str:
    taken = [(odds, _VERBS[label.split()[0]]) for odds, label in zip(key.odds, answers, strict=True) if odds]
    (share, usual), hand = max(taken), key.spot.hand
    if len(taken) == 1:
        sound = f"Sound play always {usual} {hand} here."
    else:
        sound = f"Sound play mixes here, and {usual} {hand} {share:.0%} of the time."
    close = key.allows(picked) and not key.odds[picked]
    return f"{sound} Your choice loses next to nothing." if close else sound
