"""Questions with one right answer, which needs no search."""

from random import Random

from sidepot.bots import Bot
from sidepot.bots.turn import odds_of
from sidepot.cards.card import DECK, Cards, high_to_low, with_symbol
from sidepot.cards.value import CATEGORIES, FULL_HOUSE, evaluate, score
from sidepot.coach.drills.custom_spot import set_up
from sidepot.coach.drills.dealing import turns
from sidepot.coach.drills.puzzle import Puzzle
from sidepot.coach.drills.spot import DrillSpot
from sidepot.rules import GAMES, Act, Action, Hand, View

_READABLE = ("weak", "tight", "aggressive")
_BETS = (0.15, 0.2, 0.25, 1 / 3, 0.5, 2 / 3, 0.75, 1, 1.5, 2)  # shares of the pot


def _named(cards: Cards) -> str:
    return " ".join(map(with_symbol, cards))


def name_the_hand(random: Random) -> Puzzle:
    category = random.randint(1, FULL_HOUSE)
    while score(cards := random.sample(DECK, 7)) >> 26 != category:
        pass
    spot = set_up(GAMES["nlhe"], [None], "BTN", cards[:2], cards[2:], "call" + ", check" * 6)
    lowest = max(category - random.randrange(4), 0)
    answers = tuple(name.capitalize() for name in CATEGORIES[lowest : lowest + 4])
    made = evaluate(cards)
    why = f"{made}. Your best five cards are {_named(made.best)}."
    return Puzzle(spot, "What is the best hand that you can make?", answers, category - lowest, why)


def pot_odds(random: Random) -> Puzzle:
    return random.choice([_price, _draw_at_a_price])(random)


def _facing_a_bet(cards: list[int], random: Random) -> DrillSpot:
    """On the turn."""
    raised = random.choice([200, 300, 400, 600])
    bet = max(round(2 * raised * random.choice(_BETS) / 50) * 50, 100)
    return set_up(GAMES["nlhe"], [None], "BTN", cards[:2], cards[2:], f"raise {raised}, call, check, check, bet {bet}")


def _sum_of(view: View) -> str:
    call, pot = view.to_call, view.pot
    return (
        f"Calling {call:,} makes the pot {pot + call:,}, so you need to win {call:,} ÷ {pot + call:,} = "
        f"{view.pot_odds:.0%} of the time."
    )


def _price(random: Random) -> Puzzle:
    view = (spot := _facing_a_bet(random.sample(DECK, 6), random)).view()
    shares = [right := round(100 * view.pot_odds)]
    # The usual slip first: leaving one's own call out of the pot.
    for wrong in (round(100 * view.to_call / view.pot), *random.sample(range(5, 60), 55)):
        if len(shares) < 4 and all(abs(wrong - share) >= 5 for share in shares):
            shares.append(wrong)
    shares.sort()
    answers = tuple(f"{share}%" for share in shares)
    return Puzzle(spot, "How often must you win for a call to break even?", answers, shares.index(right), _sum_of(view))


def _draw_at_a_price(random: Random) -> Puzzle:
    from sidepot.cards.equity.outs import outs  # brings in Numba, which the room's start need not wait for

    call = random.random() < 0.5
    while True:
        cards: list[int] = list(random.sample(DECK, 6))
        if score(cards) >> 26 or not (draw := outs(cards[:2], cards[2:])).cards:
            continue
        view = (spot := _facing_a_bet(cards, random)).view()
        if (draw.next_card - view.pot_odds) * (1 if call else -1) > 0.02:
            break
    question = (
        "Say that you win only if the river makes you a straight or a flush, and nobody bets again. Is a call worth it?"
    )
    why = (
        f"{len(draw.cards)} of the 46 cards that you can’t see make your hand, which is {draw.next_card:.0%}: "
        f"{_named(high_to_low(draw.cards))}. {_sum_of(view)}"
    )
    return Puzzle(spot, question, ("Fold", "Call"), int(call), why)


def read_the_opponent(random: Random) -> Puzzle:
    """The answer is the hand that was dealt. The bot would have played each of the others differently."""
    name = random.choice(_READABLE)
    for hand, seat, bots in turns([name], random):
        bot, view = bots[1 - seat], hand.view(seat)
        assert bot is not None
        if view.street < 2:
            continue
        unseen = [card for card in DECK if card not in view.hole + view.board]
        # One for each way of giving itself away, or they would all be hands that fold at once.
        decoys: dict[str, Cards] = {}
        for _ in range(120):
            hole = high_to_low(random.sample(unseen, 2))
            if tell := _would_have(bot, hand, 1 - seat, hole):
                decoys.setdefault(tell, hole)
        if len(decoys) >= 3:
            break
    tells = random.sample(sorted(decoys), 3)
    held = high_to_low(hand.holes[1 - seat])
    holes = random.sample([held, *(decoys[tell] for tell in tells)], 4)
    reasons = " ".join(f"With {_named(decoys[tell])} it would have {tell}." for tell in tells)
    question = f"Only one of these hands fits the way that {view.players[1 - seat]} has played. Which?"
    why = f"Only {_named(held)} fits. {reasons}"
    return Puzzle(DrillSpot.of(view, bots), question, tuple(map(_named, holes)), holes.index(held), why)


def _would_have(bot: Bot, played: Hand, seat: int, hole: Cards) -> str:
    """Such as "folded before the flop": the first thing that the bot would surely not have done alike."""
    state = Hand.start(played.state.setup).state
    for event in played.state.events:
        if isinstance(event, Act) and event.seat == seat:
            odds = odds_of(bot, view := View(state, seat, hole))
            kinds = {action.kind for action in odds}
            if event.action.kind not in kinds:
                when = f"on the {state.game.streets[state.street]}" if state.street else "before the flop"
                return f"{' or '.join(sorted({_past(action, view) for action in odds}))} {when}"
        state = state.apply(event)
    return ""


def _past(action: Action, view: View) -> str:
    if action.kind == "raise":
        return "raised" if view.state.round.price else "bet"
    return "folded" if action.kind == "fold" else "only called" if view.to_call else "checked"
