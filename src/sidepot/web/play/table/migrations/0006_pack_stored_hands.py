"""It changes rows alone, so that it is one transaction on every database, and can be run again after a crash."""

import json
import zlib
from typing import Any

from django.db import migrations

_BATCH = 100


def _pack(apps: Any, editor: Any) -> None:
    hands = apps.get_model("table", "Hand").objects.using(editor.connection.alias)
    unpacked, last = hands.filter(packed__isnull=True).only("sitting").order_by("id"), 0
    while batch := list(unpacked.filter(id__gt=last)[:_BATCH]):
        for hand in batch:
            hand.packed = zlib.compress(json.dumps(hand.sitting, separators=(",", ":")).encode())
        hands.bulk_update(batch, ["packed"])
        last = batch[-1].id


def _unpack(apps: Any, editor: Any) -> None:
    for hand in apps.get_model("table", "Hand").objects.using(editor.connection.alias).iterator(_BATCH):
        hand.sitting = json.loads(zlib.decompress(hand.packed))
        hand.save(update_fields=["sitting"])


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0005_moved_tasks"),
    ]

    operations = [migrations.RunPython(_pack, _unpack)]
