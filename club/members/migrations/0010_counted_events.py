from typing import Any

from django.db import migrations, models

EVENTS = ("yakitori", "chips", "chombo")


def count_what_was_recorded(apps: Any, schema_editor: Any) -> None:
    """A club that has noted an event keeps its place on the entry form."""
    alias = schema_editor.connection.alias
    results = apps.get_model("ledger", "Result")._base_manager.using(alias)
    counts = {f"counts_{key}": results.filter(events__has_key=key).exists() for key in EVENTS}
    apps.get_model("members", "Club").objects.using(alias).update(**counts)


class Migration(migrations.Migration):
    dependencies = [("members", "0009_switches_and_notices"), ("ledger", "0006_events_by_key")]

    operations = [
        *(
            migrations.AddField("club", f"counts_{key}", models.BooleanField(default=False))
            for key in EVENTS
        ),
        migrations.RunPython(count_what_was_recorded, migrations.RunPython.noop),
    ]
