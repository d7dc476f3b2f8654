"""What the seasons add to other apps' pages."""

from typing import Any

from django import template

from club.ledger.models import Revision
from club.members.models import Club, Member
from club.seasons import wording
from club.seasons.models import Competition
from club.seasons.selectors import substitutions_in
from club.seasons.substitutes import seasons_of

register = template.Library()
register.filter("season_days", wording.days_of)

_MOST_SHORTCUTS = 4


@register.inclusion_tag("seasons/shortcuts.html")
def season_shortcuts(club: Club) -> dict[str, list[Competition]]:
    """Links to the running seasons, or else to the latest one."""
    running = list(Competition.objects.running_on(club.today())[:_MOST_SHORTCUTS])
    return {"seasons": running or list(Competition.objects.listed()[:1])}


@register.simple_tag
def seasons_of_game(game: Revision) -> dict[str, Any]:
    marked = substitutions_in([game.game_id])
    pairs = [(substitute, absent) for (_game, substitute), absent in marked.items()]
    members = Member.objects.in_bulk([who for pair in pairs for who in pair])
    substitutes = [(members[substitute], members[absent]) for substitute, absent in pairs]
    return {"seasons": seasons_of(game), "substitutes": substitutes}
