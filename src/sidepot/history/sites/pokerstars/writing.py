"""Any finished hand as PokerStars would write it, which is the form that every tracker reads."""

import re
from collections.abc import Iterator
from dataclasses import replace
from zoneinfo import ZoneInfo

from sidepot.cards.card import UNKNOWN, Cards, write_cards
from sidepot.errors import InvalidError
from sidepot.history.payout import collected, pots_paid, round_before_gathering
from sidepot.history.phh.amounts import SOME_CURRENCY
from sidepot.history.played import Played
from sidepot.history.sites.parsing.amounts import SYMBOLS
from sidepot.history.sites.pokerstars.header import EASTERN
from sidepot.history.transcript.model import LONGEST_NAME
from sidepot.rules import Act, DealBoard, DealHole, Event, Forfeit, Hand, Show, State

_GAMES = {
    "nlhe": "Hold'em No Limit",
    "lhe": "Hold'em Limit",
    "plhe": "Hold'em Pot Limit",
    "plo": "Omaha Pot Limit",
    "draw": "5 Card Draw No Limit",
}
_RUNS = ("FIRST", "SECOND", "THIRD", "FOURTH")
_STREETS = {3: "FLOP", 4: "TURN", 5: "RIVER"}  # by the cards on the board
_CODE = re.compile(r"[A-Z]{3}")
# What would start another hand, or end this one, were it in a name.
_MARKUP = re.compile(r"\*(?=\*)|(?<=Hand )#|(?<=Game )#|(?<=Poker )-|\{(?=\s*\"ohh)", re.IGNORECASE)


def write_pokerstars(played: Played) -> str:
    """It ends in blank lines, so hands can be joined as they are."""
    state = played.hand.state
    if not state.over:
        raise InvalidError(f"the hand stops early: {state.out_of_turn()}")
    if state.game.key not in _GAMES:
        raise InvalidError(f"PokerStars' format has no {state.game.name.lower()}")
    if UNKNOWN in state.board:
        raise InvalidError("PokerStars' format has no unknown cards on the board")
    if _antes_are_misread(played.hand):
        raise InvalidError("PokerStars' format can't say how these antes are shared among the side pots")
    writer = _Writer(played)
    return (
        "\n".join([*writer.heading(), *writer.posts(), *writer.play(), *writer.payouts(), *writer.summary()])
        + "\n\n\n\n"
    )


def _antes_are_misread(hand: Hand) -> bool:
    """PokerStars always pays a player who is short of the ante only that much from each of the others."""
    setup = hand.state.setup
    trims = sum(map(bool, setup.antes)) > 1 and min(setup.stacks) < max(setup.antes)
    if trims == setup.trim_antes or not any(setup.antes):
        return False
    return Hand.start(replace(setup, trim_antes=trims), hand.events).state.stacks != hand.state.stacks


class _Writer:
    def __init__(self, played: Played) -> None:
        self.played, self.state, self.setup = played, played.hand.state, played.hand.state.setup
        self.names = _names(self.setup.players)
        code = "" if played.origin.tournament else played.origin.currency
        self.currency = code if not code or _CODE.fullmatch(code) else SOME_CURRENCY

    def heading(self) -> Iterator[str]:
        origin, seats = self.played.origin, len(self.names)
        number = re.sub(r"[^0-9]", "", origin.number)[-20:] or int(self.played.fingerprint[:12], 16)
        when = ""
        if origin.played_at and origin.played_at.year > 1:
            when = f" - {origin.played_at.astimezone(ZoneInfo(EASTERN)):%Y/%m/%d %H:%M:%S} ET"
        yield f"PokerStars Hand #{number}: {self._game()}{when}"
        table = _plain(origin.table or origin.site or "sidepot").replace("'", "’")
        yield f"Table '{table}' {self.played.table_size}-max Seat #{seats} is the button"
        bounties = origin.tournament.bounties if origin.tournament else ()
        for seat, stack in enumerate(self.played.uncapped or self.setup.stacks):
            bounty = f", {self._prize(bounties[seat])} bounty" if bounties else ""
            yield f"Seat {seat + 1}: {self.names[seat]} ({self._money(stack)} in chips{bounty})"

    def _game(self) -> str:
        rules, event = self.setup.rules, self.played.origin.tournament
        small, big = (rules.min_bet, rules.big_bet) if rules.game.structure.fixed_sizes else self.played.stakes
        stakes = f"{self._money(small)}/{self._money(big)}"
        if self.played.uncapped:
            stakes += f" - {self._money(max(self.setup.stacks))} Cap -"
        if not event:
            return f" {_GAMES[rules.game.key]} ({stakes}{f' {self.currency}' * bool(_CODE.fullmatch(self.currency))})"
        known = event.buy_in and _CODE.fullmatch(event.currency)
        buy_in = f"{self._prize(event.buy_in)}+{self._prize(0)} {event.currency} " if known else ""
        number = re.sub(r"[^0-9]", "", event.number)[-20:] or "0"
        return f"Tournament #{number}, {buy_in}{_GAMES[rules.game.key]} - Level I ({stakes})"

    def posts(self) -> Iterator[str]:
        setup, bets = self.setup, State.start(self.setup).round.bets
        for seat, ante in enumerate(setup.antes):
            if ante:
                yield f"{self.names[seat]}: posts the ante {self._money(min(ante, setup.stacks[seat]))}"
        order = range(len(bets)) if len(bets) > 2 else (1, 0)
        blinds = sorted([seat for seat in order if setup.blinds[seat]], key=setup.blinds.__getitem__)
        usual = [seat for seat in blinds if setup.blinds[seat] <= setup.rules.min_bet]
        big = usual[-1] if usual and setup.blinds[usual[-1]] == setup.rules.min_bet else None
        for seat in blinds:
            kind = "big blind" if seat == big else "small blind" if seat in usual[:1] else "straddle"
            if bets[seat]:
                yield f"{self.names[seat]}: posts {kind} {self._money(bets[seat])}"
        for seat, post in enumerate(setup.posts):
            if post and bets[seat]:
                yield f"{self.names[seat]}: posts big blind {self._money(bets[seat])}"

    def play(self) -> Iterator[str]:
        yield "*** DEALING HANDS ***" if self.state.game.draws else "*** HOLE CARDS ***"
        before, at_showdown = State.start(self.setup), False
        for event in self.played.hand.events:
            after = before.apply(event)
            if not at_showdown and len(before.board) == len(self.state.board) and before.to_show:
                at_showdown = len(before.boards) == len(self.state.boards)
                yield from ["*** SHOW DOWN ***"] * at_showdown
            yield from self._lines(event, before, after)
            yield from self._uncalled(event, before, after)
            before = after

    def _lines(self, event: Event, before: State, after: State) -> Iterator[str]:
        if isinstance(event, DealBoard):
            yield from self._board(after, len(event.cards))
            return
        name = self.names[event.seat]
        if isinstance(event, DealHole):
            if self.played.origin.hero in (None, event.seat) and UNKNOWN not in event.cards:
                yield f"Dealt to {name} {_cards(event.cards)}"
        elif isinstance(event, Act):
            if event.action.kind != "face" and (before.street or not self.played.is_bomb_pot):
                yield f"{name}: {self._action(event, before)}"
        elif isinstance(event, Show):
            if known := tuple([card for card in event.cards if card != UNKNOWN]):
                yield f"{name}: shows {_cards(known)}"
        else:
            yield f"{name}: {'folds' if isinstance(event, Forfeit) else 'mucks hand'}"

    def _board(self, state: State, new: int) -> Iterator[str]:
        board = state.boards[-1]
        for size, street in _STREETS.items():
            if len(board) - new < size <= len(board):
                run = f"{_RUNS[len(state.reruns)]} " if self.state.reruns and size > self.state.shared else ""
                cards = (
                    _cards(board[:3]) if size == 3 else f"{_cards(board[: size - 1])} {_cards(board[size - 1 : size])}"
                )
                yield f"*** {run}{street} *** {cards}"

    def _action(self, event: Act, state: State) -> str:
        action, round, seat = event.action, state.round, event.seat
        if action.kind == "fold":
            return "folds"
        if action.kind == "discard":
            count, seen = len(action.cards), UNKNOWN not in action.cards and self.played.origin.hero in (None, seat)
            return (
                f"discards {count} card{'s' * (count > 1)}{f' {_cards(action.cards)}' * seen}"
                if count
                else "stands pat"
            )
        chips = action.to - round.bets[seat] if action.kind == "raise" else round.to_call(seat)
        if not chips:
            return "checks"
        if action.kind == "call":
            words = f"calls {self._money(chips)}"
        elif round.price:
            words = f"raises {self._money(action.to - round.price)} to {self._money(action.to)}"
        else:
            words = f"bets {self._money(chips)}"
        return words + " and is all-in" * (chips == round.stacks[seat])

    def _uncalled(self, event: Event, before: State, after: State) -> Iterator[str]:
        """Where the event ends a round of betting."""
        if not any(after.round.bets):
            bets = round_before_gathering(before, event).bets
            second, largest = sorted(bets)[-2:]
            if largest > second:
                yield f"Uncalled bet ({self._money(largest - second)}) returned to {self.names[bets.index(largest)]}"

    def payouts(self) -> Iterator[str]:
        """PokerStars has no line for most money outside the pot. Other trackers pass ours over."""
        won = collected(self.state)
        by_cards = [end - start for end, start in zip(self.state.stacks, self.setup.stacks, strict=True)]
        aside = [round(paid - due) for paid, due in zip(self.played.results, by_cards, strict=True)]
        sold = [seat for seat in self.played.origin.cashed_out if won[seat] + aside[seat] >= 0]
        for award in self.state.awards:
            for seat, chips in award.shares:
                if seat not in sold:
                    yield f"{self.names[seat]} collected {self._money(chips)} from {self._pot(award.pot)}"
        for seat, (name, chips) in enumerate(zip(self.names, aside, strict=True)):
            if seat in sold:
                yield f"{name} cashed out the hand for {self._money(won[seat] + chips)}"
            elif chips:
                yield f"{name}: {'receives' if chips > 0 else 'pays'} {self._money(abs(chips))} outside the pot"
        event = self.played.origin.tournament
        busted = next(
            (name for name, stack in zip(self.names, self.state.stacks, strict=True) if not stack), "a player"
        )
        for name, bounty in zip(self.names, event.bounties_won if event else (), strict=False):
            if bounty:
                yield f"{name} wins the {self._prize(bounty)} bounty for eliminating {busted}."

    def summary(self) -> Iterator[str]:
        state, pots = self.state, [pot.chips for pot in pots_paid(self.state)]
        each = "".join(f" {self._pot(pot).capitalize()} {self._money(chips)}." for pot, chips in enumerate(pots))
        total = self._money(sum(pots) + self.setup.rake)
        yield "*** SUMMARY ***"
        yield f"Total pot {total}{each * (len(pots) > 1)} | Rake {self._money(self.setup.rake)}"
        if state.reruns:
            yield "Hand was run twice" if len(state.boards) == 2 else f"Hand was run {len(state.boards)} times"
            yield from (f"{run} Board {_cards(board)}" for run, board in zip(_RUNS, state.boards, strict=False))
        elif state.board:
            yield f"Board {_cards(state.board)}"
        for seat, won in enumerate(collected(state)):
            yield f"Seat {seat + 1}: {self.names[seat]} {self._outcome(seat, won)}"

    def _outcome(self, seat: int, won: int) -> str:
        state = self.state
        if seat not in state.live:
            street = max([on for on, who, _ in state.history if who == seat], default=0)
            return f"folded on the {state.game.streets[street].capitalize()}" if street else "folded before Flop"
        if len(state.live) > 1 and state.shown[seat] and UNKNOWN not in state.shown[seat]:
            return f"showed {_cards(state.shown[seat])} and {f'won ({self._money(won)})' if won else 'lost'}"
        return f"collected ({self._money(won)})" if won else "mucked"

    def _pot(self, pot: int) -> str:
        last = self.state.awards[-1].pot
        return "pot" if not last else "main pot" if not pot else "side pot" if last == 1 else f"side pot-{pot}"

    def _money(self, chips: int) -> str:
        return _in_money(chips, self.currency) if self.currency else str(chips)

    def _prize(self, cents: int) -> str:
        event = self.played.origin.tournament
        return _in_money(cents, event.currency if event else "")


def _in_money(cents: int, currency: str) -> str:
    return f"{SYMBOLS.get(currency, '')}{cents // 100}{f'.{cents % 100:02}' * bool(cents % 100)}"


def _cards(cards: Cards) -> str:
    return f"[{write_cards(cards, ' ')}]"


def _plain(text: str) -> str:
    """On one line, where it can't pass for anything but a name."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return _MARKUP.sub("_", " ".join(printable.split()))[: LONGEST_NAME - 5].strip()


def _names(players: tuple[str, ...]) -> list[str]:
    names = [_plain(name) for name in players]
    return [
        name if name and names.count(name) == 1 else f"{name} p{seat + 1}".strip() for seat, name in enumerate(names)
    ]
