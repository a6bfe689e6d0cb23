"""Made-up hands as GGPoker writes them, at $0.05/$0.10 with the hero on the button."""

from datetime import datetime, timedelta
from io import BytesIO
from zipfile import ZipFile

from msgspec.structs import replace

from sidepot.history.origin import Origin, Tournament
from sidepot.history.played import Played
from sidepot.history.reading import History
from tests.kit import no_limit

_START = """\
Poker Hand #RC{number}: Hold'em No Limit ($0.05/$0.1) - {when:%Y/%m/%d %H:%M:%S}
Table 'RushAndCash1' 6-max Seat #1 is the button
Seat 1: Hero ($10 in chips)
Seat 2: 2b ($10 in chips)
Seat 3: 3c ($10 in chips)
Seat 4: 4d ($10 in chips)
Seat 5: 5e ($10 in chips)
Seat 6: 6f ($10 in chips)
2b: posts small blind $0.05
3c: posts big blind $0.1
*** HOLE CARDS ***
Dealt to Hero [{hole}]
4d: folds
5e: folds
6f: folds
"""
_CALLED = """\
Hero: raises $0.15 to $0.25
2b: folds
3c: calls $0.15
*** FLOP *** [2c 7d 3h]
3c: checks
Hero: bets $0.2
"""
# The hero wins nothing.
FOLD = """\
Hero: folds
2b: folds
Uncalled bet ($0.05) returned to 3c
*** SHOWDOWN ***
3c collected $0.1 from pot
*** SUMMARY ***
Total pot $0.1 | Rake $0 | Jackpot $0 | Bingo $0 | Fortune $0 | Tax $0
"""
# The hero wins $0.28, after $0.02 of rake.
CBET = f"""{_CALLED}\
3c: folds
Uncalled bet ($0.2) returned to Hero
*** SHOWDOWN ***
Hero collected $0.53 from pot
*** SUMMARY ***
Total pot $0.55 | Rake $0.02 | Jackpot $0 | Bingo $0 | Fortune $0 | Tax $0
Board [2c 7d 3h]
"""
# The hero loses $0.45, and the winner pays the rake.
SHOWDOWN = f"""{_CALLED}\
3c: calls $0.2
*** TURN *** [2c 7d 3h] [8s]
3c: checks
Hero: checks
*** RIVER *** [2c 7d 3h 8s] [4d]
3c: checks
Hero: checks
3c: shows [7h 7c]
Hero: shows [{{hole}}]
*** SHOWDOWN ***
3c collected $0.91 from pot
*** SUMMARY ***
Total pot $0.95 | Rake $0.04 | Jackpot $0 | Bingo $0 | Fortune $0 | Tax $0
Board [2c 7d 3h 8s 4d]
"""
FIRST_DAY = datetime(2026, 3, 1, 12)


def gg_hand(minute, play, hole="As Qd"):
    return (_START + play + "\n\n").format(number=1000 + minute, when=FIRST_DAY + timedelta(minutes=minute), hole=hole)


# Two sessions on two days: +$0.11 in three hands, and +$1.12 in fourteen. Ten good hands are folded on the button.
TWO_SESSIONS = "".join(
    [gg_hand(0, CBET), gg_hand(1, SHOWDOWN, "Ks Js"), gg_hand(31, CBET)]
    + [gg_hand(1440 + nth, CBET) for nth in range(4)]
    + [gg_hand(1450 + nth, FOLD, "Ah Kh" if nth % 2 else "Ts Td") for nth in range(10)]
)


def zipped(text):
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("GG20260301-1200 - RushAndCash1 - 0.05 - 0.1 - 6max.txt", text)
    return file.getvalue()


def read(text, **origin):
    return [played._replace(origin=replace(played.origin, **origin)) for played in History(text)]


def on_the_bubble(number=1, stacks=(150, 100, 20, 150), line="fold, all-in, fold, call", hole="AsJd"):
    """The big blind has ten big blinds, faces an all-in from a larger stack, and could wait for a far shorter one."""
    hand = no_limit(stacks=stacks, holes=["8c3d", hole, "7c2d", "9c4d"], board="Qh 6h 4s 5s Kc").play(line).hand
    return Played(hand, Origin(1, "PokerStars", str(number), tournament=Tournament("77", 1100, "USD")))
