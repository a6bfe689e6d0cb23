from django.db import migrations, models

TOPICS = [("position", "Position"), ("rival", "Rival"), ("leak", "Leak"), ("situation", "Situation")]


class Migration(migrations.Migration):
    dependencies = [
        ("notepad", "0006_grades_version"),
    ]

    operations = [
        migrations.AlterField("stattally", "topic", models.CharField(choices=TOPICS, max_length=10)),
    ]
