"""What the lines that most sites have add to a transcript. Each takes the groups that its docstring names."""

from functools import lru_cache

from sidepot.cards.card import Cards, parse_cards
from sidepot.errors import InvalidError
from sidepot.history.sites.parsing.amounts import read_amount
from sidepot.history.sites.parsing.wording import Meaning, Said
from sidepot.history.transcript.model import ActionLine, Post, PostKind, Transcript, Verb

RUNS = ("first", "second", "third", "fourth")
RUN = f"(?P<run>{'|'.join(RUNS)})"
EARLIER_CARDS = r"(?: *\[[^\]]*\])*? *"


@lru_cache(maxsize=4096)
def read_cards(text: str) -> Cards:
    return parse_cards(text)


def table(hand: Transcript, said: Said) -> None:
    """Any of `table`, `size` and `button`."""
    hand.table = said.parts.get("table", hand.table)
    hand.table_size = int(said.parts.get("size", hand.table_size))
    if "button" in said.parts:
        hand.button = int(said.parts["button"])


def seat(hand: Transcript, said: Said) -> None:
    """CHAIR, NAME, AMOUNT and any `bounty`."""
    hand.seat(int(said.parts["chair"]), said.name, said.chips(hand))
    if "bounty" in said.parts:
        hand.bounties[said.name] = read_amount(said.parts["bounty"], True)


def posts(kind: PostKind) -> Meaning:
    """AMOUNT, and any `more`."""

    def post(hand: Transcript, said: Said) -> None:
        hand.posts.append(Post(said.name, kind, said.chips(hand) + said.chips(hand, "more")))

    return post


def acts(verb: Verb) -> Meaning:
    """Any AMOUNT or CARDS."""

    def act(hand: Transcript, said: Said) -> None:
        if not said.parts:
            hand.actions.append(ActionLine(said.line, said.name, verb))
            return
        cards = read_cards(said.parts.get("cards", ""))
        hand.actions.append(ActionLine(said.line, said.name, verb, said.chips(hand), cards))

    return act


def dealt(hand: Transcript, said: Said) -> None:
    """NAME and CARDS. A second deal is a draw."""
    name, cards = hand.seated(said.name), read_cards(said.parts["cards"])
    if name in hand.dealt:
        hand.actions.append(ActionLine(said.line, name, "draw", cards=cards))
    elif cards:
        hand.dealt[name] = cards


def board(hand: Transcript, said: Said) -> None:
    """The new CARDS, and any `RUN`."""
    word = said.parts.get("run", RUNS[0]).lower()
    run = RUNS.index(word) if word in RUNS else 0  # a pattern also takes letters such as ſ for s
    hand.actions.append(ActionLine(said.line, "", "board", run, read_cards(said.parts["cards"])))


def reveals(hand: Transcript, said: Said) -> None:
    """NAME or CHAIR, and CARDS: for a line that tells of cards, but not of when they were shown."""
    name = hand.chairs.get(int(said.parts["chair"])) if "chair" in said.parts else said.name
    if name in hand.stacks:
        known = hand.revealed.get(name, ())
        hand.revealed[name] = known + tuple([card for card in read_cards(said.parts["cards"]) if card not in known])


def collects(hand: Transcript, said: Said) -> None:
    """NAME and AMOUNT."""
    hand.credit(hand.collected, said.name, said.chips(hand))


def returned(hand: Transcript, said: Said) -> None:
    """NAME and AMOUNT, of a bet that nobody called."""
    hand.returned = hand.returned or {}
    hand.credit(hand.returned, said.name, said.chips(hand))


def gift(hand: Transcript, said: Said) -> None:
    """The AMOUNT that the house adds to the pot."""
    hand.gift += said.chips(hand)


def paid_aside(sign: int) -> Meaning:
    """NAME, and the AMOUNT that they get outside the pot, or with a `sign` of -1 pay."""
    return lambda hand, said: hand.credit(hand.aside, said.name, sign * said.chips(hand))


def cashes_out(hand: Transcript, said: Said) -> None:
    """NAME, and the AMOUNT that they get in place of any winnings."""
    hand.credit(hand.aside, said.name, said.chips(hand))
    hand.cashed_out[said.name] = True


def wins_bounty(hand: Transcript, said: Said) -> None:
    """NAME, and the AMOUNT in money."""
    hand.credit(hand.bounties_won, said.name, read_amount(said.parts["amount"], True))


def refuses(reason: str) -> Meaning:
    def refuse(hand: Transcript, said: Said) -> None:
        raise InvalidError(reason)

    return refuse
