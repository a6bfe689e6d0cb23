"""A hand's life at a live table: the deal, the turns, and the payout. These change the copy that they are given."""

from msgspec.structs import replace

from sidepot.play.live import blinds, clock
from sidepot.play.live.deal import DealtHand, DealtIn
from sidepot.play.live.table import STRIKES, LiveTable, Member
from sidepot.play.stored import StoredDeck
from sidepot.rules import Act, Action, View

_DEALING_BEATS = 2
_SHOWDOWN_BEATS = 2  # for everyone to take in who won, and with what


def deal_hand(table: LiveTable, deck_after: StoredDeck) -> None:
    lineup, seated, terms = blinds.next_lineup(table), table.seated, table.terms
    straddler = blinds.straddler(table, lineup)
    places: list[DealtIn | None] = [None] * terms.chairs
    for chair, member in seated.items():
        member.owes_blind |= chair in lineup.missed
        if chair in lineup.dealt:
            posts, straddles = chair in lineup.posting, chair == straddler
            places[chair] = DealtIn(member.id, member.name, member.stack, not member.bot, posts, straddles)
            member.owes_blind = False
            member.posts = bool(member.bot)
    if straddler is not None:
        table.say(f"{seated[straddler].name} straddles.")

    deal = DealtHand(table.hands + 1, terms.game, terms.stakes, lineup.positions, tuple(places), table.next_deck)
    put_on_table(table, deal, deck_after)


def put_on_table(table: LiveTable, deal: DealtHand, deck_after: StoredDeck) -> None:
    table.deal, table.hands, table.positions, table.next_deck = deal, deal.number, deal.positions, deck_after
    for place in deal.seats:
        member = table.members[place.member]
        member.time_bank = min(member.time_bank + clock.BANK_REFILL, table.terms.time_bank)
    _drop_plans(table)
    _dealer_catches_up(table, deal, len(deal.seats) - _DEALING_BEATS)


def view_to_act(table: LiveTable) -> View:
    assert table.deal
    return table.deal.hand.view_to_act()


def play(table: LiveTable, action: Action) -> None:
    """For the player whose turn it is."""
    deal, actor, view = table.deal, table.actor, view_to_act(table)
    assert deal
    assert actor
    view.require_legal(action := action.with_cards(view.hole))
    actor.plan, actor.plans_from = None, table.version
    table.deal = deal.after(Act(view.seat, action))
    if table.deal.hand.state.step != view.state.step:
        _drop_plans(table)
    _dealer_catches_up(table, table.deal, len(view.state.events) + 1)


def play_foregone_turns(table: LiveTable) -> None:
    """Of those who have left, are away, or chose ahead."""
    while (actor := table.actor) and not table.paused and (action := _foregone(table, actor)):
        play(table, action)


def least_action(view: View) -> Action:
    """Check if that is free, else fold."""
    if view.kind == "bet":
        return Action.fold() if view.to_call else Action.call()
    return Action.discard() if view.kind == "discard" else Action.face("straight")


def top_up(table: LiveTable, member: Member, total: int) -> None:
    """For a member who is in no hand."""
    member.top_up_to = 0
    if (chips := total - member.stack) > 0:
        table.say(f"{member.name} {'adds' if member.stack else 'buys in again for'} {chips:,}.")
        member.brought += chips
        member.stack = total


def _foregone(table: LiveTable, actor: Member) -> Action | None:
    assert table.deal
    view = view_to_act(table)
    plays_it_out = actor.bot and not actor.sitting_out
    if actor.chair != table.deal.chair_of(actor.id) and not plays_it_out:
        return Action.fold() if view.kind == "bet" else least_action(view)
    if actor.time_outs >= STRIKES or (table.bulletin and actor.sitting_out):
        return least_action(view)
    if actor.plan is None or view.kind != "bet":
        return None
    plan, actor.plan = actor.plan, None
    if plan.action == "check_fold":
        return least_action(view)
    return Action.call() if plan.action == "call_any" or plan.chips == view.to_call else None


def _drop_plans(table: LiveTable) -> None:
    for member in table.members:
        member.plan, member.plans_from = None, table.version


def _dealer_catches_up(table: LiveTable, deal: DealtHand, told: int) -> None:
    """Each event after the first `told` takes the dealer a beat, as does each pot."""
    if deal.over and _all_agree_to_run_twice(table, deal):
        table.deal = deal = replace(deal, runs=2)
        table.say("They run it twice.")
    state = deal.hand.state
    showdown = state.over and len(state.live) > 1
    clock.begin_turn(table, len(state.events) - told + len(state.awards) + _SHOWDOWN_BEATS * showdown)
    if state.over:
        _pay(table, deal)


def _all_agree_to_run_twice(table: LiveTable, deal: DealtHand) -> bool:
    """Bots go along with the people."""
    state = deal.hand.state
    people = [table.members[deal.seats[seat].member] for seat in state.live if deal.seats[seat].person]
    all_in_with_cards_to_come = len(state.live) > 1 and state.shared < len(state.board)
    return all_in_with_cards_to_come and bool(people) and all(person.runs_twice for person in people)


def _pay(table: LiveTable, deal: DealtHand) -> None:
    for place, stack in zip(deal.seats, deal.hand.state.stacks, strict=True):
        member = table.members[place.member]
        member.stack = stack
        member.hands += 1
        member.latest_hand = deal.number
        if table.bulletin:
            continue
        if member.chair is None or table.ending:
            member.top_up_to = 0
        elif not stack and _rebuys_unasked(table, member):
            top_up(table, member, table.terms.stack)
        else:
            top_up(table, member, member.top_up_to)
        if member.bot and not member.stack and member.chair is not None:
            member.chair = None
            table.say(f"{member.name} is out of chips, and leaves.")


def _rebuys_unasked(table: LiveTable, member: Member) -> bool:
    return table.terms.rebuys == "everyone" or (table.terms.rebuys == "bots" and bool(member.bot))
