"""What changed after standings were posted: since a month closed, or a season finished."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from club.base.dates import Month
from club.ledger.games import settled
from club.ledger.history import ResultChange, moves, step
from club.ledger.models import Adjustment, PastTotal, Revision
from club.ledger.month_terms import stored_terms
from club.members.house_rules import ranking_labels
from club.members.models import Change, Member
from club.members.roster import members_by_id

Admits = Callable[[int], bool]  # whether the member with this id is in the standings


class LateChange(NamedTuple):
    """One such change. `what` names nobody, so that it can be shown where names are hidden."""

    change: Change
    what: str
    moves: list[ResultChange]
    members: tuple[Member, ...] = ()  # those of a merge, or one who became or ceased to be a guest


def changes_since_closing(month: Month) -> list[LateChange]:
    """Returns the changes, oldest first. There are none if the month was never reopened."""
    close = stored_terms(month)
    later = Change.objects.filter(pk__gt=close.first_change_id if close else 0)
    if not close or not later.filter(code="month.reopened", data__month=month.code).exists():
        return []
    since, days = close.first_change_id, Q(day__range=(month.first, month.last))
    found = [
        *game_changes(since, Revision.objects.filter(days, stays_out=False)),
        *adjustment_changes(since, days & Q(stays_out=False)),
        *past_total_changes(since, Q(month=month.code)),
        *merge_changes(since, month, month),
    ]
    of_the_month = later.filter(code__startswith="month.", data__month=month.code)
    for change in of_the_month.exclude(code="month.closed").select_related("by"):
        member = tuple(Member.objects.filter(pk=change.data.get("member")))
        found.append(LateChange(change, _month_change(change), [], member))
    return sorted(found, key=lambda late: late.change.pk)


def _month_change(change: Change) -> str:
    changed = change.data.get("changed", {})
    if "rank_by" in changed:
        before, after = (ranking_labels()[key] for key in changed["rank_by"])
        return _("Ranked by: %(before)s → %(after)s") % {"before": before, "after": after}
    if keys := changed.get("then_by") or changed.get("and_then_by"):
        before, after = (ranking_labels()[key] if key else "–" for key in keys)
        return _("Tie-break: %(before)s → %(after)s") % {"before": before, "after": after}
    if "min_games" in changed:
        before, after = changed["min_games"]
        return _("Minimum games: %(before)s → %(after)s") % {"before": before, "after": after}
    return {
        "month.reopened": _("The month was reopened"),
        "month.guest": _("Now a guest, with no rank"),
        "month.ranked": _("No longer a guest"),
    }[change.code]


def game_changes(
    since: int,
    inside: QuerySet[Revision],
    counts: Callable[[int, list[int]], bool] = lambda game, members: True,
    most: int | None = None,
) -> Iterator[LateChange]:
    """Changes after `since` to games that were `inside`, and counted, before or after them.

    With `most`, only the latest so many, and a change to several games lists no moves.
    """
    late = Revision.objects.filter(game__in=inside.values("game"), change__gt=since)
    found = inside.filter(game__in=late.values("game")).values_list("game", "number", "players")
    members = members_by_id(player for *_key, players in found for player in players)
    ours = {(game, n) for game, n, ids in found if counts(game, [members[pk].pk for pk in ids])}
    touched = defaultdict(list)
    for change, game, n in late.order_by("change", "game").values_list("change", "game", "number"):
        if (game, n) in ours or (game, n - 1) in ours:
            touched[change].append((game, n))
    listed = list(touched.values())[-most if most else 0 :]
    wanted = Q(game__in={keys[0][0] for keys in listed} if most else late.values("game"))
    revisions = Revision.objects.filter(wanted)
    games = settled(revisions.select_related("change__by", "rule_version__rule_set"))
    by_key = {(each.revision.game_id, each.revision.number): each for each in games}
    for keys in listed:
        game, n = keys[0]
        made = step(by_key.get((game, n - 1)), by_key[game, n])
        what = _("%(action)s: %(games)s games") if keys[1:] else _("%(action)s: game %(game)s")
        what %= {"action": made.action, "game": game, "games": len(keys)}
        summed = [] if most and keys[1:] else keys
        old = [by_key[game, n - 1] for game, n in summed if (game, n - 1) in ours]
        new = [by_key[key] for key in summed if key in ours]
        yield LateChange(made.revision.change, what, moves(old, new))


def adjustment_changes(since: int, chosen: Q, admits: Admits = bool) -> Iterator[LateChange]:
    late = Adjustment.everything.filter(chosen, Q(change__gt=since) | Q(voided__gt=since))
    for each in late.select_related("member__merged_into", "change__by", "voided__by"):
        member = each.member.current
        for change, what, sign in (
            (each.change, _("Adjustment"), 1),
            (each.voided, _("An adjustment was voided"), -1),
        ):
            if change and change.pk > since and admits(member.pk):
                yield LateChange(
                    change, what, [ResultChange(member, sign * each.total, sign * each.marks)]
                )


def past_total_changes(since: int, chosen: Q, admits: Admits = bool) -> list[LateChange]:
    late = PastTotal.objects.filter(chosen, Q(change__gt=since) | Q(voided__gt=since))
    found: dict[int, LateChange] = {}
    for each in late.select_related("member__merged_into", "rule_set", "change__by", "voided__by"):
        member, tally = each.member.current, each.tally
        for change, what, sign in (
            (each.change, _("Past totals were added"), 1),
            (each.voided, _("Past totals were voided"), -1),
        ):
            if change and change.pk > since and admits(member.pk):
                move = ResultChange(member, sign * tally.total, sign * tally.marks)
                found.setdefault(change.pk, LateChange(change, what, [])).moves.append(move)
    return list(found.values())


def merge_changes(since: int, first: Month, last: Month, admits: Admits = bool) -> list[LateChange]:
    """Merges, and their undoing, that moved results in one of these months."""
    wordings = {
        "member.merged": _("Members were merged"),
        "member.unmerged": _("A merge was undone"),
    }
    changes = [
        change
        for change in Change.objects.filter(code__in=wordings, pk__gt=since).select_related("by")
        if any(first.code <= month <= last.code for month in change.data.get("months", ()))
    ]
    return pair_changes(changes, wordings, "into", admits)


def pair_changes(
    changes: list[Change], wordings: dict[str, str], other: str, admits: Admits
) -> list[LateChange]:
    """Changes whose data names two members, as `member` and as `other`."""
    keys = ("member", other)
    members = Member.objects.in_bulk({change.data[key] for change in changes for key in keys})
    pairs = ((change, tuple(members[change.data[key]] for key in keys)) for change in changes)
    return [
        LateChange(change, wordings[change.code] % change.data, [], pair)
        for change, pair in pairs
        if any(admits(member.pk) for member in pair)
    ]
