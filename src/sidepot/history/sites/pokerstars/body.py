"""The lines of a hand after its header. GGPoker and many converters write them too, each with a few of its own."""

from sidepot.errors import InvalidError
from sidepot.history.sites.parsing import meanings
from sidepot.history.sites.parsing.amounts import MONEY, read_amount
from sidepot.history.sites.parsing.meanings import EARLIER_CARDS, RUN, acts, paid_aside, posts, read_cards, refuses
from sidepot.history.sites.parsing.wording import CUT_OFF, Said, Wording, pattern
from sidepot.history.transcript.model import ActionLine, HandHeader, Transcript

_ALL_IN = r"(?: and (?:is all-in|has reached the MONEY cap))*"
_REMARK = r"(?: \(.*\))?"
_POT = pattern(r"pot(?:-\d+)? AMOUNT\.(?= )")
_FEE = pattern(r"\| [a-z ]{1,20} AMOUNT")


def _discards(hand: Transcript, said: Said) -> None:
    count, cards = int(said.parts.get("count", 0)), read_cards(said.parts.get("cards", ""))
    hand.actions.append(ActionLine(said.line, said.name, "discard", count, cards))


def _settles_cash_out(hand: Transcript, said: Said) -> None:
    """GGPoker pays the pot as the cards fall, and then evens out the luck."""
    paid_aside(-1 if "pays" in said.parts else 1)(hand, said)
    hand.cashed_out[said.name] = False


def _total(hand: Transcript, said: Said) -> None:
    """After the rake, GGPoker lists what else leaves the pot."""
    if hand.total is None:
        in_cents = bool(hand.header.currency)
        hand.total, hand.pots = said.chips(hand), tuple([read_amount(pot, in_cents) for pot in _POT.findall(said.line)])
        hand.drops = sum([read_amount(fee, in_cents) for fee in _FEE.findall(said.parts.get("fees", ""))])
        hand.rake = said.chips(hand, "rake") + hand.drops


_WORDING = Wording(
    gap=": ",
    player={
        rf"folds(?: CARDS)?{_REMARK}": acts("fold"),
        r"checks": acts("check"),
        rf"calls AMOUNT{_ALL_IN}": acts("call"),
        rf"(?:bets|raises(?: MONEY to)?) AMOUNT{_ALL_IN}": acts("raise"),
        rf"posts small blind AMOUNT{_ALL_IN}": posts("small blind"),
        rf"posts big blind AMOUNT{_ALL_IN}": posts("big blind"),
        rf"posts the ante AMOUNT{_ALL_IN}": posts("ante"),
        rf"posts small & big blinds AMOUNT{_ALL_IN}": posts("missed blinds"),
        rf"posts missed blind AMOUNT{_ALL_IN}": posts("dead blind"),
        rf"(?:posts )?straddle AMOUNT{_ALL_IN}": posts("straddle"),
        rf"shows(?: CARDS)?{_REMARK}": acts("show"),
        rf"(?:mucks|doesn't show) hand(?: CARDS)?{_REMARK}": acts("muck"),
        r"(?:stands pat|discards (?P<count>[0-9]) cards?)(?: CARDS)?": _discards,
        r"(?:Receives Cashout|(?P<pays>Pays) Cashout Risk) \(AMOUNT\)": _settles_cash_out,
        r"receives AMOUNT outside the pot": paid_aside(1),
        r"pays AMOUNT outside the pot": paid_aside(-1),
        r".*all-in insurance.*": refuses("sidepot does not read all-in insurance, which changes the results"),
    },
    other={
        rf'Seat CHAIR: NAME \(AMOUNT in chips(?:, (?P<bounty>{MONEY}) bounty)?\)[^"]*': meanings.seat,
        rf"\*\*\* (?:{RUN} )?(?:FLOP|TURN|RIVER) \*\*\*{EARLIER_CARDS}CARDS": meanings.board,
        r"Dealt to (?P<name>.+?)(?: \[(?:\w\w ?){1,5}\])? \[(?P<cards>(?:\w\w ?){1,5})\]": meanings.dealt,
        r"Table '(?P<table>.{0,200})'(?: (?P<size>[0-9]{1,2})-max)?[^']*?"
        r"(?:Seat #(?P<button>[0-9]{1,2}) is the button)?": meanings.table,
        r"Uncalled bet \(MONEY\) returned to .*": lambda hand, said: None,  # known, and so spared the slower patterns
        r"Cash Drop to Pot ?: total AMOUNT": meanings.gift,
        r"NAME collected AMOUNT from (?:main |side )?pot(?:-\d+)?": meanings.collects,
        r"NAME cashed out the hand for AMOUNT(?: \| Cash Out Fee MONEY)?": meanings.cashes_out,
        r"NAME wins (?:the )?AMOUNT(?: bounty)? "
        r'for (?:eliminating|splitting the elimination) .*(?<!")': meanings.wins_bounty,
    },
    summary_mark="*** SUMMARY ***",
    summary={
        rf"Total pot:? AMOUNT(?:[^|]*\| Rake (?P<rake>{MONEY})(?P<fees> \|.*)?)?": _total,
        r"Seat CHAIR: .* mucked CARDS": meanings.reveals,
    },
)


def read_body(lines: list[str], header: HandHeader) -> Transcript:
    if any(line.lower() == "hand cancelled" for line in lines if line[0] in "Hh"):
        raise InvalidError("the hand was cancelled")
    hand = _WORDING.read(Transcript(header), lines)
    if hand.total is None:
        raise InvalidError(CUT_OFF)
    return hand
