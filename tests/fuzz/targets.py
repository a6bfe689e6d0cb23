"""A target for each of the library's parsers."""

import io
import json
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import numpy as np

import sidepot
from sidepot.arena.acpc.gamedef import GameDef
from sidepot.arena.acpc.notation import MatchState, read_action, write_state
from sidepot.arena.evolve.checkpoint import Checkpoint, Form, Settings, read_checkpoint
from sidepot.arena.league_state import LeagueState, PairingResult
from sidepot.bots import odds_of
from sidepot.bots.evolved.file import read_agent
from sidepot.bots.evolved.network import WIRED
from sidepot.bots.evolved.species import FOLDER
from sidepot.camera import read_face
from sidepot.cards.card import parse_cards, write_cards
from sidepot.cards.ranges import Range, write_range
from sidepot.errors import SidepotError
from sidepot.history.files import files_in, read_file, unpacked_size
from sidepot.history.phh.codec import write_played
from sidepot.history.played import Played
from sidepot.history.reading import History, Refused
from sidepot.history.sites.pokerstars.writing import write_pokerstars
from sidepot.history.text import decode
from sidepot.rules import Act, Action
from sidepot.solver.blueprint.book import Book, write_book
from sidepot.solver.blueprint.progress import Measurement, TrainingProgress
from sidepot.solver.blueprint.training import TrainingTerms
from sidepot.solver.core.sizes import AS_ASKED, read_size_table, require_one_reading
from sidepot.solver.icm import icm
from sidepot.solver.postflop.locks import locks_by_hand, read_locks
from sidepot.solver.postflop.spot import Spot
from sidepot.solver.preflop import chart_files
from sidepot.solver.preflop.solution import read_line
from sidepot.solver.preflop.table import PreflopTable
from sidepot.solver.typed_lists import read_list, read_prizes
from sidepot.stats.report.facts import read_venue, venue_of, write_venue
from tests import kit
from tests.camera.frames import plain_frame
from tests.fuzz.kit import TARGETS, Target, target, typed
from tests.history import other_sites, site_hands, unusual_hands

_SPOT = {"board": "Td9d6hQc", "oop": "AA, 87s:0.5", "ip": "QQ, AKs", "pot": 100, "stack": 150, "bets": "50"}


_scratch = cache(TemporaryDirectory)


def _file(data=None):
    path = Path(_scratch().name) / "input"
    path.unlink(missing_ok=True)
    if data is not None:
        path.write_bytes(data)
    return path


@target(lambda: ["As Kd", "as10♦, 2♣\ufe0f", "????"])
def cards(data):
    read = parse_cards(typed(data), unknown=True)
    assert parse_cards(write_cards(read), unknown=True) == read


_RANGES = ["QQ+, AJs+, 76s-54s, AhKh, AKo:0.5", "random; A5s - A2s: 25%, 99-66:1e-3", "KQs+, AKs"]
_RANGES += ["AA, [50]KK, AKs[/50], [12,5]QQ[/]", "{AK@50, QQ@12.5%, AQ:0,5}", "15%, 20%-40,5%:0.5"]


@target(lambda: _RANGES)
def ranges(data):
    hands = Range.parse(typed(data))
    if text := write_range(hands):
        assert np.allclose(Range.parse(text).weights, hands.weights, atol=1e-6)


def _history(data):
    for played in History(decode(data)):
        if isinstance(played, Refused):
            raise played.error
        (again,) = History(write_played(played).encode().decode())
        assert not isinstance(again, Refused), again
        assert (again.hand.state.stacks, again.fingerprint) == (played.hand.state.stacks, played.fingerprint)
        assert read_venue(write_venue(venue_of(played))) == venue_of(played)
        played.as_player(played.hand.state.setup.players[0])
        with suppress(SidepotError):
            _exported(played)


def _exported(played):
    (again,) = History(write_pokerstars(played).encode().decode())
    assert not isinstance(again, Refused), again
    assert np.allclose(again.results, played.results, rtol=0, atol=0.5)


def _site_hands():
    return [text for name, text in vars(site_hands).items() if name.isupper()]


def _phh_hands():
    cases = [path.read_text("utf-8") for path in sorted(kit.CASES.glob("ok-*.phh"))[::4]]
    converted = [write_played(played) for text in _site_hands() for played in History(text)]
    faces = kit.draw(faces=True, people=(1,)).play("face smile, face frown, check, check, discard")
    fractions = "variant='NT'\nantes=[0,0]\nblinds_or_straddles=[0.1,0.25]\nmin_bet=0.25\nstarting_stacks=[9.5,inf]\n"
    fractions += "actions=['d dh p1 AsKs','d dh p2 ????','p2 cbr 0.75','p1 f']\nfinishing_stacks=[9.25,inf]\n"
    fractions += "year=2024\ntime=12:30:00\ntime_zone='Europe/Paris'\n"
    return [
        *cases,
        *converted,
        sidepot.history.phh.codec.write_hand(faces.hand),
        fractions,
        f"{cases[0]}\n_prizes = [50, 30.5]\n_field = [900, 1200]\n",
        f"[1]\n{cases[0]}[2]\n{cases[1]}",
    ]


@target(_phh_hands)
def phh(data):
    _history(data)


@target(_site_hands)
def pokerstars(data):
    _history(data)


def _site_target(name, *seeds):
    TARGETS[name] = Target(_history, lambda: [seed.encode() for seed in seeds])


_site_target(
    "ggpoker", other_sites.GG, unusual_hands.GG_CASHED_OUT, unusual_hands.GG_THRICE, unusual_hands.GG_TOURNAMENT
)
_site_target("winamax", other_sites.WINAMAX, unusual_hands.WINAMAX_TOURNAMENT)
_site_target("888poker", other_sites.POKER_888)
_site_target("partypoker", other_sites.PARTY, other_sites.PARTY_EXPORT)
_site_target("wpn", other_sites.WPN, other_sites.OLD_WPN)
_site_target("ignition", other_sites.BOVADA)
_site_target("ipoker", other_sites.IPOKER, unusual_hands.IPOKER_TOURNAMENT)
_site_target("pokernow", unusual_hands.POKER_NOW)
_site_target("ohh", other_sites.OHH)
_site_target("acpc_logs", unusual_hands.ACPC, unusual_hands.ACPC_LIMIT)


@target(lambda: [other_sites.zipped({"a/1.txt": other_sites.GG, "2.xml": other_sites.IPOKER})])
def history_zips(data):
    unpacked_size(io.BytesIO(data))
    for file in files_in("hands.zip", data):
        for found in read_file(file):
            if not isinstance(found.read, Played):
                raise SidepotError(str(found.read))


@target(
    lambda: [
        "MATCHSTATE:1:31:r300r900c/r1800r3600r9000c/r20000c/:KsJs|JdTc/6dJc9c/Kh/Qc",
        "MATCHSTATE:0:0:rrc/rc/:TdAs|/2c8c3h/9c",
        "MATCHSTATE:2:55:r300cf/c:||AsTs/4cJh8h",
    ]
)
def acpc(data):
    """A dealer's line, and then its last action as a program's reply."""
    told = MatchState.read(line := data.decode("ascii", "replace"))
    no_limit = any(map(str.isdigit, told.betting))
    game = GameDef.standard("nlhe" if no_limit else "lhe", len(told.holes))
    hand = told.played(dealt := told.dealt(game.start(("",) * game.seats)))
    assert MatchState.read(write_state(hand.view(told.position), 0)).played(dealt).state == hand.state
    if (seat := hand.state.actor) is not None:
        with suppress(SidepotError):
            hand.apply(Act(seat, read_action(line.split(":")[3][-4:], hand.view(seat))))


_HOLDEM = "numRounds = 4\nnumSuits = 4\nnumRanks = 13\nnumHoleCards = 2\nnumBoardCards = 0 3 1 1\nEND GAMEDEF\n"


@target(
    lambda: [
        f"limit\nnumPlayers = 2\nblind = 10 5\nraiseSize = 10 10 20 20\nfirstPlayer = 2 1 1 1\nmaxRaises = 3 4 4 4\n{_HOLDEM}",  # noqa: E501
        f"GAMEDEF\nnolimit\nnumPlayers = 3\nstack = 350 2000 2000\nblind = 50 100 0\nfirstPlayer = 3 1 1 1\n{_HOLDEM}",
    ]
)
def acpc_games(data):
    game = GameDef.read(_file(data))
    dealer = kit.Dealer(kit.DECK)
    position = kit.Position(dealer.advance(game.start(("",) * game.seats)), dealer)
    write_state(position.act(position.view.raise_near(0)).hand.view(0), 0)


@target(lambda: ["50,100,allin", "33%; river=50 100; ip turn=12.5; oop flop=none", "2.5x, 3 ×, 10c, 0.5%, all in"])
def sizes(data):
    require_one_reading(typed(data))
    betting = kit.no_limit().round
    for listed in set(read_size_table(typed(data)).values()):
        for action in AS_ASKED.menu(betting, [size.share(betting) for size in listed]):
            betting.require_legal(action, betting.legal())


@target(lambda: ["5,000 3000 2.5k\n50%, 30%, 20%", "[1'500; 20 bb; 0.5m]\n$1,000.50 / 12€", "500,300,200\n9 0"])
def stacks_and_prizes(data):
    stacks, _, payouts = typed(data).partition("\n")
    prizes = read_prizes(payouts)
    assert np.isclose(sum(icm(read_list(stacks, "the stacks"), prizes)), sum(prizes), rtol=1e-6)


_TABLES = [PreflopTable.of(), PreflopTable.of("lhe"), PreflopTable.of(stacks=[1, 8, 30], sizes="shove")]


@target(
    lambda: [
        "fold, raise 2.5bb, 3-bet to 3x, folds > all in",
        "limp; open; call - jam",
        "fold fold call",
    ]
)
def preflop_lines(data):
    for table in _TABLES[1:]:
        with suppress(SidepotError):
            read_line(table, typed(data))
    read_line(_TABLES[0], typed(data))


_chart = cache(lambda: (chart_files.SHIPPED / "nlhe-2-8.chart").read_bytes())


@target(lambda: [_chart()])
def charts(data):
    """Only sidepot writes them, so this is a cache that was damaged."""
    read, whole = (chart_files.read_chart(io.BytesIO(file)) for file in (data, _chart()))
    assert (read.table, [*map(bytes, read.codes)]) == (whole.table, [*map(bytes, whole.codes)])


_laid_out = cache(lambda: Spot.of(**_SPOT).lay_out(fold_suits=False))


@target(lambda: ["bet 50=AA; check=rest", "[check, bet 50, call, 2s] cbr 100=87s:50%\n[bet 50] all-in=QQ+; f=rest"])
def locks(data):
    for _, _, odds in locks_by_hand(_laid_out(), read_locks(typed(data).split("\n")), Spot.of(**_SPOT).ranges):
        assert np.all(np.isclose(odds.sum(axis=0), 1) | (odds.sum(axis=0) < 1))


@target(lambda: [(FOLDER / "tight-passive.json").read_bytes()])
def agents(data):
    assert abs(sum(odds_of(read_agent(_file(data))(), kit.no_limit().view).values()) - 1) < 1e-6


def _leagues():
    state = LeagueState(path := _file())
    state.begin(7)
    state.add("5e0f", PairingResult("nlhe", "tight", "weak", 1, 12.5, 3.0))
    return [path.read_bytes()]


@target(_leagues)
def leagues(data):
    state = LeagueState(path := _file(data))
    state.begin(state.seed)
    assert LeagueState(path).results == state.results


def _evolutions():
    genes, form = [0] * WIRED.size, Form(1.5, 0.2, 0.3, 0.4, 0.5)
    run = Checkpoint(1, Settings(1, 1, 10, ("tight",)), [[form] * 4], [[genes] * 4], [[genes]] * 4)
    return [msgspec.json.encode(run).replace(b"0," * (WIRED.size - 2), b"@")]


@target(_evolutions)
def evolutions(data):
    """`@` stands for most of a genome, which would otherwise soak up the mutations."""
    run = read_checkpoint(path := _file(data.replace(b"@", b"0," * (WIRED.size - 2))))
    run.write(path)
    assert read_checkpoint(path) == run


class _Zipped:
    """An input is a zip's first member, then a NUL, then changes of five bytes: member, place and new value.

    A member past the last stands for the finished zip. `@` stands for a run of empty weights.
    """

    _EMPTY = b"0.0," * 40

    def __init__(self, whole):
        with zipfile.ZipFile(io.BytesIO(whole)) as archive:
            self.members = {name: archive.read(name) for name in archive.namelist()}

    def seeds(self):
        """With changes that change nothing yet, for the fuzzer to work on."""
        header, *arrays = self.members.values()
        idle = [[nth, 0, 0, 0, array[0]] for nth, array in enumerate(arrays, 1) if array]
        idle.append([len(self.members), 0, 0, 0, ord("P")])
        return [header.replace(self._EMPTY, b"@") + b"\0" + 20 * bytes(change) for change in idle]

    def file(self, data):
        header, _, rest = data.partition(b"\0")
        parts = [bytearray(part) for part in (header.replace(b"@", self._EMPTY), *[*self.members.values()][1:], b"")]
        changes = [rest[start : start + 5] for start in range(0, len(rest) - 4, 5)]

        def changed(nth):
            for member, *place, value in changes:
                if parts[nth] and 1 + (member - 1) % len(self.members) == nth:
                    parts[nth][int.from_bytes(place, "little", signed=True) % len(parts[nth])] = value
            return bytes(parts[nth])

        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for nth, name in enumerate(self.members):
                archive.writestr(zipfile.ZipInfo(name), changed(nth), zipfile.ZIP_DEFLATED, 1)
        parts[-1] += buffer.getvalue()
        return _file(changed(len(self.members)))


@cache
def _solution(**how):
    terms = {"board": "Td9d6hQc2s", "rake": 5, "rake_cap": 4, "locks": {"": {"check": "AA"}}}
    sidepot.solve(**_SPOT | terms | how, iterations=2, threads=1).save(path := _file())
    return _Zipped(path.read_bytes())


@target(lambda: _solution().seeds())
def solutions(data):
    _look_into(_solution().file(data))


@target(lambda: _solution(quick=True).seeds())
def quick_solutions(data):
    _look_into(_solution(quick=True).file(data))


def _look_into(path):
    solution = sidepot.Solution.load(path, memory=50)
    node = solution.at()
    json.dumps([solution.ev_ip, node.frequencies.tolist(), node.after(node.names[-1:]).names], allow_nan=False)
    node.values("oop")


@cache
def _blueprint():
    progress = TrainingProgress(TrainingTerms("nlhe", 10, "shove", 1))
    progress.history.append(Measurement(1, 0, 0, 0, 0, 0, 0, 0))
    return _Zipped(write_book(progress))


@target(lambda: _blueprint().seeds())
def blueprints(data):
    from sidepot.bots.nash.ranges import choice_at

    book, first = Book(_blueprint().file(data)), kit.no_limit(stacks=[100, 100])
    for position in (first, first.act(Action.raise_to(100)), first.play("call, check")):
        actions, odds = choice_at(book, False, position.actor, position.hand.state)
        assert np.isfinite(odds).all()
        for action in actions:
            position.view.require_legal(action)


def _pictures():
    for kind in ("PNG", "JPEG", "WEBP", "GIF", "BMP"):
        frame = plain_frame("smile").resize((48, 36))
        (exif := frame.getexif())[0x0112] = 6  # turned on its side
        frame.save(buffer := io.BytesIO(), kind, exif=exif)
        yield buffer.getvalue()


@target(_pictures)
def pictures(data):
    read_face(data)
