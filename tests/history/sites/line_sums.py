"""Each player's result by adding up a history's own lines, with no rules and none of sidepot's readers."""

import csv
import json
import re
from collections import Counter
from decimal import Decimal
from xml.etree import ElementTree

NUMBER = r"\d(?:[\d,.Â\u00a0]*\d)?"


def number(word):
    word = re.search(NUMBER, word)[0].replace("Â", "").replace("\u00a0", "")
    return Decimal(re.sub(r",(\d\d)$", r".\1", word).replace(",", ""))


class Ledger:
    def __init__(self):
        self.net, self.street, self.wagered = Counter(), Counter(), False

    def put(self, name, amount, live=True):
        self.net[name] -= amount
        self.street[name] += amount * live

    def reach(self, name, total):
        self.put(name, total - self.street[name])

    def hand_back(self):
        """For sites that do so without a line."""
        (name, most), (_, second) = (*self.street.most_common(2), ("", 0), ("", 0))[:2]
        self.net[name] += (most - second) * self.wagered  # in a walk, the blind is "collected"

    def next_street(self, silent_returns=False):
        if silent_returns:
            self.hand_back()
        self.street.clear()


def from_lines(lines, names, gap, calls_reach=False, silent_returns=False):
    ledger = Ledger()
    for line in lines:
        if re.match(r"(\*+ (Dealing )?)?(FIRST )?(FLOP|TURN|RIVER)", line, re.I):
            ledger.next_street(silent_returns)
        elif back := re.match(rf"Uncalled bet \D*({NUMBER})\)? returned to (.+)", line):
            ledger.net[back[2]] += number(back[1])
        elif name := max((name for name in names if re.match(re.escape(name) + gap, line)), key=len, default=None):
            rest = re.sub(f"^{gap}", "", line[len(name) :]).lower()
            amounts = [number(word) for word in re.findall(NUMBER, rest)]
            ledger.wagered |= rest.startswith(("call", "bets", "raises"))
            if re.match(r"collected|wins|hand result|return uncalled", rest):
                ledger.net[name] += amounts[0]
            elif "dead blind [" in rest:
                ledger.put(name, amounts[0], live=False)
                ledger.put(name, amounts[1])
            elif re.match(r"(raises|all-in).* to |raises to", rest) or (calls_reach and rest.startswith("calls")):
                ledger.reach(name, amounts[-1])
            elif re.match(r"posts|ante|small blind|big blind|call|bets|raises|(is )?all-in", rest):
                ledger.put(name, amounts[0], live="ante" not in rest)
    ledger.next_street(silent_returns)
    return ledger.net


def from_text(text):
    text = re.sub(r"(Small Blind|Big Blind|Dealer|UTG\S*) +\[ME\]", "Hero", text)
    lines = [line.strip() for line in text.splitlines()]
    if "------ Summary" in text:
        told = re.findall(r"Player (.+?) (?:shows|mucks|does not).*(Wins|Loses): ([\d.]+)\.", text)
        return Counter({name: Decimal(amount) * (1 if word == "Wins" else -1) for name, word, amount in told})
    names = set(re.findall(r"^Seat \d+: (.+?) \( ?[$\d]", text.partition("*** SUMMARY")[0], re.M))
    net = from_lines(lines, names, "(?: : |: | )", silent_returns=" Blinds " in text)
    if walk := re.search(rf"Seat \d: (.+) did not show and won ({NUMBER})", text):
        net[walk[1]] += number(walk[2])
    return net


def from_xml(text):
    for game in re.findall(r"<game .*?</game>", text, re.S):
        players = ElementTree.fromstring(game).iter("player")
        yield Counter({each.get("name"): number(each.get("win")) - number(each.get("bet")) for each in players})


def from_log(text):
    entries = "\n".join(row[0] for row in reversed(list(csv.reader(text.splitlines()))))
    for hand in entries.split("-- starting hand")[1:]:
        names = dict(re.findall(r'#\d+ ("(.+?) @ [\w-]+") \(', hand))
        net = from_lines(hand.splitlines(), names, " ", calls_reach=True)
        yield Counter({names[whole]: amount for whole, amount in net.items() if whole})


def from_json(text):
    hand, ledger = json.loads(text, parse_float=Decimal)["ohh"], Ledger()
    ledger.wagered = True
    names = {player["id"]: player["name"] for player in hand["players"]}
    for round in hand["rounds"]:
        for action in round["actions"]:
            if action["action"] != "Payout":
                ledger.put(names[action["player_id"]], action["amount"])
        ledger.next_street(silent_returns=True)
    for win in (win for pot in hand["pots"] for win in pot["player_wins"]):
        ledger.net[names[win["player_id"]]] += win["win_amount"]
    return ledger.net


def stated_results(text):
    """For each hand in the file, in the file's own unit."""
    if "<session" in text:
        return list(from_xml(text))
    if text.startswith("entry,at"):
        return list(from_log(text))
    if text.startswith("{"):
        return [from_json(text)]
    starts = r"(?m)^(?=Poker Hand|PokerStars|Winamax|\*{5} .*Hand History|Game started|Game Hand|Ignition Hand)"
    return [from_text(hand) for hand in re.split(starts, text)[1:]] or [Counter()]
