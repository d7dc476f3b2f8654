import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0006_events_by_key"),
        ("seasons", "0008_remove_entrant_ids"),
    ]

    operations = [
        migrations.AddField(
            model_name="adjustment",
            name="competition",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="seasons.competition",
            ),
        ),
    ]
