import django.db.models.deletion
from django.db import migrations, models

import club.seasons.models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0006_events_by_key"),
        ("members", "0006_link_by_default"),
        ("seasons", "0004_final_events_by_key"),
    ]

    operations = [
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("group", models.PositiveSmallIntegerField(default=1)),
                ("number", models.PositiveSmallIntegerField()),
                ("by_month", models.BooleanField(default=False)),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("rarely", "Meet as rarely as possible"),
                            ("random", "At random"),
                            ("standings", "By standings"),
                        ],
                        default="rarely",
                        max_length=10,
                    ),
                ),
                ("teams_apart", models.BooleanField(default=True)),
                ("seed", models.PositiveIntegerField(default=club.seasons.models.new_seed)),
                ("present", models.JSONField(default=list)),
                ("resting", models.JSONField(default=list)),
                (
                    "change",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.change",
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rounds",
                        to="seasons.competition",
                    ),
                ),
                (
                    "rule_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ledger.ruleset",
                    ),
                ),
            ],
            options={
                "ordering": ["group", "number"],
            },
        ),
        migrations.CreateModel(
            name="TableAssignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("players", models.JSONField()),
                ("is_dropped", models.BooleanField(default=False)),
                (
                    "game",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ledger.game",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="seasons.round",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("day", "group", "number"), name="round_number_once"
            ),
        ),
    ]
