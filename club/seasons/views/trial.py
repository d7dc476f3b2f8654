"""The page that tries a rule on past games. It uses GET, since it changes nothing."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.base.database import read_snapshot
from club.base.dates import Month
from club.base.text import error_message
from club.members.access import ClubRequest, Role, allow
from club.rulebook.event_keys import known_events
from club.rulebook.forms.event_list import ADD, REMOVE
from club.rulebook.forms.rules import FLOATERS, RuleForm
from club.rulebook.wording import differences as rule_differences
from club.seasons.columns import SeasonColumns
from club.seasons.differences import differences
from club.seasons.forms.teams import TrialGamesForm
from club.seasons.models import Competition
from club.seasons.trial import rule_sets_in, try_rule
from club.seasons.views.lookup import check_league
from scoring import Refusal

_USUAL = ("uma", "floor", "rounding")
_RARE = (
    "return_points",
    "count_points",
    "oka",
    FLOATERS,
    "float_line",
    "ties",
    "deposits",
    "mark_value",
)
_PRICES = ("yakitori", "tobi", "yakuman_tsumo", "yakuman_ron", "chip_value", "chombo")


@allow(Role.STAFF)
@require_safe
def trial(request: ClubRequest) -> HttpResponse:
    check_league(request)
    month = Month.of(request.club.today()).shifted(-1)
    initial = {
        "first": month.first,
        "last": month.last,
        "season": Competition.objects.listed().first(),
    }
    past = TrialGamesForm(request.GET or None, initial=initial)
    context: dict[str, Any] = {"past": past}
    if past.is_valid():
        with past.showing_refusal(), read_snapshot():
            context |= _trial_context(past.chosen(request.club), request)
    return render(request, "seasons/trial.html", context)


def _trial_context(season: Competition, request: ClubRequest) -> dict[str, Any]:
    played = rule_sets_in(season)
    if not played:
        return {"season": season}
    rule_set = next(
        (each for each in played if str(each.pk) == request.GET.get("rules")), played[0]
    )
    base = rule_set.version_on(season.last).rules
    keys = [key for key in (*_USUAL, *_RARE, *_PRICES) if key != "mark_value" or base.counts_marks]
    is_sent = any(button in request.GET for button in ("try", ADD, REMOVE))
    data = request.GET if is_sent else None
    form = RuleForm(data, base=base, only=[*keys, "events"], known=known_events())
    rare = [form[name] for name in (*keys, *form.floater_rows) if name not in (*_USUAL, FLOATERS)]
    context = {
        "season": season,
        "played": played,
        "rule_set": rule_set,
        "form": form,
        "usual": [form[key] for key in _USUAL],
        "rare": rare,
        "rare_is_open": any(field.errors for field in rare),
    }
    if not form.is_valid():
        return context
    try:
        outcome = try_rule(season, rule_set, form.rules)
    except Refusal as refusal:
        form.add_error(None, error_message(refusal))
        return context
    changes = (each for old in outcome.played_under for each in rule_differences(old, form.rules))
    columns = SeasonColumns.of_rows(season, outcome.real.rows + outcome.tried.rows)
    teams, players = differences(outcome.real, outcome.tried, columns)
    return context | {
        "trial": outcome,
        "changes": list(dict.fromkeys(changes)),
        "ranked_by": columns.ranking.label,
        "teams": teams,
        "players": players,
        "more_players": len(outcome.tried.rows) - len(players),
    }
