"""A season's list of ids becomes rows. An existing stage keeps the entrants that it was given."""

from typing import Any

from django.db import migrations


def copy_entrants(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    for season in apps.get_model("seasons", "Competition").objects.using(alias):
        for member in sorted(set(season.entrant_ids)):
            season.entrants.create(member_id=member)


class Migration(migrations.Migration):
    dependencies = [("seasons", "0006_entrants")]

    operations = [migrations.RunPython(copy_entrants)]
