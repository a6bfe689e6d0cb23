"""A live table as one member may see it. Cards come from their own seat's view or, with no seat, from the `State`."""

from msgspec import Struct

from sidepot.play.frames import Frame, FrameBuilder, SeatPicture
from sidepot.play.live.deal import DealtHand
from sidepot.play.live.table import LiveTable, Member
from sidepot.play.proof import Proof, commitment, opened
from sidepot.play.scene import NO_CHAIR, Chair, Scene, chair_positions, choices, prompt
from sidepot.rules import State, View


class Outlook(Struct, frozen=True):
    """What one member knows of the hand on the table."""

    table: LiveTable
    member: Member

    @property
    def view(self) -> View | None:
        deal = self.table.deal
        seat = deal.seat_of(self.member.id) if deal else None
        return deal.hand.view(seat) if deal and seat is not None else None

    @property
    def chair(self) -> int:
        """Where they are drawn."""
        shown = occupants(self.table)
        return next((chair for chair, member in enumerate(shown) if member is self.member), NO_CHAIR)

    def scene(self, builder: FrameBuilder | None = None) -> Scene:
        table, deal, game, view = self.table, self.table.deal, self.table.game, self.view
        stakes = deal.stakes if deal else table.terms.stakes
        small_blind, _, ante = stakes.forced_bets(game)
        positions = chair_positions(deal.table) if deal else {}
        chairs = [
            Chair(member.name, member.bot, positions.get(chair, "") if deal and deal.places[chair] else "")
            if member
            else Chair("", None, "")
            for chair, member in enumerate(occupants(table))
        ]
        if deal:
            frames = (builder or FrameBuilder()).tell(self._seen(deal), deal.table.chairs, table.terms.chairs)
        else:
            frames = (_bare_table(table.terms.chairs),)
        return Scene(
            game=game.key,
            game_name=game.name,
            hand_number=table.hands,
            small_blind=small_blind,
            big_blind=stakes.big_blind,
            ante=ante,
            blinds=game.blinds,
            hole_cards=game.hole_cards,
            board_cards=game.board_cards,
            faces=stakes.rules(game).faces,
            chair=self.chair,
            button=table.positions.button if table.positions else 0,
            deal_order=deal.table.chairs if deal else (),
            chairs=tuple(chairs),
            frames=frames,
            legal=choices(view) if view and not table.paused else None,
            hand_over=not table.playing,
            game_over=table.ended,
            prompt=self._prompt(view),
        )

    def proof(self) -> Proof | None:
        if (deal := self.table.deal) is None:
            return None
        if not deal.over:
            return Proof(commitment(deal.deck))
        return opened(deal.deck, self._seen(deal).events, self.table.next_deck.sealed())

    def _seen(self, deal: DealtHand) -> View | State:
        return self.view or deal.hand.state

    def _prompt(self, view: View | None) -> str:
        table = self.table
        if table.bulletin and (table.bulletin.closed or not table.deal):
            return table.bulletin.waiting or "Dealing…"
        if table.ended:
            return "The game is over."
        if table.paused:
            return "The game is paused."
        if view:
            return prompt(view)
        if table.actor:
            return f"Waiting for {table.actor.name}."
        if table.deal:
            return "The hand is over."
        if not table.has_players:
            return "Waiting for more players."
        if table.started:
            return "Dealing…"
        hosting = table.host == self.member.id
        return "Start when everyone is here." if hosting else f"Waiting for {table.members[table.host].name} to start."


def occupants(table: LiveTable) -> list[Member | None]:
    """By chair. A player stays in the picture for as long as their cards are on the table."""
    shown: list[Member | None] = [None] * table.terms.chairs
    dealt = {place.member: chair for chair, place in enumerate(table.deal.places if table.deal else ()) if place}
    for chair, member in table.seated.items():
        if member.id not in dealt:
            shown[chair] = member
    for number, chair in dealt.items():
        shown[chair] = table.members[number]
    return shown


def _bare_table(chairs: int) -> Frame:
    return Frame("gather", None, "", None, "", (SeatPicture(out=True),) * chairs, (), (), 0, None, (), "", 0)
