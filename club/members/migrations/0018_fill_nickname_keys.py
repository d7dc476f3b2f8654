from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from club.base.text import match_key


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    members = apps.get_model("members", "Member").objects.using(schema_editor.connection.alias)
    for pk, nickname in list(members.exclude(nickname="").values_list("pk", "nickname")):
        members.filter(pk=pk).update(nickname_key=match_key(nickname))


class Migration(migrations.Migration):
    dependencies = [("members", "0017_nickname_key")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
