import json
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
from distributed import LocalCluster
from typer.testing import CliRunner

from sidepot import IllegalError, InvalidError, match
from sidepot.arena.evolve import checkpoint, run
from sidepot.arena.evolve.fitness import ACTIONS, WAGERS, WON, score_genomes
from sidepot.arena.evolve.genetics import NICHES, founders, offspring
from sidepot.arena.evolve.run import Evolution
from sidepot.arena.evolve.trees import ForestBuilder, TrainingDeal
from sidepot.arena.workers import hire
from sidepot.bots import BOTS, odds_of
from sidepot.bots.evolved.agent import Agent
from sidepot.bots.evolved.network import WIRED
from sidepot.cards.card import DECK, parse_cards
from sidepot.cards.holdings import HOLDINGS
from sidepot.cli import app
from tests.kit import deal, no_limit

RIVALS = ["tight", "aggressive"]


def small(folder, seed=3, against=RIVALS):
    return Evolution(folder, seed, 4, 10, against)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def played_out(position, bots, seat):
    """Big blinds won, actions after the flop and wagers among them: by the real engine, over every line."""
    if position.over:
        return np.array([(position.stacks[seat] - position.setup.stacks[seat]) / 10, 0, 0])
    counts, total = position.actor == seat and position.street > 0, np.zeros(3)
    for action, odds in odds_of(bots[position.actor], position.view).items():
        total += odds * played_out(position.act(action), bots, seat)
        total += odds * counts * np.array([0, 1, action.kind == "raise"])
    return total


@pytest.mark.parametrize(("game", "seat"), [("nlhe", 0), ("lhe", 2)])
def test_a_tree_scores_a_genome_as_the_engine_and_the_bot_would(game, seat):
    genome, board, holes = founders(1, 5)[0, 0] / 2, "Ah 9c 5d 5s 2h", ["Ad Kd", "As Qd", "Ac Jc"]
    table = {"game": game, "stacks": [10**6] * 3, "board": board}  # too deep for an all-in, which is paid by equity
    bots = [BOTS["weak"](), BOTS["tight"](), BOTS["weak"]()]
    bots[seat], start, builder = (
        type("Tried", (Agent,), {"genome": genome})(),
        deal(holes=holes, **table),
        ForestBuilder(),
    )
    tree = TrainingDeal(start.setup, start.dealer.deck[:-5] + parse_cards(board), bots, seat, Random(1))
    tree.holdings = np.tile(tree.holdings[3::7][:4], 8)
    builder.add(tree)
    expected = []
    for holding in HOLDINGS[tree.holdings[:4]]:
        holes[seat] = [DECK[card] for card in holding]
        expected.append(played_out(deal(holes=holes, **table), bots, seat))

    assert len(builder.forest().streets) > 10
    assert score_genomes(genome[None], builder.forest())[0, [WON, ACTIONS, WAGERS]] == pytest.approx(
        np.mean(expected, 0), 1e-3
    )


def test_an_all_in_is_paid_by_equity():
    random, start = Random(2), no_limit(stacks=[1000] * 2, holes=["As Ad"])
    top, rest = start.dealer.deck[:4], start.dealer.deck[4:]
    deals = [TrainingDeal(start.setup, (*top, *random.sample(rest, 48)), [None] * 2, 1, random) for _ in range(60)]

    assert np.mean([tree.shares((), (0, 1)) for tree in deals]) == pytest.approx(1 - 0.852, abs=0.015)


def test_breeding_climbs_towards_what_is_fit_and_keeps_the_fittest():
    population, distances = founders(32, 1), []
    for generation in range(1, 41):
        distance = np.square(population - WIRED).sum(axis=(2, 3))
        population = offspring(population, -distance, 1, generation)
        distances.append(distance.min(axis=1))

    assert (np.diff(distances, axis=0) <= 0).all()
    assert (distances[-1] < distances[0] / 4).all()


def test_a_niche_prefers_its_own_style_to_a_richer_one_from_any_other():
    styles = np.mean([[niche.played, niche.played_short, niche.raised, niche.aggression] for niche in NICHES], axis=2)
    for nth, niche in enumerate(NICHES):
        richer = 100 * (np.arange(len(NICHES)) != nth)
        assert niche.fitness(np.column_stack([richer, styles / 100])).argmax() == nth


@pytest.mark.slow
def test_a_run_that_is_stopped_and_resumed_on_dask_gives_the_same_files(tmp_path, monkeypatch):
    for module in (run, checkpoint):
        monkeypatch.setattr(module, "WINDOW", 2)

    def interrupt_the_third(_):
        if len(stopped.history) == 3:
            raise KeyboardInterrupt

    with hire(1) as crew:
        small(tmp_path / "whole").run(4, crew)
        small(tmp_path / "other", seed=4).run(1, crew)
        with pytest.raises(KeyboardInterrupt):
            (stopped := small(tmp_path / "parts")).run(4, crew, interrupt_the_third)
    assert json.loads(stopped.agents[0].read_text())["origin"]["generation"] == 3
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, processes=False, **local) as cluster,
        hire(1, cluster.scheduler_address) as crew,
    ):
        small(tmp_path / "parts", seed=None).run(4, crew)

    assert files(tmp_path / "parts") == files(tmp_path / "whole")
    assert small(tmp_path / "other", seed=None).history[0] != stopped.history[0]


def test_the_command_leaves_a_chart_and_agents_that_can_play(tmp_path):
    options = "evolve --generations 2 --population 4 --deals 10 --against tight --workers 1 --json --out"
    result = json.loads(CliRunner().invoke(app, [*options.split(), str(tmp_path)]).stdout)
    chart = ElementTree.parse(result["chart"])
    played = match([agent["file"] for agent in result["agents"]], hands=8, game="plhe", raw=True)

    assert len(result["history"]) == 2
    assert [bot.name for bot in played.bots] == [f"{niche.name}-{result['seed']}" for niche in NICHES]
    assert {niche.name for niche in NICHES} <= {node.text for node in chart.iter()}
    assert not [node for node in chart.iter() if node.tag.endswith("script")]


def test_a_folder_that_holds_something_else_is_refused_and_kept(tmp_path):
    with hire(1) as crew:
        small(tmp_path).run(1, crew)
    stored = json.loads((file := tmp_path / "checkpoint.json").read_text())

    with pytest.raises(InvalidError, match="holds a run with --seed 3 --population 4 --deals 10 --against tight"):
        small(tmp_path, against=["weak"])
    for change, reason in [({"format": 2}, "newer sidepot"), ({"champions": []}, "a part is missing")]:
        file.write_text(json.dumps(stored | change))
        with pytest.raises(InvalidError, match=reason):
            small(tmp_path)
    file.unlink()
    with pytest.raises(InvalidError, match="would be overwritten"):
        small(tmp_path)


def test_a_rival_must_be_pure_and_play_hold_em(tmp_path):
    (file := tmp_path / "sly.py").write_text("from sidepot import Bot\nclass Sly(Bot): pass")

    with pytest.raises(InvalidError, match="sly is not pure"):
        small(tmp_path, against=[f"{file}:Sly"])
    with pytest.raises(IllegalError, match="nasty doesn't play nlhe"):
        small(tmp_path, against=["nasty"])
