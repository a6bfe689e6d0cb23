"""Made-up PokerStars hands. Their sums were worked out apart from the code."""

CASH = """\
PokerStars Hand #101:  Hold'em No Limit ($0.05/$0.10 USD) - 2020/03/01 9:05:07 CET [2020/03/01 3:05:07 ET]
Table 'Vega II' 6-max Seat #3 is the button
Seat 1: Ann ($10 in chips)
Seat 3: Bob ($1,250.50 in chips)
Seat 4: Idle ($5 in chips) is sitting out
Seat 5: Cy ($8.25 in chips)
Cy: posts small blind $0.05
Ann: posts big blind $0.10
*** HOLE CARDS ***
Dealt to Ann [Ah Kd]
Bob: raises $0.20 to $0.30
Cy: folds
Ann: calls $0.20
*** FLOP *** [As 7c 2d]
Ann: checks
Bob: bets $0.40
Ann: calls $0.40
*** TURN *** [As 7c 2d] [9h]
Ann: checks
Bob: checks
*** RIVER *** [As 7c 2d 9h] [3s]
Ann: bets $1
Bob: calls $1
*** SHOW DOWN ***
Ann: shows [Ah Kd] (a pair of Aces)
Bob: mucks hand
Ann collected $3.30 from pot
*** SUMMARY ***
Total pot $3.45 | Rake $0.15
Board [As 7c 2d 9h 3s]
Seat 1: Ann (big blind) showed [Ah Kd] and won ($3.30) with a pair of Aces
Seat 3: Bob (button) mucked [Qc Qd]
Seat 5: Cy (small blind) folded before Flop
"""
WATCHED = CASH.replace("Dealt to Ann [Ah Kd]\n", "")

# Di is back from a break, and Eve is new. Cy's small blind is the real one.
POSTS = """\
PokerStars Hand #102:  Hold'em No Limit (€1/€2 EUR) - 2020/03/01 9:05:07 ET
Table 'Vega' 6-max Seat #2 is the button
Seat 1: Eve (€100 in chips)
Seat 3: Cy (€100 in chips)
Seat 4: Ann (€100 in chips)
Seat 5: Bob (€100 in chips)
Seat 6: Di (€100 in chips)
Cy: posts small blind €1
Ann: posts big blind €2
Di: posts small & big blinds €3
Eve: posts big blind €2
*** HOLE CARDS ***
Bob: folds [7c 2d]
Di: checks
Eve: raises €6 to €8
Cy: folds
Ann: folds
Di: folds
Uncalled bet (€6) returned to Eve
Eve collected €8 from pot
Eve: shows [Ah]
*** SUMMARY ***
Total pot €8 | Rake €0
"""

# All of the rake comes out of the main pot. Bob's last raise is more than anyone can call.
SIDE_POT = """\
PokerStars Zoom Hand #103:  Hold'em No Limit ($1/$2) - 2020/03/01 9:05:07 ET
Table 'Vega' 6-max Seat #1 is the button
Seat 1: Ann ($50 in chips)
Seat 2: Cy ($200 in chips)
Seat 3: Bob ($500 in chips)
Cy: posts small blind $1
Bob: posts big blind $2
*** HOLE CARDS ***
Dealt to Ann [Ah Ad]
Ann: raises $48 to $50 and is all-in
Cy: raises $150 to $200 and is all-in
Bob: raises $300 to $500 and is all-in
Uncalled bet ($300) returned to Bob
*** FLOP *** [2s 7c 9d]
*** TURN *** [2s 7c 9d] [Jh]
*** RIVER *** [2s 7c 9d Jh] [3s]
*** SHOW DOWN ***
Cy: shows [Kh Kd] (a pair of Kings)
Bob: shows [Qh Qd] (a pair of Queens)
Cy collected $300 from side pot
Ann: shows [Ah Ad] (a pair of Aces)
Ann collected $147 from main pot
*** SUMMARY ***
Total pot $450 Main pot $147. Side pot $300. | Rake $3
"""
CASHED_OUT = SIDE_POT.replace(
    "Ann collected $147 from main pot", "Ann cashed out the hand for $98.50 | Cash Out Fee $1"
)

TWICE = """\
PokerStars Hand #104:  Omaha Pot Limit (£1/£2 - £6 Cap -  GBP) - 2020/03/01 9:05:07 ET
Table 'Vega' 2-max Seat #1 is the button
Seat 1: Ann (£50 in chips)
Seat 2: Bob (£70 in chips)
Ann: posts small blind £1
Bob: posts big blind £2
*** HOLE CARDS ***
Ann: raises £4 to £6 and has reached the £6 cap
Bob: calls £4 and has reached the £6 cap
*** FIRST FLOP *** [2s 7c 9d]
*** FIRST TURN *** [2s 7c 9d] [Jh]
*** FIRST RIVER *** [2s 7c 9d Jh] [Js]
*** SECOND FLOP *** [Ks 8c 8d]
*** SECOND TURN *** [Ks 8c 8d] [Qh]
*** SECOND RIVER *** [Ks 8c 8d Qh] [Td]
*** FIRST SHOW DOWN ***
Bob: shows [Kh Kd 4c 4d] (two pair, Kings and Jacks)
Ann: shows [Ah Ad 3c 3d] (two pair, Aces and Jacks)
Ann collected £5.73 from pot
*** SECOND SHOW DOWN ***
Bob: shows [Kh Kd 4c 4d] (a full house, Kings full of Eights)
Ann: shows [Ah Ad 3c 3d] (two pair, Aces and Eights)
Bob collected £5.72 from pot
*** SUMMARY ***
Total pot £12 | Rake £0.55
Hand was run twice
"""

# Di can't pay the whole ante, nor Bob the whole big blind.
TOURNAMENT = """\
PokerStars Hand #105: Tournament #77, $4.60+$0.40 USD Hold'em No Limit - Level IV (50/100) - 2020/07/01 9:05:07 ET
Table '77 1' 9-max Seat #1 is the button
Seat 1: Ann (1500 in chips, $2 bounty)
Seat 2: Cy (900 in chips) is sitting out
Seat 3: Bob (70 in chips)
Seat 4: Di (4 in chips)
Seat 5: Eve (800 in chips) out of hand (moved from another table into small blind)
Ann: posts the ante 10
Cy: posts the ante 10
Bob: posts the ante 10
Di: posts the ante 4 and is all-in
Cy: posts small blind 50
Bob: posts big blind 60 and is all-in
*** HOLE CARDS ***
Dealt to Ann [Qh Qd]
Ann: calls 100
Cy: folds
Uncalled bet (40) returned to Ann
*** FLOP *** [2s 7c 9d]
*** TURN *** [2s 7c 9d] [Jh]
*** RIVER *** [2s 7c 9d Jh] [3s]
*** SHOW DOWN ***
Bob: shows [Kh Kd] (a pair of Kings)
Ann: shows [Qh Qd] (a pair of Queens)
Bob collected 188 from side pot
Di: shows [Ah Ad] (a pair of Aces)
Di collected 16 from main pot
*** SUMMARY ***
Total pot 204 Main pot 16. Side pot 188. | Rake 0
"""

DRAW = """\
PokerStars Hand #106:  5 Card Draw No Limit (100/200) - 2020/03/01 9:05:07 ET
Table 'Vega' 6-max (Play Money) Seat #1 is the button
Seat 1: Ann (5000 in chips)
Seat 2: Bob (5000 in chips)
Ann: posts small blind 100
Bob: posts big blind 200
*** DEALING HANDS ***
Dealt to Ann [Ah Ad 9c 5s 2d]
Ann: calls 100
Bob: checks
Bob: discards 1 card
Ann: discards 3 cards [9c 5s 2d]
Dealt to Ann [Ah Ad] [As 7c 3d]
Bob: bets 300
Ann: calls 300
*** SHOW DOWN ***
Bob: shows [Kh Kd Jc Js 4d] (two pair, Kings and Jacks)
Ann: shows [Ah Ad As 7c 3d] (three of a kind, Aces)
Ann collected 1000 from pot
*** SUMMARY ***
Total pot 1000 | Rake 0
"""

UNCAPPED_LIMIT = """\
PokerStars Game #107: Tournament #77, Freeroll  8-Game (Hold'em Limit) - Level I (20/40) - 2008/01/02 - 10:11:12 (ET)
Table '77 1' 2-max
Seat 1: Ann (500 in chips)
Seat 2: Bob (500 in chips)
Ann: posts small blind 10
Bob: posts big blind 20
*** HOLE CARDS ***
Ann: raises 20 to 40
Bob: raises 20 to 60
Ann: raises 20 to 80
Bob: raises 20 to 100
Ann: folds
Bob collected 160 from pot
*** SUMMARY ***
Total pot 160 | Rake 0
"""
