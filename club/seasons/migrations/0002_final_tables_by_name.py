"""Format 1 kept a finished season's figures in lists. The names below are in those lists' order."""

from typing import Any

from django.db import migrations, models

ROW = "who tally carried dropped adjusted match_days highest rank zone"
TALLY = (
    "games total marks place_1 place_2 place_3 place_4 lasts half_places "
    "busts yakitori yakuman chips chombo fees"
)
SCORE = "total marks"


def named(names: str, values: list[Any]) -> dict[str, Any]:
    return dict(zip(names.split(), values, strict=True))


def named_row(values: list[Any]) -> dict[str, Any]:
    row = named(ROW, values)
    scores = {key: named(SCORE, row[key]) for key in ("carried", "dropped", "adjusted")}
    by_day = {number: named(SCORE, score) for number, score in row["match_days"].items()}
    return row | scores | {"tally": named(TALLY, row["tally"]), "match_days": by_day}


def store_by_name(apps: Any, schema_editor: Any) -> None:
    finals = apps.get_model("seasons", "FinalTable").objects
    for final in finals.using(schema_editor.connection.alias):
        rows, teams, match_days = final.table
        final.table = {
            "rows": [named_row(row) for row in rows],
            "teams": [named_row(row) for row in teams],
            "match_days": [named("number first last", each) for each in match_days],
        }
        final.awards = [named("kind winners", award) for award in final.awards]
        final.format = 2
        final.save()


class Migration(migrations.Migration):
    dependencies = [("seasons", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="finaltable",
            name="format",
            field=models.PositiveSmallIntegerField(default=1),
            preserve_default=False,
        ),
        migrations.RunPython(store_by_name),
    ]
