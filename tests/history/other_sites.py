"""Made-up hands from the other sites. `SAME` is `site_hands.CASH` in each format. The sums were done by hand."""

import csv
import io
import json
import zipfile

from tests.history.site_hands import CASH

GG = (
    CASH.replace(CASH.partition("\n")[0], "Poker Hand #HD101: Hold'em No Limit ($0.05/$0.1) - 2020/03/01 08:05:07")
    .replace("Dealt to Ann [Ah Kd]", "Dealt to Ann [Ah Kd]\nDealt to Bob \nDealt to Cy ")
    .replace("SHOW DOWN", "SHOWDOWN")
    .replace("Rake $0.15", "Rake $0.1 | Jackpot $0.05 | Bingo $0 | Fortune $0 | Tax $0")
)

WINAMAX = """\
Winamax Poker - CashGame - HandId: #7-1-101 - Holdem no limit (0.05€/0.10€) - 2020/03/01 08:05:07 UTC
Table: 'Vega II' 6-max (real money) Seat #3 is the button
Seat 1: Ann (10€)
Seat 3: Bob (1250.50€)
Seat 5: Cy (8.25€)
*** ANTE/BLINDS ***
Cy posts small blind 0.05€
Ann posts big blind 0.10€
Dealt to Ann [Ah Kd]
*** PRE-FLOP ***
Bob raises 0.20€ to 0.30€
Cy folds
Ann calls 0.20€
*** FLOP *** [As 7c 2d]
Ann checks
Bob bets 0.40€
Ann calls 0.40€
*** TURN *** [As 7c 2d][9h]
Ann checks
Bob checks
*** RIVER *** [As 7c 2d 9h][3s]
Ann bets 1€
Bob calls 1€
*** SHOW DOWN ***
Ann shows [Ah Kd] (One pair : Aces)
Ann collected 3.30€ from pot
*** SUMMARY ***
Total pot 3.30€ | Rake 0.15€
"""

POKER_888 = """\
#Game No : 101
***** 888poker Hand History for Game 101 *****
0,05 $/0,10 $ Blinds No Limit Holdem - *** 01 03 2020 08:05:07
Table Vega II 6 Max (Real Money)
Seat 3 is the button
Total number of players : 3
Seat 1: Ann ( 10 $ )
Seat 3: Bob ( 1\u00a0250,50 $ )
Seat 5: Cy ( 8,25 $ )
Cy posts small blind [0,05 $]
Ann posts big blind [0,10 $]
** Dealing down cards **
Dealt to Ann [ Ah, Kd ]
Bob raises [0,30 $]
Cy folds
Ann calls [0,20 $]
** Dealing flop ** [ As, 7c, 2d ]
Ann checks
Bob bets [0,40 $]
Ann calls [0,40 $]
** Dealing turn ** [ 9h ]
Ann checks
Bob checks
** Dealing river ** [ 3s ]
Ann bets [1 $]
Bob calls [1 $]
** Summary **
Ann shows [ Ah, Kd ]
Bob mucks [ Qc, Qd ]
Ann collected [ 3,30 $ ]
"""

PARTY = """\
***** Hand History for Game 101 *****
$10 USD NL Texas Hold'em - Sunday, March 01, 03:05:07 EST 2020
Table Vega II (Real Money)
Seat 3 is the button
Total number of players : 3/6
Seat 3: Bob ( $1,250.50 USD )
Seat 1: Ann ( $10 USD )
Seat 5: Cy ( $8.25 USD )
Cy posts small blind [$0.05 USD].
Ann posts big blind [$0.10 USD].
** Dealing down cards **
Dealt to Ann [  Ah Kd ]
Bob raises [$0.30 USD]
Cy: Ann folds
Cy folds
Ann calls [$0.20 USD]
** Dealing Flop ** [ As, 7c, 2d ]
Ann checks
Bob bets [$0.40 USD]
Ann calls [$0.40 USD]
** Dealing Turn ** [ 9h ]
Ann checks
Bob checks
** Dealing River ** [ 3s ]
Ann bets [$1 USD]
Bob calls [$1 USD]
Ann shows [ Ah, Kd ]a pair of Aces.
Bob doesn't show [ Qc, Qd ]a pair of Queens.
Ann wins $3.30 USD from the main pot with a pair of Aces.
"""

PARTY_EXPORT = """\
***** Hand History For Game 101abc *****
0.05/0.10 Texas Holdem Game Table (NL) - Sun Mar 01 03:05:07 EST 2020
Table Vega II (Real Money) -- Seat 3 is the button
Total number of players : 3/6
Seat 1: Ann ($10)
Seat 3: Bob ($1250.50)
Seat 5: Cy ($8.25)
Cy posts small blind (0.05)
Ann posts big blind (0.10)
** Dealing down cards **
Dealt to Ann [ Ah, Kd ]
Bob raises 0.30 to 0.30
Cy folds
Ann calls (0.20)
** Dealing Flop ** :  [ As, 7c, 2d ]
Ann checks
Bob bets (0.40)
Ann calls (0.40)
** Dealing Turn ** :  [ 9h ]
Ann checks
Bob checks
** Dealing River ** :  [ 3s ]
Ann bets (1)
Bob calls (1)
** Summary **
Main Pot: $3.30 Rake: $0.15
Board: [ As, 7c, 2d, 9h, 3s ]
Ann balance $11.60, bet $1.70, collected $3.30, net +$1.60[ Ah, Kd ] [ a pair of aces -- Ah,As,Kd,9h,7c ]
Bob balance $1248.80, lost $1.70[ Qc, Qd ] [ a pair of queens -- Qc,Qd,As,9h,7c ]
Cy balance $8.20, lost $0.05 (folded)
"""

WPN = """\
Game Hand #101 - Holdem(No Limit) - $0.05/$0.10 - 2020/03/01 08:05:07 UTC
Vega II 6-max Seat #3 is the button
Seat 1: Ann ($10.00)
Seat 2: Di will be allowed to play after the button
Seat 3: Bob ($1250.50)
Seat 5: Cy ($8.25)
Cy posts the small blind $0.05
Ann posts the big blind $0.10
*** HOLE CARDS ***
Dealt to Ann [Ah Kd]
Bob raises $0.30 to $0.30
Cy folds
Ann calls $0.20
*** FLOP *** [As 7c 2d]
Main pot $0.62 | Rake $0.03
Ann checks
Bob bets $0.40
Ann calls $0.40
*** TURN *** [As 7c 2d] [9h]
Ann checks
Bob checks
*** RIVER *** [As 7c 2d 9h] [3s]
Ann bets $1.00
Bob calls $1.00
*** SHOW DOWN ***
Ann shows [Ah Kd] (a pair of Aces [Ah As Kd 9h 7c])
Ann collected $3.30 from main pot
*** SUMMARY ***
Total pot $3.30 | Rake $0.10 | JP Fee $0.05
Seat 1: Ann (big blind) showed [Ah Kd] and won $3.30 with a pair of Aces [Ah As Kd 9h 7c]
"""

OLD_WPN = """\
Game started at: 2020/3/1 8:5:7
Game ID: 101 0.05/0.10 Vega II (JP) (Hold'em)
Seat 3 is the button
Seat 1: Ann (10).
Seat 3: Bob (1250.50).
Seat 5: Cy (8.25).
Player Cy has small blind (0.05)
Player Ann has big blind (0.10)
Player Ann received card: [Ah]
Player Ann received card: [Kd]
Player Bob received a card.
Player Bob raises (0.30)
Player Cy folds
Player Ann calls (0.20)
*** FLOP ***: [As 7c 2d]
Player Ann checks
Player Bob bets (0.40)
Player Ann calls (0.40)
*** TURN ***: [As 7c 2d] [9h]
Player Ann checks
Player Bob checks
*** RIVER ***: [As 7c 2d 9h] [3s]
Player Ann bets (1)
Player Bob calls (1)
------ Summary ------
Pot: 3.30. Rake 0.10
*Player Ann shows: One pair of As [Ah Kd]. Bets: 1.70. Collects: 3.30. Wins: 1.60.
Player Bob mucks (does not show cards). Bets: 1.70. Collects: 0. Loses: 1.70.
Player Cy does not show cards.Bets: 0.05. Collects: 0. Loses: 0.05.
Game ended at: 2020/3/1 8:6:0
"""

BOVADA = """\
Bovada Hand #101 TBL#7 HOLDEM No Limit - 2020-03-01 08:05:07
Seat 1: Big Blind [ME] ($10 in chips)
Seat 3: Dealer ($1,250.50 in chips)
Seat 5: Small Blind ($8.25 in chips)
Dealer : Set dealer [3]
Small Blind : Small Blind $0.05
Big Blind  [ME] : Big blind $0.10
*** HOLE CARDS ***
Big Blind  [ME] : Card dealt to a spot [Ah Kd]
Dealer : Card dealt to a spot [Qc Qd]
Small Blind : Card dealt to a spot [8c 4d]
Dealer : Raises $0.30 to $0.30
Small Blind : Folds (timeout)
Big Blind  [ME] : Calls $0.20
*** FLOP *** [As 7c 2d]
Big Blind  [ME] : Checks
Dealer : Bets $0.40
Big Blind  [ME] : Calls $0.40
*** TURN *** [As 7c 2d] [9h]
Big Blind  [ME] : Checks
Dealer : Checks
*** RIVER *** [As 7c 2d 9h] [3s]
Big Blind  [ME] : Bets $1
Dealer : Calls $1
Big Blind  [ME] : Showdown [Ah As Kd 9h 7c] (One pair)
Dealer : Mucks [Qc Qd] (One pair)
Big Blind  [ME] : Hand result $3.30
*** SUMMARY ***
Total Pot($3.45)
"""

IPOKER = """\
<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="5">
<general><gametype>Holdem NL €0,05/€0,10</gametype><tablename>Vega II</tablename><tablesize>6</tablesize>
<tablecurrency>EUR</tablecurrency><nickname>Ann</nickname></general>
<game gamecode="101"><general><startdate>01-03-2020 08:05:07</startdate><players>
<player seat="1" name="Ann" chips="€10" dealer="0" win="€3,30" bet="€1,70"/>
<player seat="3" name="Bob" chips="€1.250,50" dealer="1" win="€0" bet="€1,70"/>
<player seat="5" name="Cy" chips="€8,25" dealer="0" win="€0" bet="€0,05"/>
</players></general>
<round no="0"><action no="2" player="Ann" type="2" sum="€0,10"/>
<action no="1" player="Cy" type="1" sum="€0,05"/></round>
<round no="1"><cards type="Pocket" player="Ann">HA DK</cards><action no="5" player="Ann" type="3" sum="€0,20"/>
<cards type="Pocket" player="Bob">X X</cards><action no="3" player="Bob" type="23" sum="€0,30"/>
<action no="4" player="Cy" type="0" sum="€0"/></round>
<round no="2"><cards type="Flop">SA C7 D2</cards><action no="6" player="Ann" type="4" sum="€0"/>
<action no="7" player="Bob" type="5" sum="€0,40"/><action no="8" player="Ann" type="3" sum="€0,40"/></round>
<round no="3"><cards type="Turn">H9</cards><action no="9" player="Ann" type="4" sum="€0"/>
<action no="10" player="Bob" type="4" sum="€0"/></round>
<round no="4"><cards type="River">S3</cards><action no="11" player="Ann" type="5" sum="€1"/>
<action no="12" player="Bob" type="3" sum="€1"/></round>
</game>
</session>
"""


def _ohh_round(cards, *actions):
    return {
        "cards": cards.split(),
        "actions": [dict(zip(("player_id", "action", "amount"), a, strict=True)) for a in actions],
    }


OHH_FIELDS = {
    "site_name": "Vega Poker",
    "game_number": "101",
    "start_date_utc": "2020-03-01T08:05:07Z",
    "table_name": "Vega II",
    "table_size": 6,
    "game_type": "Holdem",
    "bet_limit": {"bet_type": "NL", "bet_cap": 0},
    "currency": "USD",
    "dealer_seat": 3,
    "small_blind_amount": 0.05,
    "big_blind_amount": 0.1,
    "hero_player_id": 0,
    "players": [
        {"id": 0, "seat": 1, "name": "Ann", "starting_stack": 10},
        {"id": 1, "seat": 3, "name": "Bob", "starting_stack": 1250.5},
        {"id": 2, "seat": 5, "name": "Cy", "starting_stack": 8.25},
    ],
    "rounds": [
        {"actions": [{"player_id": 0, "action": "Dealt Cards", "cards": ["Ah", "Kd"]}]},
        _ohh_round("", (2, "Post SB", 0.05), (0, "Post BB", 0.1), (1, "Raise", 0.3), (2, "Fold", 0), (0, "Call", 0.2)),
        _ohh_round("As 7c 2d", (0, "Check", 0), (1, "Bet", 0.4), (0, "Call", 0.4)),
        _ohh_round("9h", (0, "Check", 0), (1, "Check", None)),
        _ohh_round("3s", (0, "Bet", 1), (1, "Call", 1)),
    ],
    "pots": [{"amount": 3.45, "rake": 0.1, "jackpot": 0.05, "player_wins": [{"player_id": 0, "win_amount": 3.3}]}],
}
OHH = json.dumps({"ohh": OHH_FIELDS}, indent=1) + "\n\n"

SAME = {
    "GGPoker": GG,
    "Winamax": WINAMAX,
    "888poker": POKER_888,
    "partypoker": PARTY,
    "partypoker, exported": PARTY_EXPORT,
    "WPN": WPN,
    "WPN, old": OLD_WPN,
    "Bovada": BOVADA,
    "iPoker": IPOKER,
    "Vega Poker": OHH,
}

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


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()
