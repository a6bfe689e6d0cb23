from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce


def count_hands_not_seats(apps: Any, _: object) -> None:
    """A record counts a bot once in a hand, however many seats it has."""
    same = {name: OuterRef(name) for name in ("user", "game", "source")}
    records = apps.get_model("notepad", "Record").objects.filter(rival=OuterRef("key"), **same)
    together = records.values("rival").annotate(total=Sum("hands")).values("total")
    bots = apps.get_model("notepad", "Tally").objects.filter(topic="rival", key__startswith="b")
    bots.update(hands=Coalesce(Subquery(together), "hands", output_field=bots.model._meta.get_field("hands")))


class Migration(migrations.Migration):
    dependencies = [("notepad", "0003_packing")]

    operations = [migrations.RunPython(count_hands_not_seats, migrations.RunPython.noop)]
