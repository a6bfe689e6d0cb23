"""A ranked sit-and-go's chips. Call these inside the transaction that stores the tournament."""

from sidepot.errors import IllegalError
from sidepot.play.live.scene import Outlook
from sidepot.rules import View
from sidepot.web.people.accounts.models import User
from sidepot.web.play.bankroll import tallies
from sidepot.web.play.bankroll.ledger import locked, move
from sidepot.web.play.bankroll.models import Account, Reason
from sidepot.web.play.friends import visits
from sidepot.web.play.friends.models import tournament_table_id
from sidepot.web.play.tournaments.lineups import ALL_SIT_AND_GOS, SIT_AND_GOS
from sidepot.web.play.tournaments.models import Entrance, StoredTournament

TO_RANK = 20  # tournaments, before a return is ranked


def buy_in(user: User, row: StoredTournament) -> None:
    """It counts as lost, until its result takes that place."""
    offer = SIT_AND_GOS[row.lineup]
    with locked(user=user) as bankroll:
        if bankroll.entered:
            raise IllegalError("you are already in a ranked sit-and-go: finish it first")
        if bankroll.chips < (cost := offer.structure.buy_in):
            raise IllegalError(f"the buy-in is {cost:,} chips, and you have {bankroll.chips:,}")
        move(bankroll, Reason.BUY_IN, Account.CHIPS, Account.ENTERED, cost, offer.name)
        tallies.count_on(_boards(row, cost), user.pk, tallies.week_of(row.created), -cost)


def pay(user_id: int, row: StoredTournament, prize: int, finish: str) -> None:
    with locked(pk=user_id) as bankroll:
        cost, note = bankroll.entered, f"{row.title}, {finish}"
        move(bankroll, Reason.HAND, Account.ENTERED, Account.BOTS, cost, note)
        move(bankroll, Reason.PRIZE, Account.BOTS, Account.CHIPS, prize, note)
        tallies.count_on(_boards(row, cost), user_id, tallies.week_of(row.created), prize - cost, instead_of=-cost)


def in_play(user: User) -> list[View]:
    """Their view of any ranked hand that they are in. A sit-and-go has one table."""
    if user.is_guest:
        return []
    entered = Entrance.objects.filter(user=user.pk, prize=None).exclude(tournament__lineup="")
    tables = [tournament_table_id(one, 1) for one in entered.values_list("tournament", flat=True)]
    seen = [Outlook(visit.table, visit.member).view for visit in visits.at_tables(user, tables)]
    return [view for view in seen if view and not view.state.over]


def _boards(row: StoredTournament, cost: int) -> tallies.RankedBoards:
    return tallies.RankedBoards((row.lineup, ALL_SIT_AND_GOS), cost, TO_RANK)
