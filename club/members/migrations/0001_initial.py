import uuid

import django.db.models.deletion
import django.db.models.functions.text
import django.db.models.lookups
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                ("username", models.CharField(max_length=40, unique=True, verbose_name="Name")),
                ("key", models.TextField(unique=True)),
                (
                    "role",
                    models.CharField(
                        choices=[("owner", "Owner"), ("staff", "Staff")],
                        default="staff",
                        max_length=10,
                    ),
                ),
                ("is_active", models.BooleanField(default=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("code", models.CharField(db_index=True, max_length=40)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("data", models.JSONField(default=dict)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=60)),
                ("time_zone", models.CharField(default="Asia/Tokyo", max_length=64)),
                ("day_ends_at", models.PositiveSmallIntegerField(default=6)),
                ("four_player", models.BooleanField(default=True)),
                ("three_player", models.BooleanField(default=False)),
                ("language", models.CharField(default="ja", max_length=2)),
                ("rank_by", models.CharField(default="total", max_length=30)),
                ("min_games", models.PositiveSmallIntegerField(default=0)),
                ("open_to_room", models.BooleanField(default=False)),
                ("epoch", models.UUIDField(default=uuid.uuid4)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_club"),
                    models.CheckConstraint(
                        condition=models.Q(("day_ends_at__lte", 12)), name="day_end"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("tag", models.CharField(blank=True, max_length=20)),
                ("reading", models.CharField(blank=True, max_length=40)),
                ("nickname", models.CharField(blank=True, max_length=40)),
                ("is_guest", models.BooleanField(default=False)),
                ("is_retired", models.BooleanField(default=False)),
                ("pays_no_fee", models.BooleanField(default=False)),
                ("key", models.TextField(unique=True)),
                ("name_key", models.TextField(db_index=True)),
                ("search", models.TextField()),
                (
                    "merged_into",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="merged",
                        to="members.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("spelling", models.TextField()),
                ("key", models.TextField(unique=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="aliases",
                        to="members.member",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.CheckConstraint(
                condition=django.db.models.lookups.Range(
                    django.db.models.functions.text.Length("name"), (1, 40)
                ),
                name="name_length",
            ),
        ),
    ]
