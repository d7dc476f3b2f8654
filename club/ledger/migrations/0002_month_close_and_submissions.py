import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0001_initial"),
        ("members", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="MonthClose",
            fields=[
                ("month", models.PositiveIntegerField(primary_key=True, serialize=False)),
                ("is_closed", models.BooleanField()),
                ("rank_by", models.CharField(max_length=30)),
                ("min_games", models.PositiveSmallIntegerField()),
                ("guests", models.JSONField()),
                (
                    "first_change",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.change",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=200, unique=True)),
                ("day", models.DateField()),
                ("time", models.PositiveIntegerField(null=True)),
                ("table", models.PositiveSmallIntegerField(null=True)),
                ("players", models.JSONField()),
                ("entered", models.JSONField()),
                ("filled", models.PositiveSmallIntegerField(null=True)),
                (
                    "decision",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.change",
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
        ),
    ]
