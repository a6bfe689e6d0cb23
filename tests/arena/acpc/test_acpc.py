import json
import socket
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from scipy import stats

from sidepot import Action, Bot, SidepotError
from sidepot.arena.acpc.client import Client
from sidepot.arena.acpc.gamedef import GameDef
from sidepot.arena.acpc.seat import ProgramSeat
from sidepot.arena.acpc.wire import listen
from sidepot.cards.card import UNKNOWN, write_cards
from sidepot.history.phh.codec import read_hand, read_hands, write_hand
from sidepot.rules import DealHole
from sidepot.stats.unseen_pots import most_at_stake
from tests.kit import sidepot_json

LOOPBACK = "127.0.0.1"
HOLDEM = "numRounds = 4\nnumSuits = 4\nnumRanks = 13\nnumHoleCards = 2\nnumBoardCards = 0 3 1 1\nEND GAMEDEF\n"
LIMIT = "GAMEDEF\nlimit\nnumPlayers = 2\nblind = 10 5\nraiseSize = 10 10 20 20\nfirstPlayer = 2 1 1 1\n"
LIMIT += "maxRaises = 3 4 4 4\n" + HOLDEM
UNEVEN = "GAMEDEF\nnolimit\nnumPlayers = 3\nstack = 350 2000 2000\nblind = 50 100 0\nfirstPlayer = 3 1 1 1\n" + HOLDEM


class Wild(Bot):
    def decide(self, view):
        odds = {Action.fold(): 0.1, Action.call(): 0.5}
        for action, chance in ((view.raise_near(0), 0.25), (view.raise_by_pot(0.7), 0.1), (view.raise_near(1e9), 0.05)):
            odds[action] = odds.get(action, 0) + chance
        return odds


class Caller(Bot):
    def decide(self, view):
        return Action.call()


def scripted(*actions):
    """A bot that plays these in turn, and keeps every view it is given."""

    class Scripted(Bot):
        seen = []  # noqa: RUF012

        def decide(self, view):
            self.seen.append(("decide", view))
            return actions[sum(hook == "decide" for hook, _ in self.seen) - 1]

        def start_hand(self, view):
            self.seen.append(("start", view))

        def end_hand(self, view):
            self.seen.append(("end", view))

    return Scripted


def defined(folder, text):
    (folder / "a.game").write_bytes(text.encode())
    return GameDef.read(folder / "a.game")


def at_scripted_dealer(client, text, close=True):
    """The client's score, and the lines that it sent."""

    def deal():
        with listener.accept()[0] as connection, suppress(OSError):
            connection.sendall(text.encode())
            if close:
                connection.shutdown(socket.SHUT_WR)
            return b"".join(iter(lambda: connection.recv(4096), b"")).decode().split("\r\n")[:-1]

    with listen(LOOPBACK, 0) as listener, ThreadPoolExecutor() as pool:
        sent = pool.submit(deal)
        return client.play(LOOPBACK, listener.getsockname()[1], 10 if close else 0.1), sent.result()


def states(*lines):
    return "".join(f"MATCHSTATE:{line}\r\n" for line in lines)


def with_guest(seat, guest, on_hand=None):
    """The seat's score, and the result of `guest(port)`."""
    with listen(LOOPBACK, 0) as listener, ThreadPoolExecutor() as pool:
        played = pool.submit(guest, listener.getsockname()[1])
        return seat.deal(listener, on_hand), played.result()


def test_the_client_raises_in_whole_hand_totals_and_calls_the_hooks():
    bot = scripted(Action.call(), Action.raise_to(300))
    script = "# a comment\n; another\n" + states(
        "0:12::QhJh|",
        "0:12:r250:QhJh|",
        "0:12:r250c/:QhJh|/Th4c9s",
        "0:12:r250c/r550:QhJh|/Th4c9s",
        "0:12:r250c/r550f:QhJh|/Th4c9s",
    ).replace("\r", "")

    score, sent = at_scripted_dealer(Client(bot), script)

    assert sent == ["VERSION:2.0.0", "MATCHSTATE:0:12:r250:QhJh|:c", "MATCHSTATE:0:12:r250c/:QhJh|/Th4c9s:r550"]
    assert (score.hands, score.chips, score.bb_per_100) == (1, 250, 250)
    assert [(hook, view.pot) for hook, view in bot.seen] == [
        ("start", 150),
        ("decide", 350),
        ("decide", 500),
        ("end", 0),
    ]


def test_a_called_all_in_is_settled_and_other_cards_stay_unknown_until_the_showdown():
    bot = scripted(Action.raise_to(20000))

    score, _ = at_scripted_dealer(Client(bot), states("1:0::KsKd|AsAd", "1:0:r20000c///:KsKd|AsAd/2c7h9d/Kh/3s"))

    assert score.chips == -20000
    assert bot.seen[1][1].events[0] == DealHole(0, (UNKNOWN, UNKNOWN))
    assert write_cards(bot.seen[2][1].shown[0]) == "KsKd"


def test_limit_allows_three_raises_before_the_flop_and_four_bets_after():
    bot = scripted(*[Action.call()] * 4)
    lines = ("0:0:rrr:2c3d|", "0:0:rrrc/crrr:2c3d|/AsKsQs", "0:0:rrrc/crrrc/rrrr:2c3d|/AsKsQs/9d")

    score, _ = at_scripted_dealer(Client(bot, "lhe"), states(*lines, "0:0:rrrc/crrrc/rrrrf:2c3d|/AsKsQs/9d"))

    assert [view.min_raise_to for hook, view in bot.seen if hook == "decide"] == [None, 40, None]
    assert score.chips == -(40 + 30 + 60)


def test_a_short_all_in_reopens_the_raising(tmp_path):
    bot = scripted(Action.raise_to(500))

    _, sent = at_scripted_dealer(
        Client(bot, defined(tmp_path, UNEVEN)),
        states("2:0:r300r350c:||AsAd", "2:0:r300r350cr500f///:KsKd||AsAd/2c7h9d/Jh/3s"),
    )

    assert sent[1].endswith(":r500")
    assert bot.seen[1][1].min_raise_to == 500


def test_a_fold_with_nothing_to_call_is_sent_as_a_check_and_counted():
    script = states("0:0:c:2c3d|", "0:0:cc/cr200f:2c3d|/AsKsQs")

    score, sent = at_scripted_dealer(Client(scripted(Action.fold())), script)

    assert (sent[1], score.free_folds) == ("MATCHSTATE:0:0:c:2c3d|:c", 1)


def test_a_split_pot_is_scored_to_the_half_chip():
    score, _ = at_scripted_dealer(Client(Caller, "lhe"), states("2:0:cfc/cc/cc/cc:|2c3d|2d3c/AsKsQs/Js/Ts"))

    assert score.chips == 2.5


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("", "dropped the connection before the first hand"),
        (states("0:7::QhJh|"), "dropped the connection in the middle of hand 7"),
        ("MATCHSTATE:0:7", "in the middle of a line"),
        ("héllo\r\n", "unreadable"),
        (states("2:7::QhJh|"), "unreadable"),
        ("x" * 5000, "4,096 bytes"),
        (states("0:7:r:QhJh|"), "from r200 to r20000; check that --game"),
        (states("0:7:r30000:QhJh|"), "--stack"),
        (states("0:7::QhQh|"), "Qh has already been dealt"),
        (states("0:7:c/c:QhJh|/2c3c4c"), "wrong round"),
        (states("0:7:cc/:QhJh|"), "the flop takes 3"),
        (states("0:7::QhJh|", "0:8::QhJh|"), "before hand 7 was over"),
    ],
    ids=lambda value: value[:30],
)
def test_the_client_names_what_is_wrong_with_a_dealer(script, reason):
    with pytest.raises(SidepotError, match=reason):
        at_scripted_dealer(Client(Caller), script)


def test_the_client_names_a_silent_dealer_and_a_refused_connection():
    with pytest.raises(SidepotError, match="the dealer timed out"):
        at_scripted_dealer(Client(Caller), "", close=False)
    with socket.socket() as reserved:
        reserved.bind((LOOPBACK, 0))
        with pytest.raises(SidepotError, match="refused the connection"):
            Client(Caller).play(*reserved.getsockname())


@pytest.mark.parametrize(("game", "seats"), [("nlhe", 2), ("nlhe", 6), ("lhe", 2), ("lhe", 3)])
def test_our_client_and_our_seat_agree_on_every_hand(game, seats):
    dealt, seen, client = [], [], Client(Wild, game, seed=1)
    seat = ProgramSeat([Wild] * (seats - 1), GameDef.standard(game, seats), 60, seed=2)

    score, own = with_guest(seat, lambda port: client.play(LOOPBACK, port, 10, seen.append), dealt.append)

    assert (score.hands, score.chips) == (60, own.chips)
    assert [view.history for view in seen] == [hand.state.history for hand in dealt]
    assert [sum(view.seat == position for view in seen) for position in range(seats)] == [60 // seats] * seats
    assert all(read_hand(write_hand(hand)).replay().state.stacks == hand.state.stacks for hand in dealt)
    if seats == 2:  # where no pot has an odd chip
        rates = [100 * (view.stacks[view.seat] - view.starting_stacks[0]) / view.big_blind for view in seen]
        assert score.bb_per_100 == pytest.approx(statistics.mean(rates))
        unseen = 2 * (100 * most_at_stake(dealt[0].state.setup) / 60) ** 2
        assert score.ci95 == pytest.approx(stats.t.ppf(0.975, 59) * (stats.sem(rates) ** 2 + unseen) ** 0.5)


def test_the_seat_sends_no_card_but_the_guests_own_the_board_and_a_showdown():
    def guest(port):
        with socket.create_connection((LOOPBACK, port)) as connection:
            connection.sendall(b"VERSION:2.0.0\r\n")
            with socket.create_server((LOOPBACK, 0)) as relay, ThreadPoolExecutor() as pool:
                pool.submit(client.play, *relay.getsockname(), 10)
                with relay.accept()[0] as inner, inner.makefile("rb") as replies, connection.makefile("rb") as lines:
                    inner.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    replies.readline()
                    pool.submit(lambda: [connection.sendall(reply) for reply in replies])
                    heard = [inner.sendall(line) or line.decode().strip() for line in lines]
                    inner.shutdown(socket.SHUT_WR)
                    return heard

    dealt, client, showdowns = [], Client(Wild, "lhe", seed=1), 0
    _, heard = with_guest(ProgramSeat([Wild, Wild], GameDef.standard("lhe", 3), 40, seed=3), guest, dealt.append)

    for line, following in zip(heard, [*heard[1:], "::"], strict=True):
        _, position, number, betting, cards = line.split(":")
        hand, (holes, *board) = dealt[int(number)], cards.split("/")
        showdown = following.split(":")[2] != number and len(hand.state.live) > 1
        visible = {int(position), *(hand.state.live if showdown else ())}
        assert holes == "|".join(write_cards(hole) * (seat in visible) for seat, hole in enumerate(hand.holes))
        assert [len(street) for street in board] == [6, 2, 2][: betting.count("/")]
        showdowns += showdown
    assert 0 < showdowns < 40


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("{}:f\r\n", "a fold is not allowed when a check is free"),
        ("{}:r150\r\n", "from r200 to r20000"),
        ("{}:r20001\r\n", "from r200 to r20000"),
        ("{}:r\r\n", "from r200 to r20000"),
        ("{}:allin\r\n", "is no action"),
        ("c\r\n", "a colon and an action"),
        ("x" * 5000, "4,096 bytes"),
        ("# thinking\r\n", "timed out"),
        (None, "dropped the connection"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_of_the_guest_stops_the_match_with_the_hand_and_the_seed(reply, reason):
    def guest(port):
        with (
            socket.create_connection((LOOPBACK, port)) as connection,
            connection.makefile() as lines,
            suppress(OSError),
        ):
            connection.sendall(b"VERSION:2.0.0\r\n")
            lines.readline()
            turn = lines.readline().strip()
            if reply:
                connection.sendall(reply.format(turn).encode())
                lines.read()

    seat = ProgramSeat([Caller], GameDef.standard("nlhe", 2), 5, seed=9, clock=1 if reason == "timed out" else 10)

    with pytest.raises(SidepotError, match=rf"(?s)hand 0 \(seed 9\): .*{reason}.*p2 cc"):
        with_guest(seat, guest)


def test_a_bot_that_overruns_its_clock_stops_the_client():
    class Slow(Bot):
        def decide(self, view):
            time.sleep(0.05)
            return Action.call()

    with pytest.raises(SidepotError, match=r"hand 4 \(seed 1\): slow overran its clock"):
        at_scripted_dealer(Client(Slow, seed=1, clock=0.01), states("1:4::|AsAd"))


def test_a_game_file_reads_the_same_with_a_mark_capitals_comments_and_windows_line_ends(tmp_path):
    untidy = "\ufeff# limit\r\n\r\n" + LIMIT.upper().replace("\n", "\r\n")

    assert defined(tmp_path, untidy) == defined(tmp_path, LIMIT) == GameDef.standard("lhe", 2)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("numRanks = 13", "numRanks = 4", "only hold'em"),
        ("blind = 10 5", "blind = 10", "blind needs 2 numbers"),
        ("blind = 10 5", "blind = ten five", "line 4"),
        ("2 1 1 1", "1 1 1 1", "firstPlayer must be 2 1 1 1"),
        ("10 10 20 20", "10 20 20 20", "raiseSize must be"),
        ("numPlayers = 2", "numPlayers = 11", "2 to 10 players"),
        ("limit", "limit\nstack = 10 10", "more than the big blind"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_with_the_cause(tmp_path, old, new, reason):
    with pytest.raises(SidepotError, match=reason):
        defined(tmp_path, LIMIT.replace(old, new))


@pytest.mark.slow
def test_the_two_commands_play_each_other(tmp_path):
    options = ["--game", "lhe", "--json"]
    command = [sys.executable, "-m", "sidepot", "acpc-seat", "tight", "weak", "--hands", "9", "--port", "0", *options]
    with subprocess.Popen(
        [*command, "--out", tmp_path / "a.phhs"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as seat:
        try:
            *_, host, port = seat.stderr.readline().split()
            own = sidepot_json("acpc", "aggressive", host, port, "--game", "lhe")
            dealers = json.loads(seat.communicate(timeout=60)[0])
        finally:
            seat.kill()

    assert host == LOOPBACK
    assert (own["hands"], own["bb_per_100"]) == (9, dealers["bb_per_100"])
    assert [record.replay().state.over for record in read_hands((tmp_path / "a.phhs").read_text())] == [True] * 9
