"""The log in words. It stores codes and ids, so names and language are always today's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from club.base.dates import Month
from club.base.figures import show_pt
from club.base.hooks import LOG_DETAILS, LOG_MODELS, LOG_SENTENCES
from club.base.templatetags.jancho import day_name, month_name
from club.ledger.models import Revision
from club.members.forms.members import MemberForm
from club.members.forms.settings import LookForm, SettingsForm, ViewingForm
from club.members.models import Account, Change, Member
from scoring.figures import show_marks, show_points

_SETTINGS = {
    **SettingsForm.base_fields,
    **LookForm.base_fields,
    **ViewingForm.base_fields,
    "open_to_room": forms.BooleanField(label=gettext_lazy("Connecting phones")),
}
_MEMBER_FIELDS = {key: field.label for key, field in MemberForm.base_fields.items()} | {
    # On the form, these labels go on to explain themselves.
    "is_guest": gettext_lazy("Guest"),
    "is_retired": pgettext_lazy("member", "Retired"),
    "is_staff": gettext_lazy("Staff"),
    "walked_in_on": gettext_lazy("No longer a nameless walk-in"),
}


@dataclass(frozen=True)
class LogLine:
    change: Change
    sentence: str
    named: Mapping[str, Any]  # the change's data, with rows in place of their ids
    href: str = ""  # depends on the reader: see `links`

    @property
    def details(self) -> list[str]:
        """Further lines under the sentence, such as what a new version of a rule changed."""
        describe = LOG_DETAILS.get(self.change.code)
        return describe(self.named) if describe else []


def log_lines(changes: Sequence[Change]) -> list[LogLine]:
    def ids(*keys: str) -> set[int]:
        return {change.data[key] for change in changes for key in keys if key in change.data}

    of_one_game = [change for change in changes if change.data.get("games") == 1]
    revisions = {each.change_id: each for each in Revision.objects.filter(change__in=of_one_game)}
    players = {player for revision in revisions.values() for player in revision.players}
    members = Member.objects.in_bulk(ids("member", "into") | players)
    named: dict[str, Mapping[int, object]] = {"member": members, "into": members}
    named |= {key: model.objects.in_bulk(ids(key)) for key, model in LOG_MODELS.items()}
    lines = []
    for change in changes:
        revision = revisions.get(change.pk)
        values = change.data | _worded(change.data)
        values |= {
            key: found[change.data[key]] for key, found in named.items() if key in change.data
        }
        if revision:
            names = " / ".join(members[player].label for player in revision.players)
            values |= {"game": revision.game_id, "names": names}
            values["games"] = gettext("game %(game)s (%(names)s)") % values
        sentence = gettext(LOG_SENTENCES[change.code]) % values
        lines.append(LogLine(change, sentence, values))
    return lines


def _worded(data: dict[str, Any]) -> dict[str, str]:
    # A draw's `first` and `last` are rounds.
    days = (key for key in ("day", "first", "last") if isinstance(data.get(key), str))
    words = {key: day_name(date.fromisoformat(data[key])) for key in days}
    words |= {key: show_points(data[key]) for key in ("fee", "bill") if key in data}
    if "games" in data:
        words["games"] = gettext("%(games)s games") % data
    if "month" in data:
        words["month"] = month_name(Month.from_code(data["month"]))
    if "total" in data:
        marks = f" {show_marks(data['marks'])}" if data["marks"] else ""
        words["amount"] = show_pt(data["total"]) + marks
    if "role" in data:
        is_active = data.get("is_active", True)
        words["role"] = (
            str(Account.Role(data["role"]).label) if is_active else gettext("switched off")
        )
    if "fields" in data:
        words["fields"] = " / ".join(str(_MEMBER_FIELDS[key]) for key in data["fields"])
    if "changed" in data:
        changed = sorted(data["changed"].items())  # PostgreSQL doesn't keep the order of keys.
        words["changed"] = " / ".join(_setting(*item) for item in changed)
    return words


def _setting(key: str, before_and_after: list[Any]) -> str:
    field = _SETTINGS.get(key)
    shown = {True: gettext("on"), False: gettext("off")}
    choices = dict(getattr(field, "choices", ()))
    before, after = (
        shown[value] if isinstance(value, bool) else choices.get(value, value)
        for value in before_and_after
    )
    return f"{field.label if field else key} ({before if before != '' else '—'} → {after})"
