import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0012_tournaments"),
        ("seasons", "0010_tournaments"),
    ]

    operations = [
        migrations.AddField(
            model_name="tableassignment",
            name="began_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="tableassignment",
            name="ended_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="tableassignment",
            name="rule_set",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="ledger.ruleset",
            ),
        ),
        migrations.AlterField(
            model_name="tableassignment",
            name="round",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tables",
                to="seasons.round",
            ),
        ),
        migrations.AddIndex(
            model_name="tableassignment",
            index=models.Index(fields=["round", "ended_at"], name="floor_game_by_end"),
        ),
        migrations.AddConstraint(
            model_name="tableassignment",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None), ("round", None)),
                fields=("number",),
                name="one_game_at_a_table",
            ),
        ),
    ]
