"""Taking back a tap. The device keeps a signed note of the rows as they were before and after."""

import json
from collections.abc import Callable, Collection
from typing import Any

from django.core import signing
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.floor.models import FloorTable, Presence
from club.floor.selectors import Floor
from club.floor.services.tables import touch
from club.seasons.models import TableAssignment
from scoring import Refusal

_KEPT_SECONDS = 600
Rows = dict[str, dict[str, Any]]  # by kind, then by primary key


def with_undo(floor: Floor, change: Callable[[], str]) -> tuple[str, str]:
    """Makes the change. Returns its sentence, and the note that `undo` takes."""
    before = _rows([each.pk for each in floor.awaited])
    sentence = change()
    after = _rows(before["games"])
    changed = {
        kind: {
            pk: [old.get(pk), after[kind].get(pk)]
            for pk in old.keys() | after[kind].keys()
            if old.get(pk) != after[kind].get(pk)
        }
        for kind, old in before.items()
    }
    return sentence, signing.dumps(changed, salt=_salt(floor), compress=True)


def undo(floor: Floor, note: str) -> str:
    """Refuses if any table, person or game that the tap changed has been changed again."""
    too_late = Refusal(
        "stale", gettext_noop("The floor has changed since, so that stays as it is.")
    )
    try:
        changed = signing.loads(note, salt=_salt(floor), max_age=_KEPT_SECONDS)
    except signing.BadSignature:
        raise too_late from None
    now = _rows(changed["games"])
    if any(now[kind].get(pk) != new for kind in now for pk, (_old, new) in changed[kind].items()):
        raise too_late
    for kind, model in (("people", Presence), ("games", TableAssignment)):
        model.objects.filter(pk__in=changed[kind]).delete()
        for old, _new in changed[kind].values():
            if old:
                model(**old).save(force_insert=True)
    for number, (old, _new) in changed["tables"].items():
        FloorTable.objects.filter(pk=number).update(rule_set=old["rule_set_id"])
    touch(changed["tables"])
    return _("That was taken back.")


def _rows(games: Collection[int | str]) -> Rows:
    """The floor's rows as JSON has them, with the games in play and these others."""
    assignments = TableAssignment.objects.filter(Q(round=None, ended_at=None) | Q(pk__in=games))
    rows = {
        "tables": {row["number"]: row for row in FloorTable.objects.values()},
        "people": {row["member_id"]: row for row in Presence.objects.values()},
        "games": {row["id"]: row for row in assignments.values()},
    }
    return dict(json.loads(json.dumps(rows, default=str)))


def _salt(floor: Floor) -> str:
    return f"floor.undo.{floor.club.epoch}"
