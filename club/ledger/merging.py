"""Two members who turn out to be one person. Revisions keep their ids, so it can be undone."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from club.base import hooks
from club.base.bulk import BATCH
from club.base.dates import Month
from club.ledger.models import ALL_TIME, Adjustment, PastTotal, Result, Revision
from club.ledger.month_close import check_open
from club.ledger.spellings import is_erased
from club.ledger.totals import TotalChanges, players_of, replace_results
from club.members.changes import log_change, write_transaction
from club.members.house_rules import has_results_before
from club.members.models import Account, Change, Member, entries_of
from club.members.roster import change_member, reclaim_number
from club.members.status import inherit_ended_years
from scoring import Refusal

# What each detail is by default. Any other value wins over it in a merge.
_DEFAULTS: dict[str, object] = {
    "reading": "",
    "nickname": "",
    "number": "",
    "group": None,
    "country": "",
    "note": "",
    "starting_grade": 0,
    "is_staff": False,
    "is_guest": True,
    "is_retired": True,
    "pays_no_fee": False,
}


def merge(member: Member, into: Member, by: Account | None, reason: str = "") -> None:
    with write_transaction() as club:
        member, into = (Member.objects.get(pk=each.pk) for each in (member, into))
        if member.merged_into_id == into.pk:
            return
        check_mergeable(member, into)
        # Those merged into this member earlier follow, so that no pointer leads to another.
        followers = sorted(member.merged.values_list("pk", flat=True))
        this_year = club.first_day_of_this_year()
        of_old = [each for each in (member, into) if has_results_before(this_year, each)]
        months = _repoint(member, dict.fromkeys([member.pk, *followers], into.pk))
        log_change(
            "member.merged",
            by,
            reason,
            member=member.pk,
            into=into.pk,
            followers=followers,
            months=months,
        )
        # In ended years, the entry that played counts. If both did, the ranked one does.
        if of_old == [member]:
            inherit_ended_years(into, member, club)
        gained = gained_by_merge(member, into)
        past = gained.keys() & {"is_guest"} if member in of_old and into in of_old else ()
        change_member(into, by, is_from_merge=True, in_past_too=past, **gained)


def check_mergeable(member: Member, into: Member) -> None:
    if member == into or member.merged_into_id or into.merged_into_id:
        sentence = gettext_noop("Choose two different members who are not merged already.")
        raise Refusal("bad_input", sentence, field="into")
    if (game := _shared_game(member, into)) is not None:
        sentence = gettext_noop("They sat at one table in game %(game)s, so they are two people.")
        raise Refusal("same_table", sentence, field="into", game=game)
    for check in hooks.MERGE_CHECKS:
        check(member, into)
    check_open(_records_of(member, [member.pk, *member.merged.values_list("pk", flat=True)]).days)


def unmerge(member: Member, by: Account | None) -> None:
    """Games entered under the remaining member since the merge stay theirs."""
    with write_transaction():
        into = Member.objects.get(pk=member.pk).merged_into
        if into is None:
            return
        merges = Change.objects.filter(code="member.merged").order_by("pk")
        latest = {change.data["member"]: change for change in merges}
        followers = into.merged.filter(pk__in=latest[member.pk].data["followers"])
        pointers: dict[int, int | None] = {
            follower.pk: member.pk
            for follower in followers
            if latest[follower.pk].pk < latest[member.pk].pk
        }
        months = _repoint(into, pointers | {member.pk: None})
        log_change("member.unmerged", by, member=member.pk, into=into.pk, months=months)
        for pk in (into.pk, member.pk):
            _revert_merged_details(entries_of(pk).order_by("pk"), by)
        reclaim_number(member.pk)


def _shared_game(one: Member, other: Member) -> int | None:
    theirs = Result.everything.filter(member=other).values("game")
    if result := Result.everything.filter(member=one, game__in=theirs).first():
        return result.game_id
    voided = Revision.objects.current().filter(void=True)  # They can be brought back.
    members = players_of(voided)
    shared = (game for game in voided if {one, other} <= {members[pk] for pk in game.players})
    return next((game.game_id for game in shared), None)


class _MemberRecords(NamedTuple):
    games: list[Revision]
    adjustments: QuerySet[Adjustment]
    past_totals: QuerySet[PastTotal]
    days: set[date]


def _records_of(holder: Member, ids: Collection[int]) -> _MemberRecords:
    """Returns the games, adjustments and past totals of `holder` entered under one of these ids."""
    counted = Revision.objects.counted().filter(game__in=holder.results.values("game"))
    games = [revision for revision in counted if any(pk in ids for pk in revision.players)]
    adjustments = Adjustment.everything.filter(member__in=ids, voided=None).select_related("member")
    days = {*(game.day for game in games), *adjustments.values_list("day", flat=True)}
    past_totals = PastTotal.objects.standing().filter(member__in=ids)
    days.update(past_totals.exclude(month=ALL_TIME).values_list("first", flat=True))
    return _MemberRecords(games, adjustments, past_totals, days)


def _repoint(holder: Member, pointers: Mapping[int, int | None]) -> list[int]:
    """Moves these members' figures away from `holder`, and returns the months that they are in."""
    games, adjustments, past_totals, days = _records_of(holder, pointers.keys())
    check_open(days)

    changes = TotalChanges()

    def count(times: int) -> None:
        for adjustment in adjustments.all():
            changes.add_adjustment(adjustment, times)
        for past in past_totals.all():
            changes.add_past_total(past, times)

    count(times=-1)
    for pk, into in pointers.items():
        Member.objects.filter(pk=pk).update(merged_into=into)
    count(times=1)
    changes.store()
    for start in range(0, len(games), BATCH):
        replace_results(games[start : start + BATCH])
    return sorted({Month.of(day).code for day in days})


def gained_by_merge(member: Member, into: Member) -> dict[str, object]:
    """The details that `into` takes from `member`. Someone erased gets no nickname back."""
    if is_erased(into):
        return {}
    return {
        field: getattr(member, field)
        for field, default in _DEFAULTS.items()
        if getattr(into, field) == default != getattr(member, field)
    }


def _revert_merged_details(entries: Iterable[Member], by: Account | None) -> None:
    """Resets any detail of one person's entries that came from a member no longer merged in."""
    taken = {entry: _fields_from_merge(entry) for entry in entries}
    for entry, fields in taken.items():
        details = {}
        for field in fields:
            own = [getattr(other, field) for other in taken if field not in taken[other]]
            if getattr(entry, field) not in own:
                said = (value for value in own if value != _DEFAULTS[field])
                details[field] = next(said, _DEFAULTS[field])
        change_member(
            entry, by, is_from_merge=True, in_past_too=details.keys() & {"is_guest"}, **details
        )


def _fields_from_merge(member: Member) -> set[str]:
    """Returns the fields that were filled by a merge, and have not been edited since."""
    changes = Change.objects.filter(code="member.changed", data__member=member.pk).order_by("pk")
    latest = {field: change for change in changes for field in change.data["fields"]}
    return {
        field
        for field, change in latest.items()
        if change.data.get("from_merge") and getattr(member, field) != _DEFAULTS[field]
    }
