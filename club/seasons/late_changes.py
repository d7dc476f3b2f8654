"""What has happened to a season's games since it was finished."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from club.base.dates import Month
from club.ledger.late_changes import (
    LateChange,
    adjustment_changes,
    game_changes,
    merge_changes,
    pair_changes,
    past_total_changes,
)
from club.ledger.models import Revision
from club.members.models import Change
from club.seasons.models import Competition, Substitution
from club.seasons.own_rounds import own_games
from club.seasons.selectors import adjustments_filter, past_totals_filter
from scoring.standings import Terms

MOST_LISTED = 50


def changes_since_finishing(season: Competition, terms: Terms) -> list[LateChange]:
    """Returns the latest changes, oldest first, without those to other divisions' games."""
    reopenings = Change.objects.filter(code=f"{season.kind}.reopened", data__season=season.pk)
    is_season = not season.is_tournament
    what = _("The season was reopened") if is_season else _("The tournament was reopened")
    found = [LateChange(change, what, []) for change in reopenings.select_related("by")]
    if since := season.finished_id:
        found += adjustment_changes(since, adjustments_filter(season), terms.admits)
        if is_season:
            found += _games(season, since, terms)
            found += past_total_changes(since, past_totals_filter(season), terms.admits)
            found += _substitutions(season, since, terms)
        else:
            found += game_changes(since, own_games(season), most=MOST_LISTED)
        found += merge_changes(since, Month.of(season.first), Month.of(season.last), terms.admits)
    return sorted(found, key=lambda late: late.change.pk)[-MOST_LISTED:]


def _games(season: Competition, since: int, terms: Terms) -> Iterator[LateChange]:
    """Yields changes to the season's games. A bulk change is one item, which gives its size."""
    inside = Revision.objects.filter(
        season.days,
        rule_version__rule_set__in=season.counted_rule_sets().order_by(),
        stays_out=False,
    )
    marks = Substitution.objects.filter(game__in=inside.values("game"), withdrawn=None)
    stood_in = {game for game, who in marks.values_list("game", "absent") if terms.admits(who)}
    enough = all if terms.whole_tables else any

    def counts(game: int, members: list[int]) -> bool:
        return game in stood_in or enough(map(terms.admits, members))

    return game_changes(since, inside, counts, MOST_LISTED)


def _substitutions(season: Competition, since: int, terms: Terms) -> list[LateChange]:
    wordings = {
        "season.substituted": _("A substitute was marked in game %(game)s"),
        "season.unsubstituted": _("A substitute was taken back in game %(game)s"),
    }
    changes = list(Change.objects.filter(code__in=wordings, pk__gt=since).select_related("by"))
    games = Revision.objects.counted().filter(game__in={each.data["game"] for each in changes})
    ours = {game.game_id for game in games if season.takes(game.day, game.rule_version.rule_set)}
    changes = [each for each in changes if each.data["game"] in ours]
    return pair_changes(changes, wordings, "absent", terms.admits)
