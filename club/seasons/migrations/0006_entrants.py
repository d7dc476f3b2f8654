import django.db.models.deletion
from django.db import migrations, models

PROTECT = django.db.models.deletion.PROTECT


class Migration(migrations.Migration):
    dependencies = [("seasons", "0005_rounds")]

    operations = [
        migrations.RenameField("competition", "entrants", "entrant_ids"),
        migrations.AddField("competition", "takes_qualifiers", models.BooleanField(default=False)),
        migrations.AddField(
            "competition",
            "division_above",
            models.ForeignKey("seasons.competition", PROTECT, null=True, related_name="+"),
        ),
        migrations.AddField("team", "must_qualify", models.BooleanField(default=False)),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey("seasons.competition", PROTECT, related_name="entrants"),
                ),
                ("member", models.ForeignKey("members.member", PROTECT, related_name="+")),
                ("is_withdrawn", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("competition", "member"), name="entered_once")
                ]
            },
        ),
    ]
