"""Playing on from a spot. Every card that the player had not seen there is dealt afresh."""

from random import Random

from sidepot.bots import BOTS, Bot, find_bot
from sidepot.cards.card import DECK, Card, Cards
from sidepot.cards.deck import shuffled
from sidepot.coach.drills.spot import DrillSpot
from sidepot.coach.opponent_ranges import read_ranges
from sidepot.coach.opponents import meet
from sidepot.errors import IllegalError, SidepotError
from sidepot.play import Player, Sitting
from sidepot.play.sealed_deck import SealedDeck
from sidepot.rules import Act, Action, DealBoard, Dealer, DealHole, Event, Hand, Stakes, Table, View

_STAND_IN = "pro"  # takes a stranger's seat
_TRIES = 300


def play_from(spot: DrillSpot, random: Random) -> tuple[Sitting, int]:
    """A game that rests at this decision, and the player's chair. The opponents' cards fit their play."""
    view = spot.view()
    if view.prizes:
        raise IllegalError("a hand that is played for a tournament's prizes can't be played on at a table without them")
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


def _player(spot: DrillSpot, view: View, seat: int) -> Player:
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
    if seats == 2:
        small, big = 1, 0
    elif setup.blinds[0] and not setup.blinds[1]:
        small, big = seats, 0
    else:
        small, big = 0, 1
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
    held = _from_ranges(view, opponents, random)
    used = {card for event in events for card in getattr(event, "cards", ())}.union(*held.values())
    free = [card for card in shuffled(random) if card not in used]

    def any_cards(count: int) -> Cards:
        if len(free) < count:
            raise IllegalError("the deck ran out in this hand, so it can't be dealt again")
        return tuple(free.pop() for _ in range(count))

    for seat in set(range(len(view.players))) - {view.seat}:
        hole = held.get(seat) or any_cards(view.state.game.hole_cards)
        hole = tuple(random.sample(hole, len(hole)))
        thrown = any_cards(view.drawn[seat])
        deals = iter((thrown + hole[len(thrown) :], hole[: len(thrown)]))
        for at, event in enumerate(events):
            if isinstance(event, DealHole) and event.seat == seat:
                events[at] = DealHole(seat, next(deals))
            elif isinstance(event, Act) and event.seat == seat and event.action.cards:
                events[at] = Act(seat, Action.discard(thrown))
    return events


def _from_ranges(view: View, opponents: list[Bot | None], random: Random) -> dict[int, Cards]:
    """A holding for each opponent still in. Deals that share a card are thrown back whole, which favours no seat."""
    ranges = read_ranges(view, meet(view, opponents)).ranges
    picks = {
        seat: random.choices(hands.rows.cards.tolist(), hands.weights.tolist(), k=_TRIES)
        for seat, hands in ranges.items()
    }
    deals = list(zip(*picks.values(), strict=True))
    deal = next((deal for deal in deals if len(set().union(*deal)) == sum(map(len, deal))), None)
    held, gone = dict[int, Cards](), set[int]()
    # At a crowded table none may fit. Then each seat takes its first holding that does.
    for nth, seat in enumerate(picks):
        if hole := deal[nth] if deal else next((hole for hole in picks[seat] if gone.isdisjoint(hole)), None):
            held[seat] = tuple(DECK[card] for card in hole)
            gone.update(hole)
    return held


def _deck(view: View, events: list[Event], random: Random) -> Cards:
    """One that deals these events. A dealer with a deck in plain order shows which place each card comes from."""
    hand = Hand.start(view.state.setup)
    dealer = Dealer(DECK)
    placed = dict[int, Card]()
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
