import json
import re
from collections import Counter
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest
from pokerkit import HandHistory
from typer.testing import CliRunner

from sidepot.cli import app
from sidepot.errors import InvalidError
from sidepot.history.phh.codec import write_played
from sidepot.history.reading import History, Refused
from sidepot.history.text import decode, read_text
from tests.history.site_hands import CASH, CASHED_OUT, DRAW, POSTS, SIDE_POT, TOURNAMENT, TWICE, UNCAPPED_LIMIT, WATCHED
from tests.kit import real_hands

WINNINGS = {
    "rake": (CASH, {"Cy": -5, "Ann": 160, "Bob": -170}),
    "dead and live posts": (POSTS, {"Cy": -100, "Ann": -200, "Bob": 0, "Di": -300, "Eve": 600}),
    "rake from the main pot": (SIDE_POT, {"Cy": 10000, "Bob": -20000, "Ann": 9700}),
    "capped and run twice": (TWICE, {"Bob": -28, "Ann": -27}),
    "short of the ante and the blind": (TOURNAMENT, {"Cy": -60, "Bob": 118, "Di": 12, "Ann": -70}),
    "draw": (DRAW, {"Bob": -500, "Ann": 500}),
    "a fifth bet": (UNCAPPED_LIMIT, {"Bob": 80, "Ann": -80}),
}
TEXTS = [text for text, _ in WINNINGS.values()]


def read(text):
    (only,) = History(text)
    assert not isinstance(only, Refused), str(only)
    return only


def winnings(played):
    state = played.hand.state
    return {name: state.stacks[seat] - state.setup.stacks[seat] for seat, name in enumerate(state.setup.players)}


@pytest.mark.parametrize("case", WINNINGS)
def test_winnings_are_right_in_phh_order_and_outlast_conversion(case):
    text, expected = WINNINGS[case]
    played = read(text)

    assert list(winnings(played).items()) == list(expected.items())
    assert played.recorded_stacks is None
    assert read(write_played(played)) == played


def test_the_origin_is_kept():
    origin = read(CASH).origin

    assert (origin.hero, origin.number, origin.table, origin.currency) == (1, "101", "Vega II", "USD")
    assert origin.played_at == datetime(2020, 3, 1, 8, 5, 7, tzinfo=UTC)
    assert read(TOURNAMENT).origin.played_at == datetime(2020, 7, 1, 13, 5, 7, tzinfo=UTC)
    assert read(write_played(read(CASH.replace("#101", "#" + "9" * 20)))).origin.number == "9" * 20


def test_a_fingerprint_never_changes_and_takes_no_notice_of_the_hero():
    assert {played.fingerprint for played in (read(CASH), read(WATCHED), read(WATCHED).as_player("bob"))} == {
        "c5ce4152de1aefcce03347626ed5e2fb"
    }
    assert read(CASH.replace("#101", "#102")).fingerprint != read(CASH).fingerprint


def test_a_named_player_is_dealt_the_cards_that_they_showed():
    played = read(WATCHED).as_player(" ann ")

    assert played.hand.view(played.origin.hero).events == read(CASH).hand.view(1).events
    assert read(CASH).as_player("Bob").origin.hero == 1
    assert read(WATCHED).as_player("Zed").origin.hero is None


def test_a_cash_out_is_recorded_beside_what_the_cards_won():
    played = read(CASHED_OUT)

    assert (played.hand.state.stacks, played.recorded_stacks) == ((30000, 30000, 14700), (30000, 30000, 9850))
    assert list(read(write_played(played)).recorded_stacks) == [30000, 30000, 9850]


def test_an_odd_cent_may_go_to_the_other_board():
    played = read(TWICE.replace("5.73", "5.7x").replace("5.72", "5.73").replace("5.7x", "5.72"))

    assert played.whole(played.recorded_stacks) == [6973, 4972]


@pytest.mark.parametrize(
    "text", [CASH.replace("$3.30", "$3.45").replace("Rake $0.15", "Rake $0"), TOURNAMENT], ids=range(2)
)
def test_pokerkit_reads_a_converted_hand_without_rake_to_the_same_stacks(text):
    played = read(text)

    assert tuple(list(HandHistory.loads(write_played(played)))[-1].stacks) == played.hand.state.stacks


@pytest.mark.parametrize(
    "data",
    [
        POSTS.encode("utf-8-sig"),
        POSTS.encode("utf-16"),
        POSTS.encode("cp1252"),
        POSTS.encode().decode("cp1252").encode(),
        POSTS.replace("\n", " \r\n\r\n").encode(),
        POSTS.replace("\n", "\r").encode(),
        POSTS.upper().encode(),
        POSTS.lower().encode(),
        f"Transcript for your last hand\n\n*********** # 1 **************\n{POSTS}".encode(),
    ],
    ids=range(9),
)
def test_files_read_alike_however_they_were_saved(data):
    assert read(decode(data)).hand.events == read(POSTS).hand.events


@pytest.mark.parametrize(
    "name", ["Ann: folds", "Ann B", "An", "a (2) [Kh]", "/\\x", "1-2", "Zoë 李", 'a"b', "Seat 1: x", "Hand", "p1"]
)
def test_any_name_is_a_name(name):
    assert winnings(read(CASH.replace("Bob", name))) == {"Cy": -5, "Ann": 160, name: -170}
    assert read(CASH.replace("Ann", name + "!")).origin.hero == 1


def test_chat_that_imitates_any_line_changes_nothing():
    chatter = "".join(f'{line}\nBob said, "{line}"\nAnn: sits out\n' for line in CASH.splitlines())

    assert read(chatter) == read(CASH)


@pytest.mark.parametrize(
    ("start", "game"),
    [
        ("Home Game Hand #1: {A (club) 1/2} Tournament #7, 900+100 Hold'em No Limit - Level I", "nlhe"),
        ("Hand #1: Zoom Tournament #7, €4+€4+€2 EUR Hold'em No Limit - Level I", "nlhe"),
        ("Hand #1: Tournament #7, 40FPP Hold'em Pot Limit - Match Round I, Level IV", "plhe"),
        ("Hand #1: Tournament #7, 100 SC Mixed NLH/PLO (Hold'em No Limit) - Level I", "nlhe"),
        ("Hand #1: Tournament #7, Hold'em No Limit - Level I", "nlhe"),
    ],
)
def test_tournament_headers(start, game):
    played = read(f"PokerStars {start} (50/100) - [ADM ID: X1] 2020/07/01 9:05:07 ET\n" + TOURNAMENT.split("\n", 1)[1])

    assert (played.hand.state.game.key, played.origin.event, played.origin.currency) == (game, "Tournament #7", "")


def test_a_mix_has_its_stakes_inside_the_brackets():
    text = CASH.replace("Hold'em No Limit (", "Mixed NLH/PLO (Hold'em No Limit, ").replace("$", "₹").replace(" USD", "")

    assert (read(text).hand, read(text).origin.currency) == (read(CASH).hand, "INR")


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Hold'em", "6+ Hold'em", 'does not play "6+ Hold\'em No Limit"'),
        ("Hold'em", "Tournament #7, 6+ Hold'em", 'does not play "6+ Hold\'em No Limit"'),
        ("Hold'em No", "Tournament #7, $1+$1 USD 5 Card Omaha Pot", 'does not play "5 Card Omaha Pot Limit"'),
        ("No Limit", "Pot Limit Pre-Flop, No Limit Post-Flop", "does not play"),
        ("Cy: folds\n", "", 'action 2 "Ann: calls $0.20": it is Cy\'s turn'),
        ("Ann: calls $0.40", "Ann: checks", "there is 0.40 to call"),
        ("Ann: calls $0.40", "Ann: calls $0,4,0", 'can\'t read "$0,4,0" as an amount'),
        ("Cy: folds", "Zed: folds", '"Zed" takes part, but no seat has that name'),
        ("[Qc Qd]", "[Qc As]", "As has already been dealt"),
        ("Total pot $3.45", "Total pot $3.55", "a pot of 3.55, but 3.45 went in"),
        ("collected $3.30", "collected $3.29", '"Ann" is said to collect 3.29, but wins 3.30'),
        ("Ann collected", "Bob collected", '"Ann" is said to collect 0.00, but wins 3.30'),
        ("*** HOLE CARDS ***", "Hand cancelled", "cancelled"),
        ("Bob: mucks hand\n", "", "stops early"),
        ("Cy: folds", "x" * 200_000, "200,000 characters"),
    ],
    ids=range(15),
)
def test_a_bad_hand_is_named_with_its_reason_and_spoils_no_other(old, new, reason):
    first, bad, last = History(POSTS + CASH.replace(old, new) + POSTS)

    assert first == last == read(POSTS)
    assert str(bad).startswith("hand 2 (#101)")
    assert reason in str(bad)


def test_the_next_hand_may_start_in_the_middle_of_a_cut_off_line():
    tail, cut, whole = History(POSTS[200:] + CASH[:500] + POSTS)

    assert ("only part of a hand" in str(tail), "cut off" in str(cut), whole) == (True, True, read(POSTS))
    with pytest.raises(InvalidError, match="no hand in the file"):
        History("Dear diary")


def test_damage_is_refused_or_leaves_the_chips_adding_up():
    random, outcomes = Random(0), Counter()
    for _ in range(600):
        words = re.split(r"( |\n)", text := random.choice(TEXTS))
        lines = text.splitlines(keepends=True)
        parts = random.choice([words, lines])
        parts[random.randrange(len(parts))] = random.choice(["", "0", "[]", "9" * 30, random.choice(parts)])
        for found in History("".join(parts)):
            outcomes[type(found)] += 1
            if not isinstance(found, Refused):
                assert sum(winnings(found).values()) == -found.hand.state.setup.rake
                assert read(write_played(found)).hand.state.stacks == found.hand.state.stacks
    assert len(outcomes) == 2


def stated_winnings(text):
    """By adding up the history's own lines, with no rules."""
    net, street = Counter(), Counter()
    for line in text.splitlines():
        if line.startswith("*** ") and "HOLE" not in line:
            street.clear()
        elif found := re.match(r"(.+): (posts|calls|bets|raises) (.*?)[$€£]([\d.]+)(?: and .*)? *$", line):
            name, cents = found[1], int(Decimal(found[4]) * 100)
            cents -= street[name] if found[2] == "raises" else 0
            street[name] += 0 if "ante" in found[3] else cents
            net[name] -= cents
        elif found := re.match(r"Uncalled bet \(.(?P<sum>.+?)\) returned to (?P<name>.+?) *$", line) or re.match(
            r"(?P<name>.+) collected .(?P<sum>[\d.]+) from", line
        ):
            net[found["name"]] += int(Decimal(found["sum"]) * 100)
    return net


REFUSED = {
    "only part of a hand": "Ante Ignore AllinFlop Ignore RunItTwice Wins",
    'does not play "Omaha Hi/Lo': "MucksHand NoLimitOmahaHiLo PotLimitOmahaHiLo NeedsRaiseAdjusting OmahaHiLo "
    "StrangePlayerNames UncalledBet OmahaHiLoShowdown 6Max",
    "a pot of 0.50, but 0.90 went in": "AnteTable",
    "no seat has that name": "WithSittingOut",
    "5d has already been dealt": "River",
    "cancelled": "CancelledHand",
    "cut off": "InValidHand",
}


def test_real_hands_win_what_their_own_lines_add_up_to():
    refused, checked = [], 0
    for path in sorted(real_hands("pokerstars").glob("*/*.txt")):
        if not (text := read_text(path)):
            continue
        for own, played in zip(re.split(r"(?<=.)(?=PokerStars )", text, flags=re.S), History(text), strict=True):
            if isinstance(played, Refused):
                refused += [(reason, path.stem.replace(" ", "")) for reason in REFUSED if reason in str(played)] or [0]
                continue
            stated = stated_winnings(own)
            if path.stem.startswith("DateIssue"):  # these lack the line that hands the uncalled bet back
                winner = re.search(r"(.+) collected", own)[1]
                stated[winner] -= stated.total() + played.hand.state.setup.rake
            assert Counter(winnings(played)) == stated, path
            assert read(write_played(played)) == played
            checked += 1
    assert Counter(refused) == Counter((reason, name) for reason, names in REFUSED.items() for name in names.split())
    assert checked == 119


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_convert_goes_on_after_a_bad_hand_and_replay_agrees_on_both_files(tmp_path):
    (source := tmp_path / "hands.phh").write_text(CASH + CASH.replace("Cy: folds\n", "") + TWICE, "utf-16")
    converted = run("convert", source, "--out", out := tmp_path / "out.phhs")
    before, after = ([*map(json.loads, run("replay", file, "--json").stdout.splitlines())] for file in (source, out))

    assert (converted.exit_code, converted.stdout) == (1, f"2 converted, 1 refused: written to {out}\n")
    assert "hand 2 (#101), action 2" in converted.stderr
    assert (before[1]["hand"], before.pop(1)["action"]) == (2, 2)
    for lines in (before, after):
        assert [line["finishing_stacks"] for line in lines] == [[820, 1160, 124880], [6972, 4973]]
    assert "hand 1 (#101): Cy 8.20  Ann 11.60  Bob 1,248.80" in run("replay", out).stdout


def test_convert_destroys_no_history(tmp_path):
    for name in ("a.txt", "b.phhs"):
        (tmp_path / name).write_text(CASH)

    assert ".phhs" in str(run("convert", tmp_path / "b.phhs", "--out", tmp_path / "a.txt").exception)
    assert "one of the files" in str(run("convert", tmp_path / "b.phhs", "--out", tmp_path / "b.phhs").exception)
    assert "nothing was written" in run("convert", tmp_path / "missing", "--out", tmp_path / "b.phhs").stdout
    assert {file.read_text() for file in tmp_path.iterdir()} == {CASH}


def sample(name):
    return Path(__file__).with_name("files").joinpath(name).read_text()


@pytest.mark.parametrize(
    ("name", "paid"),
    [
        ("all-in-sitting-out-folds.txt", [1350, 0, 1690]),
        ("split-in-nickels.txt", [5000, 5000, 4995, 4995]),
        ("rupees.txt", [1195, 910, 1082]),
        ("pokernow-converted.txt", [1195, 910, 1085]),
        ("pokernow-converted-2.txt", [1195, 910, 1082]),
    ],
)
def test_an_unusual_history_is_read_with_what_the_site_paid(name, paid):
    played = read(sample(name))
    again = read(write_played(played))

    assert again.hand == played.hand
    for each in (played, again):
        assert list(each.recorded_stacks or each.hand.state.stacks) == paid


def test_the_fold_of_a_player_who_is_all_in_may_end_the_hand():
    start = sample("all-in-sitting-out-folds.txt").partition("Ann: raises")[0]
    end = "Ann: folds\nBob: calls 15\nCleo: folds\nBob collected 80 from pot\n*** SUMMARY ***\nTotal pot 80 | Rake 0"

    assert winnings(read(start + end)) == {"Bob": 40, "Cleo": -40, "Ann": 0}


def test_a_split_that_no_size_of_chip_explains_is_refused():
    text = sample("split-in-nickels.txt").replace("Ann collected $0.50", "Ann collected $0.60")

    assert "said to collect 0.60" in str(*History(text.replace("Bob collected $0.50", "Bob collected $0.40")))


def test_sites_may_share_a_file():
    first, *others, last = History(sample("stars-then-ggpoker.txt") + CASH)

    assert (winnings(first), last) == ({"Bob": -5, "Cleo": -30, "Ann": 32}, read(CASH))
    assert [(other.origin.site, winnings(other)) for other in others] == [("GGPoker", winnings(first))] * 2


@pytest.mark.parametrize("tail", [POSTS.partition("\n")[2], "variant = 'NT'\n"], ids=range(2))
def test_whatever_follows_a_hand_is_refused_by_itself(tail):
    first, refused = History(CASH + tail)

    assert (first, type(refused)) == (read(CASH), Refused)


def test_fractions_with_no_currency_are_counted_in_cents():
    assert read(CASH.replace("$", "").replace(" USD", "")).hand == read(CASH).hand


def test_real_tournament_hands_agree_with_their_own_sums():
    hands = [read(read_text(path)) for path in real_hands("sites/pokerstars").glob("*/*.txt")]

    assert (len(hands), {played.recorded_stacks for played in hands}) == (15, {None})
    assert sum(bool(played.origin.event) for played in hands) == 11
