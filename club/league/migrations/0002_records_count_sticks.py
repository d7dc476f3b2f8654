"""A result's points now include the sticks that its player took, so records are replayed."""

from typing import Any

from django.db import migrations
from django.db.models import F

from scoring.rule_file import read_toml


def add_sticks_to_the_tops(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model)._base_manager.using(schema_editor.connection.alias)

    to_the_top = [
        pk
        for pk, toml in rows("ledger.RuleVersion").values_list("pk", "toml")
        if read_toml(toml).get("deposits", "top") == "top"
    ]
    with_sticks = rows("ledger.Revision").filter(
        number=F("game__current"), rule_version__in=to_the_top, entered__has_key="deposits"
    )
    for game, entered in with_sticks.values_list("game", "entered"):
        tops = rows("ledger.Result").filter(game=game, place=1, points__isnull=False)
        if count := tops.count():
            tops.update(points=F("points") + entered["deposits"] // (100 * count) * 100)
    rows("league.Replay").filter(subject="records").delete()


class Migration(migrations.Migration):
    dependencies = [("league", "0001_initial"), ("ledger", "0004_instants_and_repeat_sendings")]

    operations = [migrations.RunPython(add_sticks_to_the_tops)]
