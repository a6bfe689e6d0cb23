"""Bots of one idea each must lose to five copies of a sound bot: `sound_probes.py BOT [HANDS] [WORKERS] [SEED]`."""

import sys

import numpy as np

import sidepot
from sidepot import Action, Bot, Public, View
from sidepot.bots.bot import Policy
from sidepot.bots.nash import Nash
from sidepot.cards.holdings import Holdings

SEED, HANDS = 711, 3000
STACKS = (15, 100)


class ThreeBettor(Bot):
    """Raises any opener to five times the bet. Otherwise it checks or folds."""

    pure = True

    def decide(self, view: View) -> Action:
        raises = [action.to for street, _, action in view.history if action.kind == "raise"]
        if not view.street and len(raises) == 1:
            return view.raise_near(5 * raises[0])
        return Action.fold() if view.to_call else Action.call()


class Shover(Bot):
    """Goes all-in with any two cards."""

    pure = True

    def decide(self, view: View) -> Action:
        return view.raise_near(view.max_raise_to or 0)


class Limper(Bot):
    """Limps, and calls everything."""

    pure = True

    def decide(self, view: View) -> Action:
        return Action.call()


class Stabber(Bot):
    """Calls to see every flop, and bets two thirds of the pot whenever it is checked to. It folds to any later bet."""

    pure = True

    def decide(self, view: View) -> Action:
        if not view.street:
            return Action.call()
        return Action.fold() if view.to_call else view.raise_by_pot(2 / 3)


class SparingNash(Nash):
    """Solves nothing once the probe has folded. It never learns, so the probe's result is the same."""

    name = "sparing"

    def bet(self, public: Public, holdings: Holdings) -> Policy:
        if all(public.state.setup.players[seat].startswith(self.name) for seat in public.live):
            return [Action.fold() if public.to_call else Action.call()], np.ones((len(holdings), 1))
        return super().bet(public, holdings)


def loses(probe: type[Bot], name: str, stack: int, hands: int, workers: int, seed: int = SEED) -> bool:
    rival = SparingNash if name == "nash" else name
    own = sidepot.match([probe, *[rival] * 5], stack=stack, hands=hands, seed=seed, workers=workers).bots[0]
    print(f"{probe.name} at {stack}: {own.bb_per_100:+.0f} ± {own.ci95:.0f} bb/100 over {hands:,} hands", flush=True)
    return own.bb_per_100 < -own.ci95


def main(name: str = "pro", hands: str = str(HANDS), workers: str = "1", seed: str = str(SEED)) -> bool:
    probes = ThreeBettor, Shover, Limper, Stabber
    lost = [loses(probe, name, stack, int(hands), int(workers), int(seed)) for probe in probes for stack in STACKS]
    return all(lost)


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
