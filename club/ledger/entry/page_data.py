"""The JSON that lets the entry form work offline: rules, tables and the date."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from club.base.dates import milliseconds
from club.ledger.drafts import version_for
from club.ledger.entry.form_data import GameFormData, Player
from club.ledger.entry.initial import TableStart
from club.ledger.games import SEAT_NAMES
from club.ledger.models import MAX_TABLE, Revision, RuleSet
from club.ledger.rule_sets import default_rule_set
from club.members.access import ClubRequest
from club.members.house_rules import has_rates
from club.members.models import Change, Club
from scoring import Rules
from scoring.standings.measures import MEASURES


def club_state(club: Club) -> dict[str, Any]:
    """Returns what every response includes. Instants are in milliseconds, as in JavaScript."""
    today = club.today()
    day_ends = datetime.combine(today + timedelta(days=1), time(club.day_ends_at), club.zone)
    return {
        "now": milliseconds(timezone.now()),
        "today": str(today),
        "day_ends": milliseconds(day_ends),
        "privacy": privacy_stamp(club),
    }


def privacy_stamp(club: Club) -> str:
    """When it changes, a device forgets the names that it has stored."""
    return f"{club.nicknames_only}.{Change.objects.filter(code='member.erased').count()}"


def page_data(
    request: ClubRequest,
    day: date,
    tables: Iterable[TableStart],
    form_data: GameFormData | None = None,
    kept: Revision | None = None,
) -> dict[str, Any]:
    """Returns the page's JSON. `form_data` is the form for a table that has no last game.

    `kept` is the revision that is being corrected, which keeps its own version of the rule.
    """
    form_data = form_data or GameFormData.blank(request, default_rule_set())
    offered = RuleSet.objects.filter(Q(is_retired=False) | Q(pk=form_data.rule_set))
    return {
        **club_state(request.club),
        **form_constants(request.club),
        "slip": form_data.model_dump(),
        "tables": [
            {"slip": _with_bare_columns(form), "at": milliseconds(at), "is_seated": is_seated}
            for form, at, is_seated in tables
        ],
        "rules": [
            {"id": each.pk, "name": each.name}
            | rule_boxes(version_for(each, day, kept).rules, request)
            for each in offered.prefetch_related("versions")
        ],
    }


def _with_bare_columns(form: GameFormData) -> dict[str, Any]:
    """A day sheet may have hundreds of columns, so entry/slip.js adds their blank cells."""
    columns = [Player().model_dump() | x.model_dump(exclude_defaults=True) for x in form.columns]
    return form.model_dump() | {"columns": columns}


def form_constants(club: Club) -> dict[str, Any]:
    return {
        "counted": ["yakuman", "sticks", *club.counted_events],
        "places": [gettext(MEASURES[f"place_{place}"].label) for place in (1, 2, 3, 4)],
        "winds": [str(name) for name in SEAT_NAMES],
        "most_tables": MAX_TABLE,
    }


def rule_boxes(rules: Rules, request: ClubRequest) -> dict[str, Any]:
    """Which parts of the form a rule has use for."""
    prices = {
        "yakitori": rules.yakitori,
        "yakuman": rules.yakuman_tsumo or rules.yakuman_ron,
        "chips": rules.chip_value,
        "chombo": rules.chombo,
        "events": rules.marked_events,
        "sticks": rules.deposits == "lost" and rules.count_points,  # Nobody adds them to a score.
    }
    return {
        "players": rules.players,
        "priced": [event for event, price in prices.items() if price],
        "events": [
            each.model_dump(include={"key", "name", "payer"}) for each in rules.marked_events
        ],
        "by_places": not rules.count_points,
        "marks": "apart" if rules.marks_apart else "valued" if rules.counts_marks else "",
        "charges_fees": request.is_staff and (rules.charges_fees or has_rates()),
    }
