"""What an agent notices of the betting, and the sizes that it chooses from. Changing either needs a new file format."""

from math import log2

from sidepot.bots.habits import usual_raise
from sidepot.rules import Action, Public

SITUATION = (
    "bias",
    "preflop",
    "street",
    "facing a bet",
    "pot odds",
    "share of stack to call",
    "pot",
    "commitment",
    "opponents",
    "seats",
    "position",
    "still to act",
    "raises faced",
    "raises faced earlier",
    "initiative",
    "limit",
)

_STREETS = (0.0, -0.7, 0.0, 0.7)


def situation(public: Public) -> list[float]:
    """Each is of about the same size, so that one scale of mutation suits every weight."""
    seat, street, live, stacks = public.seat, public.street, public.live, public.stacks
    now = earlier = 0
    leader = None
    for when, who, action in public.history:
        if action.kind == "raise":
            leader = who
            now += who != seat and when == street
            earlier += who != seat and when < street
    behind = min(stacks[seat], max([stacks[other] for other in live if other != seat]) + public.to_call)
    return [
        1.0,
        -0.5 if street else 0.5,
        _STREETS[street],
        0.5 if public.to_call else -0.5,
        3 * public.pot_odds - 0.5,
        (public.to_call / stacks[seat]) ** 0.5,
        min(log2(public.pot / public.big_blind + 1), 8) / 3 - 1,
        public.pot / (public.pot + behind),
        log2(len(live) - 1) / 2 - 0.3,
        log2(len(stacks)) / 2 - 1,
        live.index(seat) / (len(live) - 1) - 0.5,
        (len(public.state.round.queue) - 1) / 4,
        min(now, 3) / 1.5,
        min(earlier, 4) / 2,
        float(leader == seat),
        float(public.state.game.structure.fixed_sizes),
    ]


def sizes(public: Public) -> list[Action]:
    """A small wager and a large one. They differ only for the first bet after the flop: half the pot, or all of it."""
    if public.state.round.price or not public.street:
        return [usual_raise(public)] * 2
    return [public.raise_by_pot(0.5), public.raise_by_pot(1)]
