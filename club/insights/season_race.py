"""A season's race, as its table counts: with carry, substitutes and only the best results."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date

from django.urls import reverse
from django.utils.translation import gettext as _

from club.base.templatetags.jancho import day_name
from club.insights.race import LEADERS, Race, Runner
from club.league.chart import lines_of
from club.league.columns import cell
from club.league.standings import Standing
from club.members.models import Member
from club.seasons.tables import SeasonTable
from scoring.standings import Score, Tabulation
from scoring.standings.measures import MEASURES

Progress = Callable[[int], Iterable[tuple[date, Score]]]


def of_players(table: SeasonTable, now: Tabulation, me: Member | None) -> Race | None:
    """Whoever is looking runs too."""
    lines = table.rows[:LEADERS] + [each for each in table.rows[LEADERS:] if each.member == me]
    pages = [reverse("seasons:player", args=[table.season.pk, each.row.who]) for each in lines]
    return _race(lines, pages, now.progress, now.book.terms.best_by)


def of_teams(table: SeasonTable, now: Tabulation) -> Race | None:
    lines = table.teams[:LEADERS]
    pages = [f"{table.season.get_absolute_url()}#team-{each.row.who}" for each in lines]
    return _race(lines, pages, now.team_progress, now.book.terms.best_by)


def _race(lines: Sequence[Standing], pages: list[str], progress: Progress, key: str) -> Race | None:
    scores = [dict(progress(each.row.who)) for each in lines]
    if not (days := sorted({day for own in scores for day in own})):
        return None
    series = [
        _on_each(days, each.row.carried, own, key) for each, own in zip(lines, scores, strict=True)
    ]
    measure = MEASURES[key]
    runners = [
        Runner(each.rank, each.name, page, cell(measure, each.row.tally_for(measure)), line)
        for each, page, line in zip(lines, pages, lines_of(key, series), strict=True)
    ]
    return Race(_("Day by day"), day_name(days[0]), day_name(days[-1]), runners)


def _on_each(days: list[date], start: Score, scores: dict[date, Score], key: str) -> list[int]:
    held = [start]
    for day in days:
        held.append(scores.get(day, held[-1]))
    return [getattr(score, key) for score in held]
