"""Two entries side by side, with the member that merging them would make."""

from copy import copy

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from club.ledger.merging import gained_by_merge
from club.members.models import Member

_NONE = "—"


def merge_preview(member: Member, into: Member) -> list[tuple[object, ...]]:
    """Rows of a label and three values. A row that says nothing about either is left out."""
    after = copy(into)
    for field, value in gained_by_merge(member, into).items():
        setattr(after, field, value)
    both, all_three = (member, into), (member, into, after)
    games = [each.results.count() for each in both]
    entries = [[each, *each.merged.all()] for each in both]
    adjusted = [sum(one.adjustments.filter(voided=None).count() for one in e) for e in entries]
    past = [sum(one.past_totals.filter(voided=None).count() for one in e) for e in entries]
    rows: dict[str, list[object]] = {
        _("Name"): [each.label for each in all_three],
        _("Reading"): [each.reading for each in all_three],
        _("Nickname"): [each.nickname for each in all_three],
        _("Member number"): [each.number for each in all_three],
        _("Group"): [str(each.group or "") for each in all_three],
        _("Country"): [each.country for each in all_three],
        _("Private note"): [each.note for each in all_three],
        _("Staff"): [each.is_staff for each in all_three],
        _("Guest"): [each.is_guest for each in all_three],
        pgettext("member", "Retired"): [each.is_retired for each in all_three],
        _("No table fee"): [each.pays_no_fee for each in all_three],
        _("Games"): [*games, sum(games)],
        _("Adjustments"): [*adjusted, sum(adjusted)],
        _("Past totals"): [*past, sum(past)],
    }
    return [(label, *map(_shown, values)) for label, values in rows.items() if any(values)]


def _shown(value: object) -> object:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return _NONE if value == "" else value
