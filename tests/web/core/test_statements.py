"""The short way to the database agrees with the ORM."""

from uuid import uuid4

from sidepot.web.core.statements import insert, nth_newest, select, update
from sidepot.web.people.accounts.guests import create_guest
from sidepot.web.play.table.models import StoredChair, StoredTable
from sidepot.web.study.notepad.models import StatTally


def test_values_are_read_as_the_orm_reads_them(db):
    table = StoredTable.objects.create(sitting={"name": "Zoë ♠ '%s", "more": [1, 2.5, None]}, ranked=True)
    StoredTable.objects.create(sitting={})

    (row,) = select(StoredTable, "id version sitting ranked game_over", {"id": table.id})

    assert row == StoredTable.objects.values_list("id", "version", "sitting", "ranked", "game_over").get(id=table.id)
    assert row[3] is True
    assert select(StoredTable, "id", {"id": uuid4()}) == select(StoredTable, "id", {"id": set()}) == []


def test_a_row_is_inserted_as_the_orm_would_and_read_across_its_foreign_key(db):
    user, odd = create_guest(), "Zoë ♠ '%s"
    insert(table := StoredTable(sitting={"name": odd}, ranked=True))
    insert(chair := StoredChair(table=table, number=3, user=user))

    stored = StoredTable.objects.get()
    assert [getattr(stored, field.name) for field in StoredTable._meta.fields] == [
        getattr(table, field.name) for field in StoredTable._meta.fields
    ]
    assert StoredChair.objects.get(number=3, table=table, user=user).pk == chair.pk
    names = "number table__sitting table__ranked user__kept_until"
    assert select(StoredChair, names, {"id": chair.pk}) == [(3, {"name": odd}, True, user.kept_until)]


def test_rows_are_counted_back_from_the_newest(db):
    user = create_guest()
    for key, owner in zip("bcad", (user, user, user, create_guest()), strict=True):
        insert(StatTally(user=owner, key=key))

    found = [nth_newest(StatTally, "key", {"user": user.pk}, nth) for nth in (1, 2, 3, 4)]

    assert found == [("a",), ("c",), ("b",), None]


def test_only_the_matching_rows_change_and_text_stays_text(db):
    user, odd = create_guest(), "x' OR '1'='1 %s"
    for key in (odd, "b", "c"):
        StatTally.objects.create(user=user, topic="rival", key=key, hands=2)

    assert (
        update(StatTally, {"user": user.pk, "key": {odd, "b"}}, {"sums": {odd: 1}, "name": odd}, add={"hands": 3}) == 2
    )
    assert update(StatTally, {"key": "c", "hands": 9}, {"name": "no"}) == 0

    rows = {row.key: (row.name, row.hands, row.sums) for row in StatTally.objects.all()}
    assert rows == {odd: (odd, 5, {odd: 1}), "b": (odd, 5, {odd: 1}), "c": ("", 2, {})}
