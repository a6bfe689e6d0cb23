import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("imports", "0003_model_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="UploadClaim",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("fingerprint", models.CharField(max_length=32)),
                ("superseded", models.BooleanField(default=False)),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="claims", to="imports.upload"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("fingerprint", "upload"), name="one_claim_per_hand")],
            },
        ),
    ]
