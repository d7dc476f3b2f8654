"""Two members who turn out to be one person. Revisions keep their ids, so it can be undone."""

from collections.abc import Mapping

from django.utils.translation import gettext_noop

from club.base.dates import Month
from club.ledger.closing import check_open
from club.ledger.derived import Movements, players_of, replace_results
from club.ledger.door import BATCH
from club.ledger.models import Adjustment, Result, Revision
from club.members.journal import log, writing
from club.members.models import Account, Change, Member
from scoring import Refusal


def merge(member: Member, into: Member, by: Account | None, reason: str = "") -> None:
    with writing():
        member, into = (Member.objects.get(pk=each.pk) for each in (member, into))
        if member.merged_into_id == into.pk:
            return
        if member == into or member.merged_into_id or into.merged_into_id:
            sentence = gettext_noop("Choose two different members who are not merged already.")
            raise Refusal("bad_input", sentence, field="into")
        if (game := _shared_game(member, into)) is not None:
            sentence = gettext_noop(
                "They sat at one table in game %(game)s, so they are two people."
            )
            raise Refusal("same_table", sentence, field="into", game=game)
        # Those merged into this member earlier follow, so that no pointer leads to another.
        followers = sorted(member.merged.values_list("pk", flat=True))
        months = _repoint(member, dict.fromkeys([member.pk, *followers], into.pk))
        log(
            "member.merged",
            by,
            reason,
            member=member.pk,
            into=into.pk,
            followers=followers,
            months=months,
        )


def unmerge(member: Member, by: Account | None, reason: str = "") -> None:
    """Games entered under the remaining member since the merge stay theirs."""
    with writing():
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
        log("member.unmerged", by, reason, member=member.pk, into=into.pk, months=months)


def _shared_game(one: Member, other: Member) -> int | None:
    theirs = Result.objects.filter(member=other).values("game")
    if result := Result.objects.filter(member=one, game__in=theirs).first():
        return result.game_id
    voided = Revision.objects.current().filter(void=True)  # They can be brought back.
    members = players_of(voided)
    shared = (game for game in voided if {one, other} <= {members[pk] for pk in game.players})
    return next((game.game_id for game in shared), None)


def _repoint(holder: Member, pointers: Mapping[int, int | None]) -> list[int]:
    """Moves these members' figures away from `holder`, and returns the months that they are in."""
    held = Revision.objects.counted().filter(game__in=holder.results.values("game"))
    games = [revision for revision in held if pointers.keys() & revision.players]
    adjustments = Adjustment.objects.filter(member__in=pointers, voided=None).select_related(
        "member"
    )
    days = {*(game.day for game in games), *adjustments.values_list("day", flat=True)}
    check_open(days)

    movements = Movements()
    for adjustment in adjustments.all():
        movements.add_adjustment(adjustment, times=-1)
    for pk, into in pointers.items():
        Member.objects.filter(pk=pk).update(merged_into=into)
    for adjustment in adjustments.all():
        movements.add_adjustment(adjustment)
    movements.store()
    for start in range(0, len(games), BATCH):
        replace_results(games[start : start + BATCH])
    return sorted({Month.of(day).code for day in days})
