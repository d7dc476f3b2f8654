from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("members", "0013_has_tournaments")]

    operations = [
        migrations.CreateModel(
            "Group",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=20)),
            ],
            options={"ordering": ["pk"]},
        ),
        migrations.AddField("club", "has_floor", models.BooleanField(default=False)),
        migrations.AddField("club", "has_grades", models.BooleanField(default=False)),
        migrations.AddField("member", "number", models.CharField(blank=True, max_length=20)),
        migrations.AddField("member", "number_key", models.TextField(null=True, unique=True)),
        migrations.AddField(
            "member",
            "group",
            models.ForeignKey("members.group", models.PROTECT, null=True, related_name="members"),
        ),
        migrations.AddField("member", "country", models.CharField(blank=True, max_length=40)),
        migrations.AddField("member", "note", models.TextField(blank=True)),
        migrations.AddField("member", "is_staff", models.BooleanField(default=False)),
        migrations.AddField("member", "former_statuses", models.JSONField(default=list)),
        migrations.AddField("member", "is_withdrawn", models.BooleanField(default=False)),
        migrations.AddField(
            "member",
            "sort_key",
            models.TextField(db_index=True, default=""),
            preserve_default=False,
        ),
    ]
