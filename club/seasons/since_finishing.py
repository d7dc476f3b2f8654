"""What has happened to a season's games since it was finished."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from club.base.dates import Month
from club.ledger.games import settled
from club.ledger.history import Move, step
from club.ledger.models import Adjustment, Revision
from club.ledger.since_closing import LateChange
from club.members.models import Change, Member
from club.members.roster import members_by_id
from club.seasons.books import counting_in
from club.seasons.models import Competition, Substitution
from scoring.standings import Terms

MOST_LISTED = 50


def changes_since_finishing(season: Competition, terms: Terms) -> list[LateChange]:
    """The latest, oldest first. Those of other divisions' games are left out."""
    found = list(_reopenings(season))
    if season.is_finished:
        for kind in (_games, _adjustments, _substitutions, _merges):
            found += kind(season, terms)
    return sorted(found, key=lambda late: late.change.pk)[-MOST_LISTED:]


def _reopenings(season: Competition) -> Iterator[LateChange]:
    changes = Change.objects.filter(code="season.reopened", data__season=season.pk)
    for change in changes.select_related("by"):
        yield LateChange(change, _("The season was reopened"), [])


def _games(season: Competition, terms: Terms) -> Iterator[LateChange]:
    """A bulk change is named by its size: what it did shows in the table of differences."""
    touched = _touched(season, terms)
    latest = {change: touched[change] for change in sorted(touched)[-MOST_LISTED:]}
    firsts = Revision.objects.filter(game__in={games[0] for games in latest.values()})
    versions = settled(firsts.select_related("change__by", "rule_version__rule_set"))
    by_number = {(each.revision.game_id, each.revision.number): each for each in versions}
    for (game, number), after in by_number.items():
        games = latest.get(after.revision.change_id, [0])
        if games[0] != game:
            continue
        made = step(by_number.get((game, number - 1)), after)
        values = {"action": made.action, "game": game, "games": len(games)}
        what = _("%(action)s: %(games)s games") if games[1:] else _("%(action)s: game %(game)s")
        yield LateChange(after.revision.change, what % values, [] if games[1:] else made.moves)


def _touched(season: Competition, terms: Terms) -> dict[int, list[int]]:
    """By change, the games that were the season's before it or after it."""
    inside = Revision.objects.filter(
        season.days, rule_version__rule_set__in=season.counted_rule_sets().order_by()
    )
    late = Revision.objects.filter(game__in=inside.values("game"), change__gt=season.finished_id)
    candidates = list(
        inside.filter(game__in=late.values("game")).values_list("game", "number", "players")
    )
    members = members_by_id(player for *_, players in candidates for player in players)
    marks = Substitution.objects.filter(game__in=late.values("game"), withdrawn=None)
    stood_in = {game for game, who in marks.values_list("game", "absent") if terms.admits(who)}
    enough = all if terms.whole_tables else any
    ours = {
        (game, number)
        for game, number, players in candidates
        if game in stood_in or enough(terms.admits(members[player].pk) for player in players)
    }
    touched = defaultdict(list)
    for change, game, number in late.order_by("game").values_list("change", "game", "number"):
        if (game, number) in ours or (game, number - 1) in ours:
            touched[change].append(game)
    return touched


def _adjustments(season: Competition, terms: Terms) -> Iterator[LateChange]:
    since = season.finished_id or 0
    late = Adjustment.objects.filter(counting_in(season), Q(change__gt=since) | Q(voided__gt=since))
    for each in late.select_related("member__merged_into", "change__by", "voided__by"):
        member = each.member.current
        for change, what, sign in (
            (each.change, _("Adjustment"), 1),
            (each.voided, _("An adjustment was voided"), -1),
        ):
            if change and change.pk > since and terms.admits(member.pk):
                yield LateChange(change, what, [Move(member, sign * each.total, sign * each.marks)])


def _substitutions(season: Competition, terms: Terms) -> Iterator[LateChange]:
    wordings = {
        "season.substituted": _("A substitute was marked in game %(game)s"),
        "season.unsubstituted": _("A substitute was taken back in game %(game)s"),
    }
    changes = list(_later(season, *wordings))
    games = Revision.objects.counted().filter(game__in={each.data["game"] for each in changes})
    ours = {game.game_id for game in games if season.takes(game.day, game.rule_version.rule_set)}
    yield from _of_pairs(
        [each for each in changes if each.data["game"] in ours], wordings, "absent", terms
    )


def _merges(season: Competition, terms: Terms) -> Iterator[LateChange]:
    wordings = {
        "member.merged": _("Members were merged"),
        "member.unmerged": _("A merge was undone"),
    }
    first, last = Month.of(season.first).code, Month.of(season.last).code
    changes = [
        change
        for change in _later(season, *wordings)
        if any(first <= month <= last for month in change.data["months"])
    ]
    yield from _of_pairs(changes, wordings, "into", terms)


def _later(season: Competition, *codes: str) -> QuerySet[Change]:
    return Change.objects.filter(code__in=codes, pk__gt=season.finished_id).select_related("by")


def _of_pairs(
    changes: list[Change], wordings: dict[str, str], other: str, terms: Terms
) -> Iterator[LateChange]:
    keys = ("member", other)
    members = Member.objects.in_bulk({change.data[key] for change in changes for key in keys})
    for change in changes:
        pair = tuple(members[change.data[key]] for key in keys)
        if any(terms.admits(member.pk) for member in pair):
            yield LateChange(change, wordings[change.code] % change.data, [], pair)
