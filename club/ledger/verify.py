"""Checking results and totals against what was entered, and rebuilding them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.bulk import BATCH
from club.base.dates import Month
from club.base.text import error_message
from club.ledger import past_totals
from club.ledger.models import (
    ALL_TIME,
    Adjustment,
    Game,
    PastTotal,
    Result,
    Revision,
    RuleSet,
    Total,
)
from club.ledger.totals import (
    ResultRow,
    TotalChanges,
    players_of,
    replace_results,
    results_of,
    stored_results,
    stored_totals,
)
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Change, Member
from scoring import Refusal
from scoring.standings.tally import Tally


class Fault(NamedTuple):
    sentence: str
    is_derived: bool  # so `rebuild` mends it


def faults() -> Iterator[Fault]:
    yield from _adjustment_faults()
    yield from _past_total_faults()
    expected = _without_games()
    for games in _batches_of_games():
        revisions = Revision.objects.filter(game__in=games).select_related("rule_version")
        by_game = defaultdict(list)
        for revision in revisions.order_by("game", "number"):
            by_game[revision.game_id].append(revision)
        stored = defaultdict(list)
        for result in stored_results(
            Result.everything.filter(game__in=games).order_by("game", "seat")
        ):
            stored[result.game_id].append(result)
        damage = {game.pk: _damage(game, by_game[game.pk]) for game in games}
        members = players_of(by_game[pk][-1] for pk in damage if not damage[pk])
        for pk, sentence in damage.items():
            # A damaged game's stored results stand in, so that it is reported once.
            right = stored[pk] if sentence else results_of(by_game[pk][-1], members)
            expected.add_results(right)
            if sentence:
                yield Fault(sentence, is_derived=False)
            yield from _result_faults(pk, stored[pk], right)
    yield from _total_faults(expected)


def rebuild(by: Account | None) -> None:
    with write_transaction():
        if any(not fault.is_derived for fault in faults()):
            sentence = gettext_noop(
                "Nothing was rebuilt, because what was entered is itself damaged. Restore a backup."
            )
            raise Refusal("damaged", sentence)
        Result.everything.all().delete()
        Total.objects.all().delete()
        for games in _batches_of_games():
            replace_results(list(Revision.objects.current().filter(game__in=games)))
        _without_games().store()
        log_change("totals.rebuilt", by)


def _batches_of_games() -> Iterator[list[Game]]:
    after = 0
    while games := list(Game.objects.filter(pk__gt=after).order_by("pk")[:BATCH]):
        yield games
        after = games[-1].pk


def _without_games() -> TotalChanges:
    changes = TotalChanges()
    for adjustment in Adjustment.everything.filter(voided=None).select_related("member"):
        changes.add_adjustment(adjustment)
    for past in PastTotal.objects.standing():
        changes.add_past_total(past)
    return changes


def _adjustment_faults() -> Iterator[Fault]:
    stored = {adjustment.change_id: adjustment for adjustment in Adjustment.everything.all()}
    voided = {c.data.get("added"): c.pk for c in Change.objects.filter(code="adjustment.voided")}
    for change in Change.objects.filter(code="adjustment.added"):
        found = stored.get(change.pk)
        as_logged = found and found.as_logged.items() <= change.data.items()
        if not (found and as_logged and found.voided_id == voided.get(change.pk)):
            sentence = _("The adjustment of %(day)s (log entry %(entry)s) is missing or altered.")
            yield Fault(sentence % {"day": change.data.get("day"), "entry": change.pk}, False)


def _past_total_faults() -> Iterator[Fault]:
    voids = Change.objects.filter(code=past_totals.VOIDED)
    voided = {pk: change.pk for change in voids for pk in change.data["ids"]}
    for change in Change.objects.filter(code=past_totals.ADDED):
        table = list(change.past_totals.all())
        is_whole = past_totals.seal_of(table) == change.data["seal"]
        if not is_whole or any(each.voided_id != voided.get(each.pk) for each in table):
            sentence = _("The past totals of log entry %(entry)s are missing or altered.")
            yield Fault(sentence % {"entry": change.pk}, is_derived=False)


def _damage(game: Game, revisions: Sequence[Revision]) -> str:
    if not revisions or not game.current == revisions[-1].number == len(revisions):
        return _("Game %(game)s: a revision is missing or out of place.") % {"game": game.pk}
    for revision in revisions:
        if revision.seal != revision.expected_checksum():
            sentence = _("Game %(game)s: revision %(number)s, or its rule, was altered.")
            return sentence % {"game": game.pk, "number": revision.number}
    try:
        _settlement = revisions[-1].settlement
    except Refusal as refusal:
        return _("Game %(game)s can't be settled: %(why)s") % {
            "game": game.pk,
            "why": error_message(refusal),
        }
    return ""


def _result_faults(
    game: int, stored: Sequence[ResultRow], right: Sequence[ResultRow]
) -> Iterator[Fault]:
    if [result.seat for result in stored] != [result.seat for result in right]:
        sentence = _("Game %(game)s: it has %(found)s results, but should have %(right)s.")
        yield Fault(sentence % {"game": game, "found": len(stored), "right": len(right)}, True)
        return
    for found, expected in zip(stored, right, strict=True):
        if found != expected:
            sentence = _("Game %(game)s, result of %(name)s: %(differences)s.")
            name = Member.objects.get(pk=expected.member_id).label
            values = {"game": game, "name": name, "differences": _differences(found, expected)}
            yield Fault(sentence % values, is_derived=True)


def _total_faults(expected: TotalChanges) -> Iterator[Fault]:
    stored = {key: tally for key, (_pk, tally) in stored_totals(Total.objects.all()).items()}
    sums, names, rule_sets = expected.sums(), Member.objects.in_bulk(), RuleSet.objects.in_bulk()
    for key in sorted({*stored, *sums}):
        month, rule_set, member = key
        if differences := _differences(stored.get(key, Tally()), sums.get(key, Tally())):
            values = {
                "name": names.get(member, member),
                "period": _("all time") if month == ALL_TIME else Month.from_code(month),
                "rule": rule_sets.get(rule_set, rule_set),
                "differences": differences,
            }
            sentence = _("Total of %(name)s, %(period)s, %(rule)s: %(differences)s.")
            yield Fault(sentence % values, is_derived=True)


def _differences(found: ResultRow | Tally, right: ResultRow | Tally) -> str:
    sentence = _("%(field)s is %(found)s but should be %(right)s")
    return "; ".join(
        _differences(one, other)
        if isinstance(one, Tally) and isinstance(other, Tally)
        else sentence % {"field": field, "found": one, "right": other}
        for field, one, other in zip(found._fields, found, right, strict=True)
        if one != other
    )
