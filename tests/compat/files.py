"""The files that a release writes for its users, and what today's code reads in them."""

import gzip
import json
import shutil
import zlib

import msgspec
import numpy as np

import sidepot
from sidepot.arena.league_state import LeagueState
from sidepot.bots.pro.opponent_model.notes import opened
from sidepot.history.phh.codec import read_hand
from sidepot.play import Sitting
from sidepot.solver.blueprint.training import TrainingTerms, layout_of
from tests.compat.commands import run

_EVOLVE = "evolve --population 4 --deals 10 --against chump --workers 1 --out ."
_TRAIN = "train --stack 10 --sizes shove --workers 1 --out ."
_LEAGUE = "league chump odds --hands 100 --workers 1 --state league.json"
_AGENT = "tight-aggressive.json"
_HAND = """\
variant = "NT"
antes = [0, 0]
blinds_or_straddles = [50, 100]
min_bet = 100
starting_stacks = [1000, 1000]
actions = ["d dh p1 ????", "d dh p2 {}", {}]
"""
_LINES = ["", '"p2 cc", "p1 cbr 300"', '"p2 cc", "p1 cc", "d db Kd9d4s", "p1 cbr 100"']


def make(folder):
    """Gives the names of the files to keep. The save comes from the room."""
    run(f"{_EVOLVE} --generations 1 --seed 1", folder)
    run(f"{_TRAIN} --boards 200", folder)
    run(f"{_LEAGUE} --seed 1", folder)
    run("match aggressive odds conservative --hands 90 --raw --seed 1 --workers 1 --out hands.phhs", folder)
    (folder / "pro.json").write_text(json.dumps(_watched(folder)), "utf-8")
    # Both have suits that fold together, which a lock undoes.
    sizes = {"bets": "50; river=75", "raises": "none; flop=allin"}
    sidepot.solve("Kh9h4h", "AA,87s", "KQs,JJ", 100, 300, **sizes, target=5).save(folder / "flop.solution")
    limit = {"game": "lhe", "big_blind": 10, "locks": {"check": {"bet 20": "KQs", "check": "rest"}}}
    sidepot.solve("Kh9h4s2s", "AA,87s", "KQs,JJ", 100, 300, **limit, target=2).save(folder / "locked.solution")
    evolved, trained = [_AGENT, "checkpoint.json"], ["nlhe-10.blueprint", "nlhe-10.checkpoint"]
    return [*evolved, *trained, "league.json", "hands.phhs", "pro.json", "flop.solution", "locked.solution"]


def pack(file, release):
    """Large ones are compressed."""
    data = file.read_bytes()
    if len(data) > 20_000 and len(packed := gzip.compress(data, mtime=0)) < len(data) / 1.5:
        (release / f"{file.name}.gz").write_bytes(packed)
    else:
        shutil.copyfile(file, release / file.name)


def unpack(release, folder):
    """A copy to work on, so that nothing ever writes to a release's own files."""
    folder.mkdir(parents=True, exist_ok=True)
    for file in release.iterdir():
        data = file.read_bytes()
        (folder / file.name.removesuffix(".gz")).write_bytes(gzip.decompress(data) if file.suffix == ".gz" else data)
    return folder


def save(folder):
    from sidepot.web.play.saves import files

    name, sitting = files.read((folder / "save.json").read_bytes())
    view = sitting.view(sitting.actor)
    assert Sitting.from_json(sitting.to_json()).hand.events == sitting.hand.events
    return {
        "name": name,
        "bots": [player.bot for player in sitting.players],
        "remembering": [player.bot for player in sitting.players if player.memory],
        "cards": [str(card) for card in (*view.hole, *view.board)],
        "chips": [view.pot, view.to_call, *view.stacks],
        "history": [f"{street} {seat} {action}" for street, seat, action in view.history],
        # A player who noted it before the deal can still check the deck.
        "commitments": [sitting.deck.commitment, sitting.next_deck.commitment],
    }


def hands(folder):
    return [" ".join(map(str, line["finishing_stacks"])) for line in run("replay hands.phhs", folder)]


def solutions(folder):
    """Hand by hand down several lines, so that a strategy laid out in another order can't pass."""
    lines = {
        "flop.solution": ["", "check", "bet 50", "bet 50, call, 2c", "check, check, 2d, check", "check, check, Ah"],
        "locked.solution": ["", "check", "bet 20, raise 40", "bet 20, call, 3c", "check, check, Ad, check"],
    }
    lines["flop.solution"] += ["check, check, 2s, check, check, 3c", "bet 50, call, Qs, check, check, 5h, check"]
    found = {}
    for name, tried in lines.items():
        solution = sidepot.Solution.load(folder / name)
        found[name] = [solution.ev_oop, solution.ev_ip, solution.exploitability, solution.iterations]
        for line in tried:
            node = solution.at(line)
            dealt = np.flatnonzero(~np.isnan(node.strategy[:, 0]))
            found[f"{name} at {line}"] = {
                "holdings": dealt.tolist(),
                **dict(zip(node.names, node.strategy[dealt].T.round(5).tolist(), strict=True)),
            }
    return found


def agent(folder):
    return _answers(_AGENT, _LINES, folder)


def evolution(folder):
    """A finished run writes its champions again, from the checkpoint's bare lists of numbers."""
    (folder / _AGENT).unlink()
    (resumed,) = run(f"{_EVOLVE} --generations 1", folder)
    return {"seed": resumed["seed"], "history": resumed["history"], "champion": agent(folder)}


def blueprint(folder):
    return _answers("nlhe-10.blueprint", _LINES[:1], folder)


def training(folder):
    (folder / "nlhe-10.blueprint").unlink()
    (resumed,) = run(f"{_TRAIN} --boards 200", folder)
    found = {"history": resumed["history"], "blueprint": blueprint(folder)}
    assert run(f"{_TRAIN} --boards 250", folder)[0]["boards"] == 250
    return found


def menus(folder):
    """A checkpoint names its menu of sizes and has no tree. Those of these menus are too large to keep."""
    found = {}
    for game, sizes in (("nlhe", "full"), ("nlhe", "few"), ("lhe", "full")):
        layout = layout_of(TrainingTerms(game, 20, sizes, 0))
        tree = [layout.flat.nodes.tolist(), layout.flat.starts.tolist(), np.round(layout.shares, 4).tolist()]
        found[f"{game} {sizes}"] = f"{zlib.crc32(json.dumps(tree).encode()):x}"
    return found


def league(folder):
    """A new release plays the pairings again, on the same cards, and drops none that were stored."""
    before = LeagueState(folder / "league.json").results
    (resumed,) = run(_LEAGUE, folder)
    assert before.items() <= LeagueState(folder / "league.json").results.items()
    return {"results": msgspec.to_builtins(before), "seeds": [resumed["seed"], resumed["pairings"][0]["seed"]]}


def notes(folder):
    """Notes are lists of counts. From the same hands, today's pro must put the same counts in the same places."""
    stored = json.loads((folder / "pro.json").read_text("utf-8"))
    sidepot.BOTS["pro"].check_memory(stored)
    found = {}
    for player, by_game in _watched(folder)["notes"].items():
        then, now = opened(stored["notes"][player]["nlhe"]), opened(by_game["nlhe"])
        for entry in ("met", "hands", "seen", "sizes"):
            np.testing.assert_allclose(now[entry], then[entry], atol=0.1, err_msg=f"{entry} of {player}")
        found[player] = float(then["met"][0])
    return found


def _watched(folder):
    pro = sidepot.BOTS["pro"]()
    for text in (folder / "hands.phhs").read_text("utf-8").split("\n\n"):
        if text.strip():
            hand = read_hand(text.strip().partition("\n")[2]).replay()
            pro.end_hand(hand.view(hand.state.setup.players.index("odds")))
    return pro.memory


def _answers(bot, lines, folder):
    found = {}
    for cards in ("AsAh", "Ks7s", "Qd8d", "9s9c", "Th5h", "7h2c"):
        for number, line in enumerate(lines):
            (folder / "asked.phh").write_text(_HAND.format(cards, line), "utf-8")
            found[f"{cards} {number}"] = run(f"ask {bot} asked.phh", folder)[0]["policy"]
    return found


QUICK = {read.__name__: read for read in (save, hands)}
SLOW = {read.__name__: read for read in (solutions, agent, evolution, blueprint, training, menus, league, notes)}
