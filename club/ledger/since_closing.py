"""What has changed in a month since it was first closed."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from club.base.dates import Month
from club.ledger.games import SettledGame, settled
from club.ledger.history import Move, moves, step
from club.ledger.models import Adjustment, MonthClose, Revision
from club.members.models import Change, Member
from scoring.standings.measures import RANKING_MEASURES


class LateChange(NamedTuple):
    """`what` names nobody, so that it can be shown wherever names are hidden."""

    change: Change
    what: str
    moves: list[Move]
    members: tuple[Member, ...] = ()  # those of a merge, or one who became or ceased to be a guest


def changes_since_closing(month: Month) -> list[LateChange]:
    """Oldest first. Empty for a month that was never reopened."""
    close = MonthClose.objects.filter(month=month.code).first()
    later = Change.objects.filter(pk__gt=close.first_change_id if close else 0)
    if not close or not later.filter(code="month.reopened", data__month=month.code).exists():
        return []
    found = [*_games(month, close), *_adjustments(month, close)]
    merges = ("member.merged", "member.unmerged")
    of_the_month = Q(code__startswith="month.", data__month=month.code) & ~Q(code="month.closed")
    for change in later.filter(of_the_month | Q(code__in=merges)).select_related("by"):
        if change.code not in merges:
            member = tuple(Member.objects.filter(pk=change.data.get("member")))
            found.append(LateChange(change, _month_change(change), [], member))
        elif month.code in change.data.get("months", ()):
            what = _("Members were merged") if change.code == merges[0] else _("A merge was undone")
            pair = tuple(Member.objects.get(pk=change.data[key]) for key in ("member", "into"))
            found.append(LateChange(change, what, [], pair))
    return sorted(found, key=lambda late: late.change.pk)


def _month_change(change: Change) -> str:
    changed = change.data.get("changed", {})
    if "rank_by" in changed:
        before, after = (_(RANKING_MEASURES[key].label) for key in changed["rank_by"])
        return _("Ranked by: %(before)s → %(after)s") % {"before": before, "after": after}
    if "min_games" in changed:
        before, after = changed["min_games"]
        return _("Minimum games: %(before)s → %(after)s") % {"before": before, "after": after}
    return {
        "month.reopened": _("The month was reopened"),
        "month.guest": _("Now a guest, with no rank"),
        "month.ranked": _("No longer a guest"),
    }[change.code]


def _games(month: Month, close: MonthClose) -> Iterator[LateChange]:
    ever_in_month = Revision.objects.filter(day__range=(month.first, month.last)).values("game")
    late = Revision.objects.filter(game__in=ever_in_month, change__gt=close.first_change_id)
    revisions = Revision.objects.filter(game__in=late.values("game")).order_by("game", "number")
    games = settled(revisions.select_related("change__by", "rule_version__rule_set"))

    def inside(game: SettledGame | None) -> list[SettledGame]:
        return [game] if game and Month.of(game.revision.day) == month else []

    by_change = defaultdict(list)
    for earlier, after in zip([None, *games], games, strict=False):
        before = earlier if after.revision.number > 1 else None
        if after.revision.change_id > close.first_change_id and inside(before) + inside(after):
            by_change[after.revision.change].append((before, after))
    for change, pairs in by_change.items():
        first = step(*pairs[0])
        values = {"action": first.action, "game": first.revision.game_id, "games": len(pairs)}
        one, many = _("%(action)s: game %(game)s"), _("%(action)s: %(games)s games")
        old = [game for before, _after in pairs for game in inside(before)]
        new = [game for _before, after in pairs for game in inside(after)]
        yield LateChange(change, (many if pairs[1:] else one) % values, moves(old, new))


def _adjustments(month: Month, close: MonthClose) -> Iterator[LateChange]:
    is_late = Q(change__gt=close.first_change_id) | Q(voided__gt=close.first_change_id)
    adjustments = Adjustment.objects.filter(is_late, day__range=(month.first, month.last))
    for each in adjustments.select_related("member__merged_into", "change__by", "voided__by"):
        member = each.member.current
        if each.change_id > close.first_change_id:
            yield LateChange(each.change, _("Adjustment"), [Move(member, each.total, each.marks)])
        if each.voided:
            taken_back = Move(member, -each.total, -each.marks)
            yield LateChange(each.voided, _("An adjustment was voided"), [taken_back])
