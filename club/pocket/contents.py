"""What the pocket score sheet carries of its club. It holds no date, so it changes rarely."""

from typing import Any

from club.ledger.entry.form_data import GameFormData
from club.ledger.entry.page_data import form_constants, privacy_stamp, rule_boxes
from club.ledger.models import RuleSet
from club.ledger.rule_sets import default_rule_set
from club.ledger.whole_numbers import house_has_whole_numbers
from club.members import roster
from club.members.access import ClubRequest
from club.members.finding import likely_members
from club.members.log_marks import epoch
from club.members.memory import renewed
from club.members.names import as_seen
from club.pocket import keys
from club.pocket.words import words

_MOST_CARRIED = 1000  # Anyone else is typed in as a guest, and matched by name when handed in.


def contents(viewer: ClubRequest) -> dict[str, Any]:
    club, blank = viewer.club, GameFormData.blank(viewer, default_rule_set())
    rule_keys = {rule_set: key for key, rule_set in keys.rule_sets_by_key().items()}
    offered = RuleSet.objects.filter(is_retired=False).prefetch_related("versions")
    return {
        "id": keys.club_key(),
        "name": club.name,
        "time_zone": club.time_zone,
        "day_ends_at": club.day_ends_at,
        "is_whole": house_has_whole_numbers(),
        "members": _members(viewer),
        "rule_sets": [_rule_set(each, rule_keys[each], viewer) for each in offered],
        "house": form_constants(club)
        | {"slip": blank.model_dump() | {"epoch": ""}, "privacy": privacy_stamp(club)},
        "words": words(),
    }


def _members(viewer: ClubRequest) -> list[dict[str, Any]]:
    seen = roster.in_reading_order(as_seen(viewer, each) for each in likely_members(_MOST_CARRIED))
    member_keys = _member_keys({each.pk for each in seen})
    return [
        {"member": member_keys[each.pk], "name": each.label, "is_guest": each.is_guest}
        for each in sorted(seen, key=lambda each: each.is_guest)
    ]


def _member_keys(ids: set[int]) -> dict[int, str]:
    """Kept, as they never change, and finding any means searching the log."""

    def renew(old: dict[int, str] | None) -> dict[int, str]:
        known = {pk: key for pk, key in (old or {}).items() if pk in ids}
        return known | keys.member_keys(ids - known.keys())

    return renewed((epoch(), "pocket"), renew, lambda found: 150 * len(found))


def _rule_set(rule_set: RuleSet, key: str, viewer: ClubRequest) -> dict[str, Any]:
    """With every version that some day has, planned ones included, the newest first."""
    versions = [
        {
            "from": str(each.applies_from),
            "rules": keys.phone_rules(each.rules),
            "digest": keys.digest(keys.phone_rules(each.rules)),
            "boxes": rule_boxes(each.rules, viewer),
            "sticks_left": each.rules.play.sticks_left,
            "yakitori_again": each.rules.play.yakitori_again != "never",
        }
        for each in rule_set.newest_first
        if each == rule_set.version_on(each.applies_from)
    ]
    named = {"id": rule_set.pk, "key": key, "name": rule_set.name, "players": rule_set.players}
    return named | {"versions": versions}
