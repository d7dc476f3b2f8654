from urllib.parse import unquote

from django.urls import reverse

from club.base.dates import Month
from club.ledger.rule_sets import add_rule_set
from club.members.changes import change_settings
from club.seasons.models import Competition
from scoring import preset

LONGEST = "𠮷" * 60


def test_the_longest_names_make_files_that_can_be_saved(transactional_db, furnish, as_owner):
    furnish()
    change_settings(None, name=LONGEST)
    Competition.objects.filter(pk=(season := Competition.objects.earliest("pk").pk)).update(
        name=LONGEST
    )
    rule_set = add_rule_set(preset("club").changed(name=LONGEST), None)
    start = "𠮷" * 40
    for route, args, expected in [
        ("exports:workbook", [Month(2026, 4)], f"{start}-2026-04.xlsx"),
        ("exports:season_workbook", [season], f"{start}.xlsx"),
        ("rulebook:download", [rule_set.pk, 1], f"{start}-v1.toml"),
        ("backups:download_backup", [], f"jancho-{start}-2"),
    ]:
        response = as_owner.get(reverse(route, args=args))
        response.getvalue()
        name = unquote(response["Content-Disposition"].partition("utf-8''")[2])
        assert name.startswith(expected)
        assert len(f"{name} (10).crdownload".encode()) <= 255
