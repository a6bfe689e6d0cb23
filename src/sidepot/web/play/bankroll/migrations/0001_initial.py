import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("table", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Bankroll",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="bankroll",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("chips", models.PositiveBigIntegerField(default=0)),
                ("at_table", models.PositiveBigIntegerField(default=0)),
                ("points", models.PositiveBigIntegerField(default=0)),
                ("refilled", models.DateTimeField(blank=True, null=True)),
                ("lineup", models.CharField(blank=True, max_length=20)),
                ("hand", models.PositiveIntegerField(default=0)),
                ("hand_week", models.CharField(blank=True, max_length=8)),
                ("hand_over", models.BooleanField(default=True)),
                ("in_pot", models.PositiveBigIntegerField(default=0)),
                (
                    "table",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="table.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Movement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("time", models.DateTimeField(auto_now_add=True)),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("welcome", "Starting bankroll"),
                            ("buy_in", "Buy-in"),
                            ("hand", "Result"),
                            ("points", "Points earned"),
                            ("cash_out", "Cash-out"),
                            ("refill", "Refill"),
                            ("purchase", "Shop"),
                            ("closing", "Account deleted"),
                        ],
                        max_length=12,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=60)),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("chips", "Bankroll"),
                            ("at_table", "Table"),
                            ("points", "Points"),
                            ("house", "House"),
                            ("bots", "Opponents"),
                            ("house_points", "House"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "target",
                    models.CharField(
                        choices=[
                            ("chips", "Bankroll"),
                            ("at_table", "Table"),
                            ("points", "Points"),
                            ("house", "House"),
                            ("bots", "Opponents"),
                            ("house_points", "House"),
                        ],
                        max_length=12,
                    ),
                ),
                ("amount", models.PositiveBigIntegerField()),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="movements",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("lineup", models.CharField(max_length=20)),
                ("period", models.CharField(max_length=8)),
                ("hands", models.PositiveIntegerField(default=0)),
                ("net", models.BigIntegerField(default=0)),
                ("total", models.BigIntegerField(default=0)),
                ("squares", models.BigIntegerField(default=0)),
                ("floor", models.FloatField(blank=True, null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tallies", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
                "indexes": [
                    models.Index(fields=["lineup", "period", "net"], name="tally_by_net"),
                    models.Index(fields=["lineup", "period", "floor"], name="tally_by_floor"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("user", "lineup", "period"), name="one_tally_per_board")
                ],
            },
        ),
    ]
