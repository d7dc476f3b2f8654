"""What tournaments add to other apps' pages."""

from datetime import date

from django import template

from club.ledger.models import Revision
from club.members.models import Club
from club.seasons.models import Competition, Round, TableAssignment, round_names

register = template.Library()

_MOST_SHORTCUTS = 4


@register.filter
def round_name(tournament: Competition, number: int) -> str:
    return round_names(tournament)[number]


@register.simple_tag
def latest_tournaments(club: Club) -> list[Competition]:
    """Today's, or else the latest one."""
    every, today = Competition.objects.tournaments(), club.today()
    return list(every.filter(first__lte=today, last__gte=today)[:_MOST_SHORTCUTS] or every[:1])


@register.simple_tag
def awaited_rounds(day: date) -> list[Round]:
    """The first round with a table out, of each tournament on that day."""
    on = Competition.objects.tournaments().filter(first__lte=day, last__gte=day, finished=None)
    tables = (TableAssignment.objects.open().filter(round__tournament=each).first() for each in on)
    return [table.in_round for table in tables if table]


@register.simple_tag
def table_of_game(game: Revision) -> TableAssignment | None:
    tables = TableAssignment.objects.filter(round__tournament__is_removed=False)
    return tables.select_related("round__tournament").filter(game=game.game_id).first()
