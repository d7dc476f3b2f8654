"""Format 2 gave each event a field of its own in a tally."""

from typing import Any

from django.db import migrations

EVENTS = ("busts", "yakitori", "yakuman", "chips", "chombo")


def store_by_key(apps: Any, schema_editor: Any) -> None:
    finals = apps.get_model("seasons", "FinalTable").objects
    for final in finals.using(schema_editor.connection.alias).filter(format=2):
        for row in final.table["rows"] + final.table["teams"]:
            tally = row["tally"]
            tally["events"] = {key: count for key in EVENTS if (count := tally.pop(key))}
        final.format = 3
        final.save()


class Migration(migrations.Migration):
    dependencies = [("seasons", "0003_competition")]

    operations = [migrations.RunPython(store_by_key)]
