from typing import Any

from django.db import migrations, models


def list_the_ranked(apps: Any, schema_editor: Any) -> None:
    """A closed month ranked everyone but its guests. A reopened one followed the members."""
    database = schema_editor.connection.alias
    totals = apps.get_model("ledger", "Total").objects.using(database)
    for close in apps.get_model("ledger", "MonthClose").objects.using(database):
        others = totals.filter(month=close.month).exclude(member__in=close.guests)
        if not close.is_closed:
            others = others.filter(member__is_guest=False)
        close.ranked = sorted(set(others.values_list("member", flat=True)))
        close.save(using=database)


class Migration(migrations.Migration):
    dependencies = [("ledger", "0004_instants_and_repeat_sendings")]

    operations = [
        migrations.AddField("monthclose", "ranked", models.JSONField(default=list)),
        migrations.RunPython(list_the_ranked, migrations.RunPython.noop),
    ]
