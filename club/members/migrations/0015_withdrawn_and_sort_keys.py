"""A withdrawn member used to be one with no `name_key`. Everyone gets a `sort_key`."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    members = apps.get_model("members", "Member").objects.using(schema_editor.connection.alias)
    members.filter(name_key="").update(is_withdrawn=True)
    for pk, search in list(members.values_list("pk", "search")):
        label, reading, *_rest = *search.split(" "), ""  # the keys hold no spaces
        members.filter(pk=pk).update(sort_key=reading or label)


class Migration(migrations.Migration):
    dependencies = [("members", "0014_roster")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
