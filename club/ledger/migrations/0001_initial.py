import datetime

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("members", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=200, null=True, unique=True)),
                ("current", models.PositiveIntegerField(default=1)),
            ],
        ),
        migrations.CreateModel(
            name="RuleSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("key", models.TextField(unique=True)),
                ("players", models.PositiveSmallIntegerField()),
                ("is_default", models.BooleanField(default=False)),
                ("is_retired", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["-is_default", "-players", "id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("players__in", (3, 4))), name="three_or_four"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("is_default", True)),
                        fields=("is_default",),
                        name="one_default",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(db_index=True)),
                ("total", models.BigIntegerField()),
                ("marks", models.BigIntegerField(default=0)),
                (
                    "change",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.change",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="adjustments",
                        to="members.member",
                    ),
                ),
                (
                    "voided",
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
        migrations.CreateModel(
            name="RuleVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("toml", models.TextField()),
                ("applies_from", models.DateField(default=datetime.date(1970, 1, 1))),
                (
                    "change",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="members.change",
                    ),
                ),
                (
                    "rule_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="versions",
                        to="ledger.ruleset",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("day", models.DateField(db_index=True)),
                ("time", models.PositiveIntegerField(null=True)),
                ("table", models.PositiveSmallIntegerField(null=True)),
                ("players", models.JSONField()),
                ("entered", models.JSONField()),
                ("filled", models.PositiveSmallIntegerField(null=True)),
                ("note", models.CharField(blank=True, max_length=200)),
                ("void", models.BooleanField(default=False)),
                ("seal", models.CharField(max_length=16)),
                (
                    "change",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to="members.change",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to="ledger.game",
                    ),
                ),
                (
                    "rule_version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to="ledger.ruleversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                ("number", models.PositiveSmallIntegerField(primary_key=True, serialize=False)),
                (
                    "last_game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ledger.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Total",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("games", models.PositiveIntegerField()),
                ("total", models.BigIntegerField()),
                ("marks", models.BigIntegerField()),
                ("place_1", models.PositiveIntegerField()),
                ("place_2", models.PositiveIntegerField()),
                ("place_3", models.PositiveIntegerField()),
                ("place_4", models.PositiveIntegerField()),
                ("lasts", models.PositiveIntegerField()),
                ("half_places", models.PositiveIntegerField()),
                ("busts", models.PositiveIntegerField()),
                ("yakitori", models.PositiveIntegerField()),
                ("yakuman", models.PositiveIntegerField()),
                ("chips", models.BigIntegerField()),
                ("chombo", models.PositiveIntegerField()),
                ("fees", models.PositiveBigIntegerField()),
                ("month", models.PositiveIntegerField()),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)ss",
                        to="members.member",
                    ),
                ),
                (
                    "rule_set",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ledger.ruleset",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("games", models.PositiveIntegerField()),
                ("total", models.BigIntegerField()),
                ("marks", models.BigIntegerField()),
                ("place_1", models.PositiveIntegerField()),
                ("place_2", models.PositiveIntegerField()),
                ("place_3", models.PositiveIntegerField()),
                ("place_4", models.PositiveIntegerField()),
                ("lasts", models.PositiveIntegerField()),
                ("half_places", models.PositiveIntegerField()),
                ("busts", models.PositiveIntegerField()),
                ("yakitori", models.PositiveIntegerField()),
                ("yakuman", models.PositiveIntegerField()),
                ("chips", models.BigIntegerField()),
                ("chombo", models.PositiveIntegerField()),
                ("fees", models.PositiveBigIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("day", models.DateField(db_index=True)),
                ("time", models.PositiveIntegerField(null=True)),
                ("place", models.PositiveSmallIntegerField()),
                ("points", models.IntegerField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to="ledger.game",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)ss",
                        to="members.member",
                    ),
                ),
                (
                    "rule_set",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ledger.ruleset",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["member", "day"], name="result_by_member")],
                "constraints": [
                    models.UniqueConstraint(fields=("game", "seat"), name="seat_once"),
                    models.UniqueConstraint(fields=("game", "member"), name="member_once"),
                    models.CheckConstraint(
                        condition=models.Q(("place__range", (1, 4))), name="place_range"
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="ruleversion",
            constraint=models.UniqueConstraint(fields=("rule_set", "number"), name="version_once"),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="revision_once"),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("day__range", (datetime.date(1970, 1, 1), datetime.date(2099, 12, 31)))
                ),
                name="day_range",
            ),
        ),
        migrations.AddIndex(
            model_name="total",
            index=models.Index(fields=["member", "month"], name="total_by_member"),
        ),
        migrations.AddConstraint(
            model_name="total",
            constraint=models.UniqueConstraint(
                fields=("month", "rule_set", "member"), name="total_once"
            ),
        ),
    ]
