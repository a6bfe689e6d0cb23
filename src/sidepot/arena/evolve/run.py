"""A run: generation after generation, kept in a folder. Its result does not depend on the workers, or on stopping."""

import os
import secrets
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from sidepot.arena.evolve.chart import draw_generations
from sidepot.arena.evolve.checkpoint import FORMAT, WINDOW, Checkpoint, Form, Settings, read_checkpoint
from sidepot.arena.evolve.fitness import score_genomes
from sidepot.arena.evolve.forest import Forest
from sidepot.arena.evolve.genetics import NICHES, Numbers, founders, offspring
from sidepot.arena.evolve.trees import ForestTask, build_forest
from sidepot.arena.files import write_whole
from sidepot.arena.plan import bot_class, portable
from sidepot.arena.sources import sources_of
from sidepot.arena.workers import Workers
from sidepot.bots.evolved import file
from sidepot.bots.evolved.network import WIRED
from sidepot.bots.registry import require_plays
from sidepot.errors import InvalidError
from sidepot.rules import FACES, GAMES

RIVALS = ("tight", "aggressive", "odds", "conservative")
_TASK = 50  # deals


class Evolution:
    def __init__(self, folder: Path, seed: int | None, population: int, deals: int, against: Sequence[str]) -> None:
        self.chart, self._checkpoint = folder / "generations.svg", folder / "checkpoint.json"
        self.agents = [folder / f"{niche.name}.json" for niche in NICHES]
        self._rivals = tuple(map(portable, against or RIVALS))
        names = tuple(_rival_name(spec) for spec in against or RIVALS)
        self._sources = sources_of(self._rivals)
        kept = read_checkpoint(self._checkpoint) if os.path.lexists(self._checkpoint) else None
        if seed is None:
            seed = abs(kept.settings.seed) if kept else secrets.randbelow(10**9)
        self.settings = Settings(seed, population, deals, names)
        if kept and kept.settings != self.settings:
            raise InvalidError(f"{folder} holds a run with {_options(kept.settings)}: give those, or another --out")
        if not kept and (taken := [path for path in (*self.agents, self.chart) if os.path.lexists(path)]):
            raise InvalidError(f"{taken[0]} would be overwritten: name another --out")
        self._state = kept or Checkpoint(FORMAT, self.settings, [], [], _flat(founders(population, seed)))

    @property
    def history(self) -> list[list[Form]]:
        return self._state.history

    def run(self, generations: int, workers: Workers, advance: Callable[[int], None] = lambda _: None) -> None:
        """Up to this many generations in all. The agents and the chart are written however it ends."""
        try:
            self.chart.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InvalidError(f"can't make the folder {self.chart.parent}: {error.strerror}") from None
        try:
            if (done := len(self.history)) < generations:
                again = range(max(done + 2 - WINDOW, 1), done + 1)
                window = deque((self._deal(generation, workers) for generation in again), WINDOW)
            for generation in range(done + 1, generations + 1):
                window.append(self._deal(generation, workers))
                self._select([forest for forests in window for forest in forests], workers)
                self._state.write(self._checkpoint)
                advance(1)
        finally:
            if self.history:
                self._publish()

    def _deal(self, generation: int, workers: Workers) -> list[Forest]:
        """Against the rivals, and the champions of the generation before."""
        champions = self._state.champions[generation - len(self.history) - 2] if generation > 1 else []
        genomes = tuple(_genomes(champions))
        seed = self.settings.seed
        deals = self.settings.deals
        tasks = [
            ForestTask(seed, generation, number, min(_TASK, deals - start), self._rivals, genomes)
            for number, start in enumerate(range(0, deals, _TASK))
        ]
        return list(workers.map(build_forest, tasks, self._sources))

    def _select(self, forests: list[Forest], workers: Workers) -> None:
        state, genomes = self._state, _genomes(self._state.population)
        population = genomes.reshape(len(NICHES), -1, *WIRED.shape)
        by_forest = list(workers.map(partial(score_genomes, genomes), forests))
        totals = np.sum(by_forest, axis=0).reshape(*population.shape[:2], -1)
        forms = totals[..., ::2] / np.maximum(totals[..., 1::2], 1e-9)
        forms[..., 0] *= 100
        fitness = np.array([niche.fitness(own) for niche, own in zip(NICHES, forms, strict=True)])
        fittest = list(enumerate(fitness.argmax(axis=1)))
        self._state = Checkpoint(
            FORMAT,
            self.settings,
            [*state.history, [Form(*forms[niche, member].round(3).tolist()) for niche, member in fittest]],
            [*state.champions, [state.population[niche][member] for niche, member in fittest]][-WINDOW:],
            _flat(offspring(population, fitness, self.settings.seed, len(state.history) + 1)),
        )

    def _publish(self) -> None:
        seed = self.settings.seed
        generation = len(self.history)
        champions = _genomes(self._state.champions[-1])
        command = f"sidepot evolve --generations {generation} {_options(self.settings)}"
        for niche, path, genome, form in zip(NICHES, self.agents, champions, self.history[-1], strict=True):
            agent = file.Pedigree(
                file.FORMAT,
                f"{niche.name}-{seed}",
                f"Evolved: plays {form.played:.0%} of hands, and bets or raises {form.aggression:.0%} of the time.",
                dict(zip(FACES, niche.tells, strict=True)),
                file.named_weights(genome),
                file.Provenance(command, seed, niche.name, generation),
            )
            write_whole(path, agent.to_text().encode())
        write_whole(self.chart, draw_generations(self.history))


def _rival_name(spec: str) -> str:
    bot = require_plays(bot_class(spec), GAMES["nlhe"], GAMES["nlhe"].max_seats)
    if not bot.pure:
        raise InvalidError(f"{bot.name} is not pure, so it can't be asked about lines that were not played")
    return bot.name


def _options(settings: Settings) -> str:
    against = "" if settings.against == RIVALS else "".join(f" --against {name}" for name in settings.against)
    return f"--seed {settings.seed} --population {settings.population} --deals {settings.deals}{against}"


def _genomes(genes: Sequence[object]) -> Numbers:
    return np.array(genes, np.float64).reshape(-1, *WIRED.shape)


def _flat(population: Numbers) -> list[list[list[float]]]:
    return list(population.reshape(*population.shape[:2], -1).tolist())
