from typing import Any

from django.db import migrations
from django.db.models import Max


def keep_the_place(apps: Any, schema_editor: Any) -> None:
    """The sums of hands knew the last revision that they took in. Now they know its change."""
    alias = schema_editor.connection.alias
    bookmark = apps.get_model("table", "Bookmark").objects.using(alias).first()
    club = apps.get_model("members", "Club").objects.using(alias).first()
    if bookmark and club:
        seen = apps.get_model("ledger", "Revision").objects.using(alias)
        last = seen.filter(pk__lte=bookmark.revision).aggregate(last=Max("change"))["last"]
        apps.get_model("league", "Replay").objects.using(alias).create(
            subject="hands", players=0, epoch=club.epoch, last_change=last or 0
        )


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0002_records_count_sticks"),
        ("table", "0002_phones_and_what_is_kept"),
    ]

    operations = [migrations.RunPython(keep_the_place), migrations.DeleteModel("Bookmark")]
