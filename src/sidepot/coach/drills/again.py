"""Playing on from a spot. Every card that the player had not seen there is dealt afresh."""

from random import Random

import numpy as np

from sidepot.bots import BOTS, Bot, find_bot
from sidepot.bots.turn import guarded
from sidepot.cards.card import DECK, Card, Cards, high_to_low
from sidepot.cards.holdings import Holdings
from sidepot.coach.drills.spot import Spot
from sidepot.errors import IllegalError, SidepotError
from sidepot.play import Player, Sitting
from sidepot.rules import Act, Action, DealBoard, Dealer, DealHole, Event, Hand, Public, Stakes, State, Table, View
from sidepot.rules.commitment import SealedDeck

_STAND_IN = "pro"  # takes a stranger's seat
_CANDIDATES = {2: 3000, 4: 500, 5: 1500}  # by the number of cards held
_PLACE = np.argsort(high_to_low(DECK))  # of each card, in a sorted hand


def play_from(spot: Spot, random: Random) -> tuple[Sitting, int]:
    """A game that rests at this decision, and the player's chair. The opponents' cards fit their play."""
    view = spot.view()
    table = _table(view)
    players = [_player(spot, view, seat) for seat in range(len(view.players))]
    if len(table.players) > len(players):
        players.append(Player(table.players[-1], _STAND_IN))
    events = _with_cards(view, spot.opponents(), random)
    deck = SealedDeck(_deck(view, events, random), random.randbytes(32).hex())
    setup = table.setup(people=[view.seat])
    try:
        sitting = Sitting(table, tuple(players), deck, SealedDeck.shuffle(random), Hand.start(setup, events))
        return Sitting.from_json(sitting.to_json()), view.seat
    except SidepotError:
        raise IllegalError("a table here can't deal this hand as it was played") from None


def _player(spot: Spot, view: View, seat: int) -> Player:
    name, rival = view.players[seat], spot.rivals[seat]
    if seat == view.seat:
        return Player(name)
    if rival and rival.bot in BOTS:
        return Player(name, rival.bot, BOTS[rival.bot].version, rival.memory)
    return Player(name, _STAND_IN, find_bot(_STAND_IN, view.state.game).version)


def _table(view: View) -> Table:
    """Each seat is its own chair. A dead small blind gets one more, an empty one."""
    setup, game = view.state.setup, view.state.game
    rules, seats = setup.rules, len(setup.stacks)
    small, big = (1, 0) if seats == 2 else (seats, 0) if setup.blinds[0] and not setup.blinds[1] else (0, 1)
    names, stacks = setup.players, setup.stacks
    if small == seats:
        names, stacks = (*names, "Empty chair"), (*stacks, 0)
    small_blind = min(setup.blinds[small], rules.min_bet) if game.blinds and small < seats else rules.min_bet // 2
    stakes = Stakes(small_blind, rules.min_bet, setup.antes[0], rules.max_raises, faces=rules.faces)
    table = Table(game, stakes, names, stacks, (0,) * len(names), seats - 1, small, big)
    dealt = table.setup()
    if (dealt.rules, dealt.blinds, dealt.antes) != (rules, setup.blinds, setup.antes) or any(setup.posts):
        raise IllegalError("a table here can't deal this hand's blinds and antes, so it can't be played on")
    return table


def _with_cards(view: View, opponents: list[Bot | None], random: Random) -> list[Event]:
    """The view's events, with every unknown card made up."""
    events = list(view.events)
    for seat in sorted(set(range(len(view.players))) - {view.seat}, key=lambda seat: seat not in view.live):
        known = {card for event in events for card in getattr(event, "cards", ())}
        free = [card for card in DECK if card not in known]
        bot = (opponents[seat] or BOTS[_STAND_IN]()) if seat in view.live else None
        if len(free) < view.state.game.hole_cards + view.drawn[seat]:
            raise IllegalError("the deck ran out in this hand, so it can't be dealt again")
        first, thrown, drawn = _holding(view, seat, bot, free, random)
        deals = iter((first, drawn))
        for at, event in enumerate(events):
            if isinstance(event, DealHole) and event.seat == seat:
                events[at] = DealHole(seat, next(deals))
            elif isinstance(event, Act) and event.seat == seat and event.action.cards:
                events[at] = Act(seat, Action.discard(thrown))
    return events


def _holding(view: View, seat: int, bot: Bot | None, free: list[Card], random: Random) -> tuple[Cards, Cards, Cards]:
    """The cards dealt, thrown and drawn: one of many deals, picked by how likely the bot is to have played it so."""
    size, draws = view.state.game.hole_cards, view.drawn[seat]
    generator, count = np.random.default_rng(random.getrandbits(64)), _CANDIDATES[size] if bot else 1
    deals = generator.permuted(np.tile(np.array(free, np.uint8), (count, 1)), axis=1)[:, : size + draws]
    held, weights = _sorted(deals[:, :size]), np.ones(count)
    thrown = held[:, size - draws :].copy()
    state = State.start(view.state.setup)
    for event in view.state.events:
        if bot and isinstance(event, Act) and event.seat == seat:
            actions, answer = guarded(bot.name, bot.policy, Public(state, seat), held)
            odds = np.asarray(answer) * [_likeness(action, event.action) for action in actions]
            if odds.any():  # a spot may be set up with a move that the bot never makes
                weights *= odds.sum(axis=1) + 1e-12
            if event.action.cards:
                picks = (odds / generator.exponential(size=odds.shape)).argmax(axis=1)
                masks = np.where(
                    odds.any(axis=1), np.array([action.mask for action in actions])[picks], 32 - (32 >> draws)
                )
                going = (masks[:, None] >> np.arange(size) & 1).astype(bool)
                thrown, kept = held[going].reshape(count, draws), held[~going].reshape(count, size - draws)
                held = _sorted(np.hstack([kept, deals[:, size:]]))
        state = state.apply(event)
    row = generator.choice(count, p=weights / weights.sum())
    first, gone, new = (
        tuple(DECK[card] for card in cards) for cards in (deals[row, :size], thrown[row], deals[row, size:])
    )
    return first, gone, new


def _sorted(holdings: Holdings) -> Holdings:
    order = np.argsort(_PLACE[holdings], axis=1)
    return np.take_along_axis(holdings, order, axis=1)


def _likeness(offered: Action, made: Action) -> float:
    if made.kind == "discard":
        return float(offered.kind == "discard" and offered.mask.bit_count() == len(made.cards))
    return 1.0 if offered == made else 1e-4 * (offered.kind == made.kind == "raise")


def _deck(view: View, events: list[Event], random: Random) -> Cards:
    """One that deals these events. A dealer with a deck in plain order shows which place each card comes from."""
    hand, dealer, placed = Hand.start(view.state.setup), Dealer(DECK), dict[int, Card]()
    for event in events:
        if isinstance(event, DealHole | DealBoard):
            marked = dealer.next_event(hand)
            assert isinstance(marked, DealHole | DealBoard)
            placed |= zip(marked.cards, event.cards, strict=False)
            event = marked
        elif isinstance(event, Act) and event.action.cards:
            event = Act(event.seat, Action.discard(hand.holes[event.seat][: len(event.action.cards)]))
        hand = hand.apply(event)
    rest = [card for card in DECK if card not in placed.values()]
    random.shuffle(rest)
    return tuple(placed[place] if place in placed else rest.pop() for place in DECK)
