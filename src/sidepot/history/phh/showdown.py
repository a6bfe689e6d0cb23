"""A showdown at which some players neither muck nor show all their cards, as PHH allows: `p1 sm ??Ad`."""

from collections.abc import Container, Mapping

from sidepot.cards.card import UNKNOWN, Cards
from sidepot.cards.value import score
from sidepot.rules import Hand, Muck, Show, State
from sidepot.rules.games import Phase


def settle(hand: Hand, withheld: Mapping[int, Cards], paid: Container[int]) -> Hand:
    """Only cards that were turned over play, unless the file tells who was `paid`.

    The rules compare whole hands only, so the others are mucked, the weakest first. Where nothing tells who won, the
    hand stays unfinished.
    """
    state = hand.state
    if state.phase is not Phase.SHOWDOWN or not set(state.to_show) <= set(withheld) or UNKNOWN in state.board:
        return hand
    faces = {seat: state.shown[seat] or withheld[seat] for seat in state.live if seat not in state.mucked}
    claims = {seat: (seat in paid, _score(state, cards), UNKNOWN not in cards) for seat, cards in faces.items()}
    for pot in state.pots:
        best = sorted(claims[seat] for seat in pot.seats if seat in claims)[-2:]
        if len(best) == 2 and best[0] == best[1] and not best[0][0] and not best[0][2]:
            return hand

    top = max(claims[seat] for seat in state.to_show)
    beaten = sorted([seat for seat in claims if claims[seat] <= top], key=lambda seat: claims[seat])
    hand = Hand.start(state.setup, [e for e in hand.events if not (isinstance(e, Show) and e.seat in beaten)])
    for seat in beaten:
        hand = hand if hand.state.over else hand.apply(Muck(seat))
    for seat in beaten:
        hand = hand.apply(Show(seat, state.shown[seat])) if state.shown[seat] else hand
    return hand


def _score(state: State, cards: Cards) -> int:
    """Of the cards that can be seen. Part of a hand has no claim unless it makes more than the board."""
    known, ranking = tuple([card for card in cards if card != UNKNOWN]), state.game.ranking
    if known == cards:
        return ranking.score(cards, state.board)
    shown, unshown = (_best_five(state, hole) for hole in (known, ()))
    return shown if shown > unshown else 0


def _best_five(state: State, hole: Cards) -> int:
    return max([score(five) for five in state.game.ranking.fives(hole, state.board) if len(five) == 5], default=0)
