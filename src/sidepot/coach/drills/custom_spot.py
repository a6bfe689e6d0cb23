"""A spot from a few words: the cards, and "raise 300, call, check"."""

import re
from collections.abc import Sequence

from sidepot.bots import find_bot
from sidepot.cards.card import UNKNOWN, CardsLike, parse_cards, require_distinct
from sidepot.coach.drills.spot import DrillSpot, SpotOpponent
from sidepot.errors import IllegalError, InvalidError, SidepotError, quoted
from sidepot.history.phh.codec import write_hand
from sidepot.play import Player
from sidepot.play.sitting import told_apart
from sidepot.rules import Act, Action, DealBoard, DealHole, Game, Hand, Public, Stakes, Table
from sidepot.rules.games import Phase
from sidepot.rules.positions import seat_positions

_WORDS = "fold, check, call, bet 300, raise 900 or all-in"
_AMOUNT = r" ?([0-9]{1,12}(?:\.[0-9]{1,2})?) ?(bb)?"
_SIZED = re.compile(rf"(?:bets?|(?:re-?)?raises?)(?: to)?{_AMOUNT}")
_CALL = re.compile(rf"(?:calls?|limps?)(?:{_AMOUNT})?")
_ALL_IN = re.compile(rf"(?:(?:go|goes) )?all[- ]?in(?:(?: for)?{_AMOUNT})?")


def set_up(
    game: Game,
    bots: Sequence[str | None],
    position: str,
    hole: CardsLike,
    dealt: CardsLike = (),
    actions: str = "",
    stacks_bb: Sequence[int] = (100,),
) -> DrillSpot:
    """`bots` run clockwise from the player, with None for a stranger. `dealt` is the board, or the cards drawn.

    `position` is such as "BTN", or "first" for the first to act. `stacks_bb` is one for all, or the player's first.
    """
    players = told_apart(
        [Player("You"), *(Player.of_bot(find_bot(bot, game).name) if bot else Player("Stranger") for bot in bots)]
    )
    table = table_for(game, [player.name for player in players], position, stacks_bb)
    seat = table.chairs.index(0)
    own = parse_cards(hole)
    to_come = list(parse_cards(dealt))
    if len(own) != game.hole_cards:
        raise InvalidError(f"you hold {game.hole_cards} cards in {game.name}, not {len(own)}")
    require_distinct([*own, *to_come])

    def dealt_on(hand: Hand) -> Hand:
        while (state := hand.state).actor is None:
            if state.over or state.to_show:
                raise IllegalError("that ends the betting, so you have nothing left to decide")
            to = state.waiting[0] if state.phase is Phase.HOLE else None
            count = state.cards_due if to is None else state.cards_owed(to)
            if to is not None and (to != seat or not state.step):
                hand = hand.apply(DealHole(to, own if to == seat else (UNKNOWN,) * count))
                continue
            cards = tuple(to_come[:count])
            if len(cards) < count:
                wanted = f"the {game.streets[state.street]}" if to is None else "your draw"
                raise InvalidError(f"that leads to {wanted}, which needs {count - len(cards)} more of the cards dealt")
            del to_come[:count]
            hand = hand.apply(DealBoard(cards) if to is None else DealHole(to, cards))
        return hand

    hand = dealt_on(Hand.start(table.setup()))
    for number, words in enumerate(split_actions(actions), 1):
        actor = hand.state.actor
        assert actor is not None
        try:
            action = read_action(words, Public(hand.state, actor), actor == seat)
            hand = dealt_on(hand.apply(Act(actor, action)))
        except SidepotError as error:
            who = hand.state.setup.players[actor]
            raise InvalidError(f"action {number}, {quoted(words)} by {who}: {error}") from None
    _require_decision(hand, seat, len(to_come))
    rivals = tuple(SpotOpponent(bot) if (bot := players[chair].bot) else None for chair in table.chairs)
    return DrillSpot(write_hand(hand.view(seat)), rivals)


def table_for(game: Game, names: Sequence[str], position: str, stacks_bb: Sequence[int]) -> Table:
    if len(stacks_bb) not in (1, len(names)):
        raise InvalidError(f"give one stack for everyone, or {len(names)}: yours, then each opponent's")
    stakes = Stakes(faces=False)
    stacks = tuple(stack * stakes.big_blind for stack in stacks_bb) * (len(names) // len(stacks_bb))
    found = {}
    for button in range(len(names)):
        table = Table.open(game, stakes, tuple(names), stacks, button)
        setup, seat = table.setup(), table.chairs.index(0)
        found[seat_positions(setup)[seat]] = table
        if seat == setup.first_to_act:
            found["first"] = table
    if position not in found:
        choices = ", ".join(filter(None, found))
        raise InvalidError(f"{game.name} for {len(names)} has no seat {quoted(position)}: choose from {choices}")
    return found[position]


def split_actions(actions: str) -> list[str]:
    plain = re.sub(r"(?<=\d),(?=\d{3}\b)", "", actions.replace("\ufeff", "").lower())
    return [words for part in re.split(r"[,;/\n]", plain) if (words := " ".join(part.rstrip(". \r").split()))]


def read_action(words: str, public: Public, own: bool) -> Action:
    if public.kind == "discard":
        verb, _, rest = words.partition(" ")
        if words in ("stand pat", "pat", "draw 0"):
            return Action.discard()
        if own and verb == "discard":
            return Action.discard(rest)
        if not own and verb == "draw" and re.fullmatch("[1-5]", rest):
            return Action.discard("??" * int(rest))
        raise InvalidError(f"it is time to draw: write {'discard 7c 2d' if own else 'draw 2'}, or stand pat")
    if words in ("fold", "folds"):
        return Action.fold()
    if words in ("check", "checks") and public.to_call:
        raise IllegalError(f"there is {public.to_call:,} to call")
    if words in ("check", "checks"):
        return Action.call()
    if call := _CALL.fullmatch(words):
        _require_amount(call, public, public.to_call, "a call")
        return Action.call()
    if all_in := _ALL_IN.fullmatch(words):
        _require_amount(all_in, public, public.stacks[public.seat], "all-in")
        total = public.stacks[public.seat] + public.bets[public.seat]
        return Action.raise_to(total) if total > public.state.round.price else Action.call()
    if words in ("bet", "bets", "raise", "raises") and public.min_raise_to:
        return Action.raise_to(public.min_raise_to)
    if sized := _SIZED.fullmatch(words):
        return Action.raise_to(_chips(sized, public))
    raise InvalidError(f"write {_WORDS}, with a comma after each")


def _chips(said: re.Match[str], public: Public) -> int:
    return round(float(said[1]) * (public.big_blind if said[2] else 1))


def _require_amount(said: re.Match[str], public: Public, chips: int, move: str) -> None:
    """Players give either what goes in now, or all that they then have in on this street."""
    if said[1] and _chips(said, public) not in (chips, chips + public.bets[public.seat]):
        raise IllegalError(f"{move} is {chips:,} here")


def _require_decision(hand: Hand, seat: int, cards_left: int) -> None:
    state = hand.state
    assert state.actor is not None
    if seat not in state.live:
        raise IllegalError("you have folded, so you have nothing left to decide")
    if state.actor != seat:
        raise InvalidError(f"{state.setup.players[state.actor]} is next to act, not you: add what they do")
    if cards_left:
        street = state.game.streets[state.street]
        raise InvalidError(f"the actions stop at the {street}, with {cards_left} of the cards still to be dealt")
