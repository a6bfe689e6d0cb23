"""`deal`: any hand, set up to order."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from numbers import Real
from random import Random

from sidepot.cards.card import DECK, UNKNOWN, Card, Cards, CardsLike, parse_cards, require_distinct
from sidepot.cards.deck import chance
from sidepot.errors import IllegalError, InvalidError, SidepotError, quoted
from sidepot.hands.arguments import flag, listed, whole
from sidepot.rules import Dealer, Game, Hand, Rules, Setup, Stakes, find_game
from sidepot.rules.setup import Chips, require_seats
from sidepot.rules.view import World

_STAKES = Stakes(1, 2)
_DEPTH = 100  # big blinds
_BOARD_PLACES = (1, 2, 3, 5, 7)  # in the deck after the hole cards, with a card burnt before each street


def deal(
    game: str = "nlhe",
    stacks: Sequence[int] | None = None,
    *,
    blinds: Sequence[int] | None = None,
    antes: int | Sequence[int] | None = None,
    holes: Sequence[CardsLike | None] | None = None,
    board: CardsLike | None = None,
    players: Sequence[str] | None = None,
    min_bet: int | None = None,
    max_raises: int | None = None,
    faces: bool = False,
    prizes: Sequence[float] = (),
    field: Sequence[int] = (),
    seed: int | None = None,
) -> World:
    """A hand at its first decision. Lists go by seat, from the button's left, and cards that aren't given are random.

    `blinds` are the small, the big and any straddles. `board` stays face down until its streets come.
    In a tournament, `prizes` are those still to be paid, and `field` the stacks at the other tables.
    """
    chosen = find_game(game)
    stacks, holes, players = (
        None if entries is None else listed(name, entries)  # once only, since it may be a generator
        for name, entries in [("stacks", stacks), ("holes", holes), ("players", players)]
    )
    seats = next((len(entries) for entries in (stacks, holes, players) if entries is not None), 2)
    require_seats(chosen, seats)

    small, big, ante = _STAKES.forced_bets(chosen)
    posted = _blinds((small, big) if blinds is None else blinds, seats)
    smallest_bet = max(posted[:2]) or _STAKES.big_blind if min_bet is None else whole("min_bet", min_bet, 1)
    rules = replace(Rules.usual(chosen, smallest_bet), faces=flag("faces", faces))
    if max_raises is not None:
        rules = replace(rules, max_raises=whole("max_raises", max_raises, 0))
    dead = ante if antes is None else antes
    paid = _chips("antes", dead if isinstance(dead, Iterable) else [dead] * seats, seats)
    setup = Setup(
        rules,
        stacks=_chips("stacks", [_DEPTH * smallest_bet] * seats if stacks is None else stacks, seats),
        blinds=posted[::-1] if seats == 2 else posted,
        antes=paid,
        players=_names(players, seats),
        trim_antes=all(paid),
        prizes=_prizes(prizes),
        field=_chips("field's stacks", field),
    )
    random = chance(None if seed is None else whole("the seed", seed), "deal")
    dealer = Dealer(
        _stacked_deck(chosen, [None] * seats if holes is None else listed("holes", holes, seats), board, random)
    )
    return World(dealer.advance(Hand.start(setup)), dealer)


def _chips(name: str, amounts: object, seats: int | None = None) -> Chips:
    return tuple([whole(f"each of the {name}", chips, 0) for chips in listed(name, amounts, seats)])


def _prizes(prizes: object) -> tuple[float, ...]:
    amounts = listed("prizes", prizes)
    if not all(isinstance(prize, Real) for prize in amounts):
        raise InvalidError(f"prizes are numbers, from first place down, not {quoted(prizes)}")
    return tuple([prize if type(prize) is int else float(prize) for prize in amounts])


def _blinds(blinds: Sequence[int], seats: int) -> Chips:
    posted = _chips("blinds", blinds)
    if len(posted) == 1 or len(posted) > seats:
        raise InvalidError(f"blinds are the small, the big and any straddles, for {seats} seats: got {quoted(blinds)}")
    if posted and posted[0] > posted[1]:
        raise IllegalError(f"the small blind comes first, heads-up too, and {posted[0]} is more than {posted[1]}")
    return posted + (0,) * (seats - len(posted))


def _names(players: Sequence[str] | None, seats: int) -> tuple[str, ...]:
    if players is None:
        return tuple([f"p{seat + 1}" for seat in range(seats)])
    names = listed("players", players, seats)
    if not all(isinstance(name, str) and name for name in names) or len(set(names)) < seats:
        raise InvalidError(f"players are names, each different, not {quoted(players)}")
    return tuple(map(str, names))


def _stacked_deck(game: Game, holes: Sequence[CardsLike | None], board: CardsLike | None, random: Random) -> Cards:
    """The dealer gives one card to each seat in turn."""
    seats, deck = len(holes), [UNKNOWN] * len(DECK)
    for seat, hole in enumerate(holes):
        for nth, card in enumerate(_cards(f"p{seat + 1}'s hand", hole, game.hole_cards, game)):
            deck[seat + seats * nth] = card
    for place, card in zip(_BOARD_PLACES, _cards("the board", board, game.board_cards, game), strict=False):
        deck[seats * game.hole_cards + place] = card
    require_distinct(deck)
    given = set(deck)
    rest = [card for card in DECK if card not in given]
    random.shuffle(rest)
    deck = [rest.pop() if card == UNKNOWN else card for card in deck]
    return tuple(deck) if game.draws else _with_spares_in_order(deck, seats * game.hole_cards)


def _with_spares_in_order(deck: list[Card], hole_cards: int) -> Cards:
    """Sorts the cards that never come, so that worlds with the same holes and board are equal."""
    dealt = {*deck[:hole_cards], *(deck[hole_cards + place] for place in _BOARD_PLACES)}
    spares = iter(sorted(set(deck) - dealt))
    return tuple([card if card in dealt else next(spares) for card in deck])


def _cards(name: str, given: CardsLike | None, most: int, game: Game) -> Cards:
    try:
        cards = () if given is None else parse_cards(given, unknown=True)
    except SidepotError as error:
        raise type(error)(f"{name}: {error}") from None
    if len(cards) > most:
        raise InvalidError(f"in {game.key}, {name} has {most or 'no'} cards, not {len(cards)}")
    return cards
