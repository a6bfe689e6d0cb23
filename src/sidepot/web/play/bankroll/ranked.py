"""A ranked game, from buy-in to cash-out. Locks are taken in the order of `hand_ended.WriteOrder`."""

from functools import partial
from uuid import UUID

from sidepot.errors import IllegalError
from sidepot.web.people.accounts.models import User
from sidepot.web.play.bankroll import tallies
from sidepot.web.play.bankroll.ledger import bankroll_of, locked, move
from sidepot.web.play.bankroll.lineups import LINEUPS, RankedLineup
from sidepot.web.play.bankroll.models import Account, Bankroll, Reason
from sidepot.web.play.table import games
from sidepot.web.play.table.hand_ended import HandEnded, Writing
from sidepot.web.play.table.models import SeatedGame, StoredTable


class ForfeitError(IllegalError):
    """Cashing out would give up chips that the player has not agreed to lose."""


def buy_in(user: User, lineup: RankedLineup) -> SeatedGame:
    _require_seat(bankroll_of(user), lineup)
    hands = tallies.hands_dealt(user.pk, lineup)
    sitting = lineup.deal(hands, games.reputation(user, ranked=True))  # the bots think before the lock is taken
    with locked(user=user) as bankroll:
        _require_seat(bankroll, lineup)
        if tallies.hands_dealt(user.pk, lineup) != hands:
            raise IllegalError("you have just played at this table in another window: please try again")
        place = games.sit_down(user, sitting, chair=0, ranked=True)
        bankroll.table_id, bankroll.lineup, bankroll.hand = place.table_id, lineup.key, 0
        move(bankroll, Reason.BUY_IN, Account.CHIPS, Account.AT_TABLE, lineup.buy_in, lineup.name)
        _count(bankroll, place)
    return place


def cash_out(user: User, table_id: UUID, agreed_at: int | None = None) -> int:
    """Returns the chips taken from the table. Giving up a pot needs the version at which the player agreed to it."""
    place = games.look(user, table_id)
    if not place.ranked:
        raise IllegalError("a practice game has nothing to cash out")
    if place.closed:
        raise IllegalError("that game is already over, and its chips are settled")
    if not place.sitting.hand_over and _result(place) and agreed_at != place.version:
        raise ForfeitError("you have chips in the pot")
    return _stack(games.leave(user, table_id, place.version))


def on_hand_ended(ended: HandEnded) -> Writing | None:
    at_stake = ended.place.ranked and not ended.place.tournament
    new_table = ended.place.version == 1  # its hand was over as it was dealt, and `buy_in` counts that
    return partial(on_move, ended.place) if at_stake and not new_table else None


def on_move(place: SeatedGame, **_: object) -> None:
    with locked(table_id=place.table_id) as bankroll:
        _count(bankroll, place)


def on_table_deleted(instance: StoredTable, **_: object) -> None:
    """A host who removes a table cashes its player out."""
    if instance.ranked and Bankroll.objects.filter(table=instance).exists():
        with locked(table=instance) as bankroll:
            move(bankroll, Reason.HAND, Account.AT_TABLE, Account.BOTS, bankroll.in_pot, "Unfinished hand")
            _stand_up(bankroll)


def _require_seat(bankroll: Bankroll, lineup: RankedLineup) -> None:
    if bankroll.table_id:
        raise IllegalError("you already have a ranked game: go back to it, or cash out first")
    if bankroll.chips < lineup.buy_in:
        raise IllegalError(f"the buy-in is {lineup.buy_in:,} chips, and you have {bankroll.chips:,}")


def _count(bankroll: Bankroll, place: SeatedGame) -> None:
    """A hand counts from its deal, as the loss of what is in the pot, until its result takes that place."""
    lineup, number, result = LINEUPS[bankroll.lineup], place.sitting.table.number, _result(place)
    new = number != bankroll.hand
    if new:
        bankroll.hand, bankroll.hand_week = number, tallies.this_week()
    if new or not bankroll.hand_over:  # leaving between hands brings a settled one here again
        tallies.count(bankroll.pk, lineup, bankroll.hand_week, result, None if new else -bankroll.in_pot)
        bankroll.in_pot = 0 if place.sitting.hand_over else -result
        bankroll.hand_over = place.sitting.hand_over
        if place.sitting.hand_over:
            note = f"{lineup.name}, hand {number}"
            move(bankroll, Reason.HAND, Account.BOTS, Account.AT_TABLE, result, note)
            move(bankroll, Reason.POINTS, Account.HOUSE_POINTS, Account.POINTS, lineup.level, note)
    if place.closed:
        _stand_up(bankroll)


def _stand_up(bankroll: Bankroll) -> None:
    move(bankroll, Reason.CASH_OUT, Account.AT_TABLE, Account.CHIPS, bankroll.at_table, LINEUPS[bankroll.lineup].name)
    bankroll.table, bankroll.in_pot = None, 0


def _stack(place: SeatedGame) -> int:
    return place.sitting.hand.state.stacks[place.sitting.table.chairs.index(place.chair)]


def _result(place: SeatedGame) -> int:
    """Of this hand so far."""
    return _stack(place) - place.sitting.table.stacks[place.chair]
