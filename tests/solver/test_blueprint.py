import io
import json
import tracemalloc
import zipfile
from random import Random

import numpy as np
import pytest
from phevaluator.evaluator import evaluate_cards
from scipy.stats import rankdata

from sidepot.arena.train import Training, draw_convergence
from sidepot.arena.workers import Workers
from sidepot.bots.nash.blueprints import BOOKS
from sidepot.cards.card import DECK, mask_of, parse_cards
from sidepot.cards.hand_classes.percentiles import percentiles
from sidepot.cards.holdings import HOLDINGS, INDEX, MASKS, index_of
from sidepot.errors import InvalidError
from sidepot.solver.blueprint.book import Book
from sidepot.solver.blueprint.buckets import buckets_on, texture
from sidepot.solver.blueprint.clusters import boards_of, sorter
from sidepot.solver.blueprint.layout import Layout
from sidepot.solver.blueprint.progress import Measurement
from sidepot.solver.blueprint.training import TrainingTerms
from sidepot.solver.core.tree import FOLDED, KIND
from tests.kit import sidepot, sidepot_json

SHOVES = ("train", "--stack", 10, "--sizes", "shove")


@pytest.mark.parametrize("board", ["2c7d9h", "Ah9h4h2h", "KsKdKh5c5d", "3h5h7h9hJh", "Td9d6hQc2s"])
def test_a_holding_stands_where_a_peer_ranks_it(board):
    cards = parse_cards(board)
    possible = MASKS & mask_of(cards) == 0
    values = [-evaluate_cards(*(str(DECK[card]) for card in (*hole, *cards))) for hole in HOLDINGS[possible].tolist()]

    places, beats = percentiles(mask_of(cards), len(cards))

    assert (places[~possible] == -1).all()
    assert beats[places[possible]] == pytest.approx((rankdata(values) - 0.5) / len(values))


def test_the_table_has_every_flop():
    flops, counts = boards_of(3)

    assert (len(flops), counts.sum()) == (1755, 22_100)
    assert np.array_equal(sorter().flops, flops)


@pytest.mark.parametrize("street", [1, 2, 3])
def test_renaming_the_suits_changes_no_bucket(street):
    random = Random(street)
    for _ in range(8):
        board, suits = np.array(random.sample(range(52), street + 2)), np.array(random.sample(range(4), 4))
        renamed = suits[np.arange(52) // 13] * 13 + np.arange(52) % 13
        one, other = mask_of(board.tolist()), mask_of(renamed[board].tolist())

        moved = buckets_on(sorter(), other, street)[index_of(renamed[HOLDINGS])]

        assert texture(one, street) == texture(other, street)
        assert np.array_equal(buckets_on(sorter(), one, street)[MASKS & one == 0], moved[MASKS & one == 0])


@pytest.mark.parametrize("board", ["Kh9h4c", "Kh9h4c2d"])
def test_a_draw_shares_no_bucket_with_air_or_a_pair(board):
    buckets = buckets_on(sorter(), mask_of(cards := parse_cards(board)), len(cards) - 2)

    air, draw, pair, trips = (buckets[INDEX[parse_cards(hole)]] for hole in ("7s6d", "7h6h", "9s6d", "KsKd"))

    assert air < min(draw, pair) <= max(draw, pair) < trips
    assert draw != pair


def test_the_limit_tree_has_the_decisions_that_counting_gives():
    """Eight before the flop, with 7 ways on. Each later street has ten, with 9 ways on."""
    nodes = Layout("lhe", 100, "full").flat.nodes

    assert (nodes[:, KIND] < FOLDED).sum() == 8 + 7 * (10 + 9 * (10 + 9 * 10))


@pytest.mark.slow
@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.marathon
def test_held_to_shove_or_fold_it_finds_the_known_equilibrium(tmp_path, workers):
    trained = sidepot_json(*SHOVES, "--boards", 100_000, "--workers", workers, "--out", tmp_path)

    assert trained["raises"] == pytest.approx(0.583, abs=0.012)
    assert trained["defends"] == pytest.approx(0.374, abs=0.012)
    assert trained["history"][-1]["regret_bb_per_100"] < trained["history"][0]["regret_bb_per_100"] / 10
    assert "Regret left" in (tmp_path / "nlhe-10.svg").read_text("utf-8")
    if workers == 1:
        played = sidepot_json("match", trained["file"], "chump", "--stack", 10, "--hands", 600, "--seed", 1)["bots"][0]
        assert played["name"] == "nlhe-10"
        assert played["bb_per_100"] > played["ci95"]


@pytest.mark.slow
def test_a_resumed_training_ends_as_an_unbroken_one_does(tmp_path):
    terms, here = TrainingTerms("nlhe", 5, "few", 3), Workers(None, 1)
    for folder, boards in [("whole", 200), ("parts", 100), ("parts", 200)]:
        Training(tmp_path / folder, terms).run(boards, here)

    whole, parts = (zipfile.ZipFile(tmp_path / folder / "nlhe-5.blueprint") for folder in ("whole", "parts"))

    assert all(whole.read(f"odds{street}") == parts.read(f"odds{street}") for street in range(4))
    with pytest.raises(InvalidError, match="began with --sizes few --seed 3"):
        Training(tmp_path / "parts", TrainingTerms("nlhe", 5, "full", 3))


@pytest.mark.slow
def test_a_cluster_trains_as_local_workers_do(tmp_path):
    from distributed import LocalCluster

    local = sidepot_json(*SHOVES, "--boards", 600, "--workers", 2, "--out", tmp_path / "local")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_port": 0}
    with LocalCluster(n_workers=1, threads_per_worker=2, **options) as cluster:
        far = sidepot_json(*SHOVES, "--boards", 600, "--cluster", cluster.scheduler_address, "--out", tmp_path / "far")

    assert (far["raises"], far["defends"]) == (local["raises"], local["defends"])


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        (TrainingTerms("plo", 100, "full", 0), "is for nlhe or lhe"),
        (TrainingTerms("nlhe", 1, "full", 0), "from 2 to 1,000"),
        (TrainingTerms("nlhe", 10, "many", 0), "full, few, shove"),
        (TrainingTerms("lhe", 10, "shove", 0), "only at no-limit"),
    ],
)
def test_what_cannot_be_trained_is_refused(tmp_path, terms, reason):
    with pytest.raises(InvalidError, match=reason):
        Training(tmp_path, terms)


def test_every_line_of_the_chart_has_a_colour():
    chart = draw_convergence([Measurement(boards, 1, 9, 0, 0.1, 0.2, 0.7, 0.8) for boards in (50, 100)]).decode()

    assert chart.count("<style") == 1
    assert all(f".color-{nth}" in chart for nth in range(4))


def test_the_package_holds_under_25_mb_of_blueprints():
    books = list(BOOKS.glob("*.blueprint"))

    assert 1e6 < sum(book.stat().st_size for book in books) < 24e6
    assert all(f"{(terms := Book(book).terms).game}-{terms.stack}" == book.stem for book in books)


def _rewritten(name, change):
    buffer = io.BytesIO()
    with zipfile.ZipFile(BOOKS / "nlhe-20.blueprint") as whole, zipfile.ZipFile(buffer, "w") as copy:
        for member in whole.namelist():
            copy.writestr(member, change(whole.read(member)) if member == name else whole.read(member))
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("member", "change", "reason"),
    [
        ("header.json", lambda text: json.dumps(json.loads(text) | {"format": 2}), "format 2.*upgrade"),
        ("header.json", lambda text: json.dumps(json.loads(text) | {"buckets": 1}), "other buckets"),
        ("odds1", lambda data: data[:-1], "damaged"),
        ("nodes", lambda data: bytes(len(data)), "damaged"),
        ("nodes", lambda data: data[::-1], "damaged"),
    ],
)
def test_a_damaged_blueprint_is_refused_in_words(tmp_path, member, change, reason):
    (tmp_path / "mine.blueprint").write_bytes(_rewritten(member, change))

    with pytest.raises(InvalidError, match=reason):
        Book(tmp_path / "mine.blueprint")


@pytest.mark.parametrize("name", ["header.json", "nodes"])
def test_a_member_that_lies_about_its_size_is_not_unpacked(tmp_path, name):
    with zipfile.ZipFile(BOOKS / "nlhe-2.blueprint") as whole, zipfile.ZipFile(tmp_path / "bomb", "w") as bomb:
        for member in whole.namelist():
            # The noise puts the zeros past the first piece that is read.
            data = whole.read(member) + (Random(0).randbytes(5000) + bytes(30_000_000)) * (member == name)
            bomb.writestr(member, data, zipfile.ZIP_LZMA)
        told, true = bomb.getinfo(name), whole.getinfo(name)
        told.file_size, told.CRC = true.file_size, true.CRC

    tracemalloc.start()
    try:
        Book(tmp_path / "bomb")
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_a_missing_blueprint_is_named(tmp_path):
    result = sidepot("match", tmp_path / "gone.blueprint", "tight")

    assert (result.returncode, "gone.blueprint" in result.stderr) == (1, True)
