"""Open Hand History, the JSON that PokerTracker and others write: https://hh-specs.handhistory.org."""

import re
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from sidepot.errors import InvalidError, quoted
from sidepot.history.origin import Tournament
from sidepot.history.phh.amounts import SOME_CURRENCY
from sidepot.history.sites.parsing.headers import read_game, read_iso_time
from sidepot.history.sites.parsing.meanings import read_cards
from sidepot.history.sites.site import Site
from sidepot.history.transcript.model import ActionLine, HandHeader, Post, PostKind, Transcript, Verb

_START = re.compile(r'\{\s*"ohh"\s*:(?:(?=[^{}]{0,20}\{[\s\S]{0,1000}?"game_number"\s*:\s*"?(?P<number>[\w-]{1,40})))?')
_POSTS: dict[str, PostKind] = {
    "post sb": "small blind",
    "post bb": "big blind",
    "post ante": "ante",
    "straddle": "straddle",
    "post dead": "dead blind",
    "post extra blind": "missed blinds",
}
_VERBS: dict[str, Verb] = {"fold": "fold", "check": "check", "call": "call", "bet": "add", "raise": "add"}
_LONGEST_SITE = 50
_PLAY_MONEY = ("", "PM", "CHIPS", "T$")

_Amount = Annotated[float, Meta(ge=0, le=1e12)] | None
_Cards = list[str] | str | None


class _Player(Struct):
    id: int
    seat: int
    name: str
    starting_stack: _Amount
    player_bounty: _Amount = None


class _Action(Struct):
    action: str
    player_id: int | None = None
    amount: _Amount = None
    cards: _Cards = None


class _Round(Struct):
    cards: _Cards = None
    actions: list[_Action] = []


class _Win(Struct):
    player_id: int
    win_amount: _Amount = None
    cashout_amount: _Amount = None


class _Pot(Struct):
    amount: _Amount
    player_wins: list[_Win]
    rake: _Amount = None
    jackpot: _Amount = None


class _Limit(Struct):
    bet_type: str
    bet_cap: _Amount = None


class _Event(Struct):
    tournament_number: str | int = "0"
    currency: str | None = None
    buyin_amount: _Amount = None
    fee_amount: _Amount = None
    bounty_fee_amount: _Amount = None


class _Bounty(Struct):
    player_id: int
    bounty_won: _Amount = None


class _Hand(Struct):
    game_type: str
    bet_limit: _Limit
    players: list[_Player]
    rounds: list[_Round]
    pots: list[_Pot]
    site_name: str = ""
    game_number: str | int = ""
    start_date_utc: str = ""
    table_name: str = ""
    table_size: int = 0
    currency: str | None = None
    dealer_seat: int | None = None
    small_blind_amount: _Amount = None
    big_blind_amount: _Amount = None
    hero_player_id: int | None = None
    flags: list[str] | None = None
    tournament: bool | None = None
    tournament_info: _Event | None = None
    tournament_bounties: list[_Bounty] | None = None


class _File(Struct):
    ohh: _Hand


def transcribe(text: str) -> Transcript:
    try:
        told = msgspec.json.decode(text[: text.rfind("}") + 1].encode(errors="replace"), type=_File, strict=False).ohh
    except (msgspec.DecodeError, RecursionError) as error:
        raise InvalidError(f"the hand is cut off, or is not Open Hand History: {str(error)[:200]}") from None
    hand = Transcript(_header(told), told.table_name, told.table_size, told.dealer_seat, tacit_showdown=True)
    names = {player.id: player.name for player in told.players}
    for player in told.players:
        hand.seat(player.seat, player.name, _chips(player.starting_stack, hand.header.currency))
        if player.player_bounty:
            hand.bounties[player.name] = _cents(player.player_bounty)
    hand.hero = "" if told.hero_player_id is None else names.get(told.hero_player_id, "")
    for round in told.rounds:
        _read_round(hand, round, names)
    _read_pots(hand, told.pots, names)
    for bounty in told.tournament_bounties or ():
        hand.credit(hand.bounties_won, _name(names, bounty.player_id), _cents(bounty.bounty_won))
    return hand


def _header(told: _Hand) -> HandHeader:
    event = told.tournament_info or (_Event() if told.tournament else None)
    currency = "" if event else told.currency or ""
    if not event and currency.upper() in _PLAY_MONEY:
        amounts = (told.small_blind_amount, *(player.starting_stack for player in told.players))
        currency = SOME_CURRENCY if any((amount or 0) % 1 for amount in amounts) else ""
    return HandHeader(
        "".join(filter(str.isprintable, told.site_name))[:_LONGEST_SITE].strip() or "Open Hand History",
        str(told.game_number),
        read_game(f"{told.game_type} {told.bet_limit.bet_type}"),
        small_blind=_chips(told.small_blind_amount, currency),
        big_blind=_chips(told.big_blind_amount, currency),
        cap=_chips(told.bet_limit.bet_cap, currency),
        currency=currency,
        tournament=_tournament(event) if event else None,
        played_at=read_iso_time(told.start_date_utc),
        anonymous="Anonymous" in (told.flags or ()),
    )


def _tournament(event: _Event) -> Tournament:
    buy_in = sum(map(_cents, (event.buyin_amount, event.fee_amount, event.bounty_fee_amount)))
    return Tournament("-".join(str(event.tournament_number).split()) or "0", buy_in, event.currency or "")


def _read_round(hand: Transcript, round: _Round, names: dict[int, str]) -> None:
    """A second run is written as further rounds, after the river."""
    if round.cards:
        cards, dealt = read_cards("".join(round.cards)[:40]), [line for line in hand.actions if line.verb == "board"]
        run = int(sum(len(line.cards) for line in dealt) >= hand.header.game.board_cards)
        hand.actions.append(ActionLine(" ".join(map(str, cards)), "", "board", run, cards))
    for action in round.actions:
        kind, chips = action.action.strip().lower(), _chips(action.amount, hand.header.currency)
        if kind in _POSTS:
            hand.posts.append(Post(_name(names, action.player_id), _POSTS[kind], chips))
        elif kind in _VERBS:
            name = _name(names, action.player_id)
            hand.actions.append(ActionLine(f"{name}: {action.action} {action.amount or ''}", name, _VERBS[kind], chips))
        elif kind in ("dealt cards", "shows cards", "mucks cards") and action.cards:
            known = hand.dealt if kind == "dealt cards" else hand.revealed
            known[_name(names, action.player_id)] = read_cards("".join(action.cards)[:40])
        elif kind == "added to pot":
            hand.gift += chips


def _read_pots(hand: Transcript, pots: list[_Pot], names: dict[int, str]) -> None:
    currency = hand.header.currency
    hand.total = sum(_chips(pot.amount, currency) for pot in pots)
    hand.drops = sum(_chips(pot.jackpot, currency) for pot in pots)
    hand.rake = sum(_chips(pot.rake, currency) for pot in pots) + hand.drops
    for win in (win for pot in pots for win in pot.player_wins):
        name = _name(names, win.player_id)
        if win.cashout_amount:
            hand.credit(hand.aside, name, _chips(win.cashout_amount, currency))
            hand.cashed_out[name] = True
        else:
            hand.credit(hand.collected, name, _chips(win.win_amount, currency))


def _name(names: dict[int, str], player_id: int | None) -> str:
    if player_id is None or player_id not in names:
        raise InvalidError(f"the player_id {quoted(player_id)} takes part, but no seat has it")
    return names[player_id]


def _cents(amount: float | None) -> int:
    return _chips(amount, SOME_CURRENCY)


def _chips(amount: float | None, currency: str) -> int:
    chips = (amount or 0) * (100 if currency else 1)
    if abs(chips - round(chips)) > 0.01:
        raise InvalidError(f"this game is played for whole {'cents' if currency else 'chips'}, and has {amount}")
    return round(chips)


OPEN_HAND_HISTORY = Site(_START, transcribe, marks=("ohh",))
