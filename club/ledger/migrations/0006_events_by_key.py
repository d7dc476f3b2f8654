import json
from typing import Any

from django.db import migrations, models

EVENTS = ("busts", "yakitori", "yakuman", "chips", "chombo")
MODELS = ("result", "total")


def store_by_key(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    for name in MODELS:
        rows = apps.get_model("ledger", name).objects.using(connection.alias)
        with_events = rows.exclude(**dict.fromkeys(EVENTS, 0)).values_list("pk", *EVENTS)
        values = [
            (json.dumps({key: n for key, n in zip(EVENTS, counts, strict=True) if n}), pk)
            for pk, *counts in with_events
        ]
        with connection.cursor() as cursor:
            cursor.executemany(f"UPDATE ledger_{name} SET events = %s WHERE id = %s", values)


class Migration(migrations.Migration):
    dependencies = [("ledger", "0005_ranked_in_a_month")]

    operations = [
        *(migrations.AddField(name, "events", models.JSONField(default=dict)) for name in MODELS),
        migrations.RunPython(store_by_key),
        *(migrations.RemoveField(name, key) for name in MODELS for key in EVENTS),
    ]
