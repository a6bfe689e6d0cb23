"""`site_hands.CASH` in each of the other sites' formats."""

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


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()
