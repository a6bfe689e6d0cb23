from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bankroll", "0002_model_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="bankroll",
            name="entered",
            field=models.PositiveBigIntegerField(db_default=0, default=0),
        ),
        migrations.AlterField(
            model_name="movement",
            name="reason",
            field=models.CharField(
                choices=[
                    ("welcome", "Starting bankroll"),
                    ("buy_in", "Buy-in"),
                    ("hand", "Result"),
                    ("prize", "Prize"),
                    ("points", "Points earned"),
                    ("cash_out", "Cash-out"),
                    ("refill", "Refill"),
                    ("purchase", "Shop"),
                    ("closing", "Account deleted"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="movement",
            name="source",
            field=models.CharField(
                choices=[
                    ("chips", "Bankroll"),
                    ("at_table", "Table"),
                    ("entered", "Sit-and-go"),
                    ("points", "Points"),
                    ("house", "House"),
                    ("bots", "Opponents"),
                    ("house_points", "House"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="movement",
            name="target",
            field=models.CharField(
                choices=[
                    ("chips", "Bankroll"),
                    ("at_table", "Table"),
                    ("entered", "Sit-and-go"),
                    ("points", "Points"),
                    ("house", "House"),
                    ("bots", "Opponents"),
                    ("house_points", "House"),
                ],
                max_length=12,
            ),
        ),
    ]
