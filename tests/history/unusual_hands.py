"""Made-up hands from the other sites, each with something unusual. The sums were worked out apart from the code."""

import csv
import io

from tests.history.other_sites import PARTY_EXPORT

# The house adds $1. Bob straddles, and Di pays a missed blind. The pot is 5 + 10 + 5 + 2 × 200 = 420, and the drop.
GG_ALL_IN = """\
Poker Hand #RC102: Hold'em No Limit ($0.05/$0.1) - 2020/03/01 08:05:07
Table 'RushAndCash1' 6-max Seat #1 is the button
Seat 1: Hero ($2 in chips)
Seat 2: Cy ($9 in chips)
Seat 3: Di ($9 in chips)
Seat 4: Bob ($9 in chips)
Cash Drop to Pot : total $1
Cy: posts small blind $0.05
Di: posts big blind $0.1
Di: posts missed blind $0.05
Bob: straddle $0.2
*** HOLE CARDS ***
Dealt to Hero [Ah Ad]
Hero: raises $1.8 to $2 and is all-in
Cy: folds
Di: folds
Bob: calls $1.8
Hero: shows [Ah Ad]
Bob: shows [Kh Kd]
*** FLOP *** [2s 7c 9d]
*** TURN *** [2s 7c 9d] [Jh]
*** RIVER *** [2s 7c 9d Jh] [3s]
*** SHOWDOWN ***
Hero collected $5 from pot
*** SUMMARY ***
Total pot $4.2 | Rake $0.15 | Jackpot $0.05 | Bingo $0
"""
GG_CASHED_OUT = GG_ALL_IN.replace(
    "*** SHOWDOWN", "Hero: Pays Cashout Risk ($0.3)\nBob: Receives Cashout ($0.2)\n*** SHOWDOWN"
)
# 420 less 21 is 133 for each river, of which Bob wins the second.
GG_THRICE = (
    GG_ALL_IN.replace("Cash Drop to Pot : total $1\n", "")
    .replace("Jackpot $0.05", "Jackpot $0.06")
    .replace("Hero: raises $1.8 to $2 and is all-in", "Hero: calls $0.2")
    .replace("Bob: calls $1.8\nHero: shows [Ah Ad]\nBob: shows [Kh Kd]", "Bob: checks")
    .replace("9d]\n", "9d]\nBob: checks\nHero: checks\n")
    .replace(
        "[Jh]\n", "[Jh]\nBob: bets $1.8\nHero: calls $1.8 and is all-in\nHero: shows [Ah Ad]\nBob: shows [Kh Kd]\n"
    )
    .replace("*** RIVER", "*** FIRST RIVER")
    .replace("[3s]\n", "[3s]\n*** SECOND RIVER *** [2s 7c 9d Jh] [Ks]\n*** THIRD RIVER *** [2s 7c 9d Jh] [4s]\n")
    .replace("Hero collected $5", "Hero collected $1.33 from pot\nBob collected $1.33 from pot\nHero collected $1.33")
)

# The big blind pays everyone's ante, which Hero can win whole though short of it: 2,000 + 3 × 900.
GG_TOURNAMENT = """\
Poker Hand #TM103: Tournament #77, Daily Big $5.50, $10K GTD Hold'em No Limit - Level9(1,000/2,000(2,000)) - \
2020/03/01 08:05:07
Table '4' 8-max Seat #1 is the button
Seat 1: Hero (900 in chips)
Seat 2: Cy (30,000 in chips)
Seat 3: Bob (30,000 in chips)
Bob: posts the ante 2,000
Cy: posts small blind 1,000
Bob: posts big blind 2,000
*** HOLE CARDS ***
Dealt to Hero [Ah Ad]
Hero: calls 900 and is all-in
Cy: folds
Uncalled bet (1,000) returned to Bob
Hero: shows [Ah Ad]
Bob: shows [Kh Kd]
*** FLOP *** [2s 7c 9d]
*** TURN *** [2s 7c 9d] [Jh]
*** RIVER *** [2s 7c 9d Jh] [3s]
*** SHOWDOWN ***
Hero collected 4,700 from pot
Bob collected 200 from pot
*** SUMMARY ***
Total pot 4,900 | Rake 0 | Jackpot 0 | Bingo 0
"""

# The 200 of Ann's raise that nobody called is in the pot.
WINAMAX_TOURNAMENT = """\
Winamax Poker - Tournament "Night - KO" buyIn: 4,50€ + 0,50€ level: 3 - HandId: #9-4-104 - Holdem no limit \
(10/50/100) - 2020/03/01 08:05:07 UTC
Table: 'Night - KO(77)#012' 6-max (real money) Seat #1 is the button
Seat 1: Ann (2000, 2,25€ bounty)
Seat 2: Bob (2000, 4€ bounty)
*** ANTE/BLINDS ***
Ann posts ante 10
Bob posts ante 10
Ann posts small blind 50
Bob posts big blind 100
Dealt to Ann [Ah Kd]
*** PRE-FLOP ***
Ann raises 200 to 300
Bob folds
Ann collected 420 from pot
*** SUMMARY ***
Total pot 420 | No rake
"""

# This client hands the uncalled 200 back, and leaves it out of the win.
IPOKER_TOURNAMENT = """\
<session sessioncode="6"><general><gametype>Holdem NL</gametype><tablename>Twister, 7001</tablename>
<tournamentcode>77</tournamentcode><totalbuyin>€5</totalbuyin><currency>EUR</currency><nickname>Ann</nickname>
<uncalled_bet_enabled>true</uncalled_bet_enabled></general>
<game gamecode="105"><general><startdate>01-Mar-2020 08:05:07</startdate><bigblind>100</bigblind><players>
<player seat="3" name="Ann" chips="2,000" dealer="1" win="220" bet="310"/>
<player seat="6" name="Bob" chips="2,000" dealer="0" win="0" bet="110"/></players></general>
<round no="0"><action no="1" player="Ann" type="15" sum="10"/><action no="2" player="Bob" type="15" sum="10"/>
<action no="3" player="Ann" type="1" sum="50"/><action no="4" player="Bob" type="2" sum="100"/></round>
<round no="1"><cards type="Pocket" player="Ann">HA D10</cards><action no="5" player="Ann" type="23" sum="300"/>
<action no="6" player="Bob" type="0" sum="0"/></round></game></session>
"""


def poker_now(entries, gap=","):
    """A log, from its entries in the order of play. Ann, Bob and Cy stand for their whole names."""
    for name in ("Ann", "Bob", "Cy"):
        entries = entries.replace(name, f'"{name} @ id{name.lower()}"')
    rows = [(entry, "2020-03-01T08:05:07.123Z", 1000 + order) for order, entry in enumerate(entries.splitlines())]
    csv.writer(log := io.StringIO(), delimiter=gap, lineterminator="\n").writerows(
        [("entry", "at", "order"), *rows[::-1]]
    )
    return log.getvalue()


POKER_NOW_ENTRIES = """\
-- starting hand #1 (id: abc1)  No Limit Texas Hold'em (dealer: Ann) --
Player stacks: #1 Ann (100) | #4 Bob (100) | #7 Cy (100)
Your hand is A♥, 10♦
Bob posts a small blind of 1
Cy posts a big blind of 2
Ann posts a straddle of 4
Bob folds
Cy raises to 100 and go all in
Ann calls 100 and go all in
Ann shows a A♥.
Ann shows a 10♦.
Cy shows a K♥, K♦.
All players in hand choose to run it twice.
Flop:  [A♠, 7♣, 2♦]
Turn: A♠, 7♣, 2♦ [9♥]
River: A♠, 7♣, 2♦, 9♥ [3♠]
Flop (second run):  [4♠, 8♣, 2♥]
Turn (second run): 4♠, 8♣, 2♥ [J♥]
River (second run): 4♠, 8♣, 2♥, J♥ [3♦]
Ann collected 101 from pot with Pair, A's (combination: A♥, A♠, 10♦, 9♥, 7♣)
Cy collected 100 from pot with Pair, K's on the second run  (combination: K♥, K♦, J♥, 8♣, 4♠)
-- ending hand #1 --
-- starting hand #2 (id: abc2)  No Limit Texas Hold'em (dealer: Bob) --
Player stacks: #1 Ann (101) | #4 Bob (99) | #7 Cy (100)
Your hand is 5♥, 6♦
Cy posts a bet of 10 (bomb pot bet)
Ann calls 10 (bomb pot bet)
Bob calls 10 (bomb pot bet)
Flop:  [A♠, K♣, 2♥]
Cy bets 20
Ann folds
Bob folds
Uncalled bet of 20 returned to Cy
Cy collected 30 from pot
-- ending hand #2 --
Cy shows a 7♥, 2♦.
Ann paid 5 for the 7-2 bounty to Cy
Bob paid 5 for the 7-2 bounty to Cy
Cy collected 10 from the 7-2 bounty
Undealt cards: A♠, K♣, 2♥ [3♣, 4♣]
"""
POKER_NOW = poker_now(POKER_NOW_ENTRIES)

ACPC = """\
# name/game/hands/seed final holdem.nolimit.2p.reverse_blinds.game 3 0
#--t_response 600000
STATE:0:r250c/r550f:QhJh|Ad2c/Th4c9s:250|-250:ann|bo
STATE:1:r20000c///:QhJh|Ad2c/Th4c9s/3d/7c:-20000|20000:bo|ann
STATE:2:f:QhJh|Ad2c:50|-50:ann|bo
SCORE:20300|-20300:ann|bo
"""
# Preflop 20 each, on the flop 10 each, and on the turn c raises a's 20 to 40, which a doesn't call.
ACPC_LIMIT = "STATE:7:rcf/rc/rrf:QhJh|2s3s|Ad2c/Th4c9s/3d:-50|-10|60:a|b|c\n"

# Each text's hands, as every player's result.
UNUSUAL = {
    "a cash drop, a straddle and a dead blind": (GG_ALL_IN, [{"Cy": -5, "Di": -15, "Bob": -200, "Hero": 300}]),
    "cash-outs": (GG_CASHED_OUT, [{"Cy": -5, "Di": -15, "Bob": -180, "Hero": 270}]),
    "three runs": (GG_THRICE, [{"Cy": -5, "Di": -15, "Bob": -67, "Hero": 66}]),
    "a big blind's ante": (GG_TOURNAMENT, [{"Cy": -1000, "Bob": -2800, "Hero": 3800}]),
    "an uncalled bet in the pot": (WINAMAX_TOURNAMENT, [{"Bob": -110, "Ann": 110}]),
    "an uncalled bet handed back": (IPOKER_TOURNAMENT, [{"Bob": -110, "Ann": 110}]),
    "a cash-out at partypoker": (
        PARTY_EXPORT.replace("** Summary", "Ann Cashout Amount is 3.05\n** Summary"),
        [{"Cy": -5, "Ann": 135, "Bob": -170}],
    ),
    "two runs, a bomb pot and a side bet": (
        POKER_NOW,
        [{"Bob": -1, "Cy": 0, "Ann": 1}, {"Cy": 30, "Ann": -15, "Bob": -15}],
    ),
    "ACPC": (ACPC, [{"ann": 250, "bo": -250}, {"bo": -20000, "ann": 20000}, {"ann": 50, "bo": -50}]),
    "ACPC at limit": (ACPC_LIMIT, [{"a": -50, "b": -10, "c": 60}]),
}
