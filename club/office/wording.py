"""The log in words. It stores codes and ids, so names and language are always today's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy, gettext_noop

from club.base.dates import Month
from club.base.parts import modules_named
from club.base.templatetags.jancho import month_name
from club.ledger.models import Revision, RuleSet
from club.members.club_forms import SettingsForm, ViewingForm
from club.members.member_forms import MemberForm
from club.members.models import Account, Change, Member
from scoring.figures import show_marks, show_pt

# The filter's choices, each with the beginnings of its codes.
KINDS = {
    "games": (
        gettext_lazy("Games and adjustments"),
        ("game.", "adjustment.", "submission.", "hands."),
    ),
    "revisions": (
        gettext_lazy("Only corrections and voids"),
        ("game.corrected", "game.voided", "game.reinstated", "game.resettl"),
    ),
    "members": (gettext_lazy("Members"), ("member.",)),
    "rules": (gettext_lazy("Rules"), ("rules.",)),
    "months": (gettext_lazy("Month close"), ("month.",)),
    "league": (gettext_lazy("Seasons and seating"), ("season.", "team.", "seating.")),
    "settings": (
        gettext_lazy("Settings and accounts"),
        ("club.", "account.", "totals.", "backup.", "link.", "token."),
    ),
}
SENTENCES = {
    "game.recorded": gettext_noop("Entered %(games)s."),
    "game.imported": gettext_noop("Imported %(games)s."),
    "game.import_undone": gettext_noop("Undid the import of %(games)s."),
    "game.corrected": gettext_noop("Corrected %(games)s."),
    "game.voided": gettext_noop("Voided %(games)s."),
    "game.reinstated": gettext_noop("Brought back %(games)s."),
    "game.resettled": gettext_noop(
        "Settled %(games)s of %(first)s to %(last)s again, under %(rule_set)s, version %(version)s."
    ),
    "game.resettling_undone": gettext_noop("Put %(games)s back under the rule before."),
    "submission.approved": gettext_noop("Approved a game that players sent in."),
    "submission.declined": gettext_noop("Declined a game that players sent in."),
    "adjustment.added": gettext_noop("Adjusted %(member)s by %(amount)s on %(day)s."),
    "adjustment.voided": gettext_noop(
        "Voided the adjustment of %(member)s by %(amount)s on %(day)s."
    ),
    "month.closed": gettext_noop("Closed %(month)s."),
    "month.reopened": gettext_noop("Reopened %(month)s."),
    "member.added": gettext_noop("Added %(member)s."),
    "member.changed": gettext_noop("Changed %(member)s: %(fields)s."),
    "member.merged": gettext_noop("Merged %(member)s into %(into)s."),
    "member.unmerged": gettext_noop("Separated %(member)s from %(into)s again."),
    "member.erased": gettext_noop("Erased the name of %(member)s."),
    "rules.added": gettext_noop("Added the rule set %(rule_set)s."),
    "rules.edited": gettext_noop("Made version %(version)s of %(rule_set)s."),
    "rules.made_default": gettext_noop("Made %(rule_set)s the default."),
    "rules.retired": gettext_noop("Retired the rule set %(rule_set)s."),
    "rules.resumed": gettext_noop("Took the rule set %(rule_set)s into use again."),
    "club.changed": gettext_noop("Changed the settings: %(changed)s."),
    "account.added": gettext_noop("Added the account %(account)s (%(role)s)."),
    "account.changed": gettext_noop("Changed the account %(account)s (%(role)s)."),
    "account.password_set": gettext_noop("Set the password of %(account)s."),
    "account.password_reset": gettext_noop("Reset the password of %(account)s from the PC."),
    "account.device_shared": gettext_noop("Made a device a shared one."),
    "link.viewer_replaced": gettext_noop("Replaced the link to the standings."),
    "link.entry_made": gettext_noop("Made a new entry link for players."),
    "link.entry_removed": gettext_noop("Removed the entry link for players."),
    "backup.restored": gettext_noop("Restored a backup."),
    "totals.rebuilt": gettext_noop("Made the results and totals again from the games."),
}
# An app above this one words its own codes, and says which keys of their data are ids of what.
_NAMED: dict[str, Any] = {"rule_set": RuleSet, "account": Account}
for _app in modules_named("log_wording"):
    SENTENCES |= _app.SENTENCES
    _NAMED |= _app.NAMED
_SETTINGS = {
    **SettingsForm.base_fields,
    **ViewingForm.base_fields,
    "open_to_room": forms.BooleanField(label=gettext_lazy("Connecting phones")),
}


@dataclass(frozen=True)
class LogLine:
    change: Change
    sentence: str
    href: str


def log_lines(changes: Sequence[Change]) -> list[LogLine]:
    def ids(*keys: str) -> set[int]:
        return {change.data[key] for change in changes for key in keys if key in change.data}

    of_one_game = [change for change in changes if change.data.get("games") == 1]
    revisions = {each.change_id: each for each in Revision.objects.filter(change__in=of_one_game)}
    players = {player for revision in revisions.values() for player in revision.players}
    members = Member.objects.in_bulk(ids("member", "into") | players)
    named: dict[str, Mapping[int, object]] = {"member": members, "into": members}
    named |= {key: model.objects.in_bulk(ids(key)) for key, model in _NAMED.items()}
    lines = []
    for change in changes:
        revision = revisions.get(change.pk)
        values = change.data | _worded(change.data)
        values |= {
            key: found[change.data[key]] for key, found in named.items() if key in change.data
        }
        if revision:
            names = " / ".join(members[player].label for player in revision.players)
            game = {"game": revision.game_id, "names": names}
            values["games"] = gettext("game %(game)s (%(names)s)") % game
        sentence = gettext(SENTENCES[change.code]) % values
        lines.append(LogLine(change, sentence, _href(change, revision)))
    return lines


def _worded(data: dict[str, Any]) -> dict[str, str]:
    words = {}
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
        words["fields"] = " / ".join(
            str(MemberForm.base_fields[key].label) for key in data["fields"]
        )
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


def _href(change: Change, revision: Revision | None) -> str:
    data = change.data
    if revision:
        return reverse("ledger:game", args=[revision.game_id])
    if "month" in data:
        return reverse("office:month", args=[Month.from_code(data["month"])])
    if "total" in data:
        return reverse("office:adjustments")
    if "member" in data:
        return reverse("members:edit", args=[data["member"]])
    if "rule_set" in data:
        return reverse("rulebook:show", args=[data["rule_set"], data.get("version", 1)])
    return ""
