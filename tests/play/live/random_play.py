"""Random commands for a live table, and what must hold whatever they are. The web's property test uses these too."""

import re

from sidepot.cards.card import UNKNOWN
from sidepot.play.live import host, players
from sidepot.rules import FACES, Action

CARD = re.compile(r'"([2-9TJQKA][cdhs])"|(10|[2-9TJQKA])([♣♦♥♠])')
SUITS = dict(zip("♣♦♥♠", "cdhs", strict=True))


def random_action(view, random):
    if view.kind == "face":
        return Action.face(random.choice(FACES))
    if view.kind == "discard":
        return Action.discard(random.sample(view.hole, random.randrange(5)))
    choices = [Action.fold(), Action.call(), view.raise_by_pot(random.random()), view.raise_near(10**9)]
    return random.choices(choices, [5, 6, 1, 1])[0]


def random_command(table, random):
    """Many are against the rules, for whoever sends them."""
    somebody, chair = random.randrange(len(table.members)), random.randrange(table.terms.chairs)
    coin, big_blind = random.random() < 0.5, random.choice([10, 20, 50])
    weighted = {
        players.ActAhead(table.version, random.choice(["check_fold", "call", "call_any", None]), 10 * coin): 8,
        players.Sit(chair if coin else None): 12,
        players.Leave(): 4,
        players.SitOut(): 5,
        players.SitOut(False): 12,
        players.TopUp(None if coin else random.randrange(1200)): 12,
        players.Prefer(post=random.random() < 0.8): 10,
        players.Prefer(straddle=coin): 5,
        players.Prefer(run_twice=random.random() < 0.9): 6,
        players.ShowCards(table.hands): 6,
        players.Say(f"line {random.randrange(9)}"): 2,
        host.Pause(): 1,
        host.Pause(False): 20,
        host.ChangeTerms(big_blind // 2, big_blind, ante=2 * coin): 2,
        host.SeatBot("mirror" if table.game.draws else "chump", chair): 2,
        host.Remove(somebody): 1,
        host.Mute(somebody, coin): 1,
        host.HandOver(somebody): 1,
    }
    return random.choices(list(weighted), list(weighted.values()))[0]


def cards_in(text):
    """Written as codes or with symbols."""
    return {code or rank.replace("10", "T") + SUITS[suit] for code, rank, suit in CARD.findall(text)}


def may_see(table, member):
    """From the whole hand, and not from anybody's view of it."""
    if table.deal is None:
        return set()
    hand, seat = table.deal.hand, table.deal.seat_of(member)
    own = () if seat is None else hand.holes[seat] + hand.discards(seat)
    public = [card for cards in (*hand.state.boards, *hand.state.shown) for card in cards]
    return {str(card) for card in (*own, *public) if card != UNKNOWN}


def require_no_leak(text, table, member):
    assert cards_in(text) <= may_see(table, member)
    for deck in filter(None, [table.next_deck, table.deal and table.deal.stored_deck]):
        assert deck.secret not in text
        assert deck.cards[:20] not in text


def require_chips_conserved(table):
    assert sum(member.stack for member in table.members) == sum(member.brought for member in table.members)
    assert min(member.stack for member in table.members) >= 0
    if deal := table.playing:
        state = deal.hand.state
        assert sum(state.stacks) + state.pot == sum(table.members[place.member].stack for place in deal.seats)


class BlindWatch:
    """Follows the deals, by its own books: nobody plays on after a blind has gone by them, without paying a big one."""

    def __init__(self):
        self.number, self.big_blind, self.paid_up = 0, None, {}  # the chair of each member who is

    def see(self, table):
        self.paid_up = {who: chair for who, chair in self.paid_up.items() if table.members[who].chair == chair}
        if (deal := table.deal) is None or deal.number == self.number or not table.game.blinds:
            return
        setup, size = deal.hand.state.setup, table.terms.chairs
        chairs = {place.member: chair for chair, place in enumerate(deal.places) if place}
        if self.number:
            moved = (deal.positions.big_blind - self.big_blind) % size
            assert moved, "the big blind stood still"
            passed = {(self.big_blind + step) % size for step in range(1, moved)}
            assert not passed & set(chairs.values()), "the big blind jumped over a player"
            passed |= {self.big_blind} - set(chairs.values())  # the small blind's chair
            self.paid_up = {who: chair for who, chair in self.paid_up.items() if chair not in passed}
        # A game that is down to one player starts afresh, and in a first hand everyone with a seat is square.
        if not self.number:
            self.paid_up = {member.id: chair for chair, member in table.seated.items()}
        elif sum(who in self.paid_up for who in chairs) > 1:
            for seat, place in enumerate(deal.seats):
                paid = setup.blinds[seat] + (setup.posts[seat] if setup.posts else 0)
                assert place.member in self.paid_up or paid >= deal.stakes.big_blind, f"{place.name} dodged a blind"
        self.number, self.big_blind = deal.number, deal.positions.big_blind
        self.paid_up |= chairs
