"""Nobody has a choice before the flop in a bomb pot. The log has one ordinary hand, and one such."""

import pytest

from sidepot.history.phh.codec import write_played
from sidepot.history.reading import History
from sidepot.history.sites.pokerstars.writing import write_pokerstars
from sidepot.stats.habits import as_of, habits_in
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.study.notepad.models import Entry, StatTally
from sidepot.web.study.notepad.phh.importing import keep_imported
from sidepot.web.study.notepad.phh.removing import forget
from sidepot.web.study.progress.standing import PlayerProgress
from tests.history.unusual_hands import POKER_NOW


@pytest.mark.django_db
def test_a_bomb_pot_counts_as_a_hand_but_not_as_a_chance_to_enter_or_raise():
    user = create_guest()
    keep_imported(user, History(POKER_NOW))

    total, _ = PlayerProgress(user.pk).lines()
    chances = {figure.name: figure.chances for figure in total.statistics}
    assert (total.hands, chances["VPIP"], chances["PFR"], chances["WTSD"]) == (2, 1, 1, 2)

    forget(Entry.objects.filter(user=user))
    assert not StatTally.objects.exists()


@pytest.mark.parametrize("write", [write_played, write_pokerstars])
def test_an_export_keeps_a_bomb_pot_apart(write):
    again = [hand for played in History(POKER_NOW) for hand in History(write(played))]

    assert [hand.is_bomb_pot for hand in again] == [False, True]


def test_checks_that_were_chosen_after_antes_are_chances():
    _, bomb = History(POKER_NOW)
    (checked,) = History(write_played(bomb).replace("_bomb_pot = true\n", ""))

    assert all("hands" in own for own in habits_in(checked.hand.state, checked.is_bomb_pot))


def test_the_first_version_of_the_counts_knew_no_bomb_pots():
    _, bomb = History(POKER_NOW)

    assert all(as_of(1, own).count("hands") == 1 for own in habits_in(bomb.hand.state, bomb_pot=True))
