import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("ledger", "0012_tournaments"),
        ("members", "0016_walk_ins"),
    ]

    operations = [
        migrations.CreateModel(
            name="FloorTable",
            fields=[
                ("number", models.PositiveSmallIntegerField(primary_key=True, serialize=False)),
                ("edition", models.PositiveIntegerField(default=0)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "rule_set",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ledger.ruleset",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="members.member",
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("since", models.DateTimeField(default=django.utils.timezone.now)),
                ("leaving_since", models.DateTimeField(null=True)),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="floor.floortable",
                    ),
                ),
                (
                    "wants",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ledger.ruleset",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table", "seat"), name="one_to_a_seat"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("seat", None), ("table", None)),
                            models.Q(("seat__isnull", False), ("table__isnull", False)),
                            _connector="OR",
                        ),
                        name="seat_at_a_table",
                    ),
                ],
            },
        ),
    ]
