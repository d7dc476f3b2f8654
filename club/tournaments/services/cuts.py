"""Cutting to a final table or a top group, and taking that back."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import F
from django.utils.translation import gettext_noop

from club.league.standings import MemberStanding
from club.members.changes import log_change
from club.members.models import Account
from club.seasons.draws import check_unplayed
from club.seasons.models import Cut, Entrant
from club.tournaments.progress import Progress, changing
from club.tournaments.services.hiding import check_nothing_hidden
from club.tournaments.standings import standings_of
from scoring import Refusal


class CutLine(NamedTuple):
    through: list[MemberStanding]
    tied: list[MemberStanding]  # level across the line, so that the organiser has to choose


def contenders(progress: Progress, cuts: int, after: int) -> list[MemberStanding]:
    """Those who still play and have passed that many cuts, best first as of round `after`."""
    ids = {pk for pk in progress.players if progress.entrants[pk].cuts_passed == cuts}
    rows = standings_of(progress.tournament, after).rows
    return [row for row in rows if row.member.pk in ids and row.rank]


def cut_line(rows: list[MemberStanding], size: int) -> CutLine:
    if len(rows) <= size or rows[size - 1].rank != rows[size].rank:
        return CutLine(rows[:size], [])
    tied = [row for row in rows if row.rank == rows[size].rank]
    return CutLine(rows[: rows.index(tied[0])], tied)


def successors(progress: Progress, finalist: Entrant) -> list[MemberStanding]:
    """Who is next for the place of a finalist who withdraws before the final: several, if level."""
    is_finalist = progress.cuts and finalist.cuts_passed == len(progress.cuts)
    if not is_finalist or progress.begun > progress.last_cut:
        return []
    line = cut_line(contenders(progress, len(progress.cuts) - 1, progress.last_cut), 1)
    return line.through + line.tied


def check_may_cut(progress: Progress) -> None:
    check_nothing_hidden(progress.tournament)
    if progress.begun <= progress.last_cut:
        raise Refusal("bad_input", gettext_noop("Play a round before making a cut."))
    if out := progress.tables_out:
        sentence = gettext_noop("Round %(number)s still lacks results. Enter them first.")
        raise Refusal("bad_input", sentence, number=out[0].in_round.number)


def make_cut(
    progress: Progress, cut: Cut, size: int, by: Account | None, chosen: Collection[int] = ()
) -> None:
    """Cuts after the last round played, and removes any later ones. `chosen` settles a tie."""
    with changing(progress.tournament, progress.version) as now:
        check_may_cut(now)
        rows = contenders(now, len(now.cuts), now.begun)
        if size % now.seats or not 0 < size < len(rows):
            sentence = gettext_noop("Choose whole tables, of fewer players than there are now.")
            raise Refusal("bad_input", sentence, field="size")
        line = cut_line(rows, size)
        going = line.through + [row for row in line.tied if row.member.pk in chosen]
        if len(going) != size:
            sentence = gettext_noop("These are level on the line. Choose %(count)s of them.")
            raise Refusal("bad_input", sentence, field="tied", count=size - len(line.through))
        cut.tournament, cut.after = now.tournament, now.begun
        cut.save()
        now.tournament.own_rounds.filter(number__gt=cut.after).delete()
        finalists = [now.entrants[row.member.pk].pk for row in going]
        Entrant.objects.filter(pk__in=finalists).update(cuts_passed=F("cuts_passed") + 1)
        log_change("tournament.cut", by, season=cut.tournament_id, round=cut.after, players=size)


def take_back_cut(progress: Progress, by: Account | None) -> None:
    """Removes the last cut, with the rounds that were drawn after it."""
    with changing(progress.tournament, progress.version) as now:
        if not now.cuts:
            return
        check_unplayed(now.last_cut + 1, now.played)
        tournament, cuts = now.tournament, len(now.cuts)
        tournament.own_rounds.filter(number__gt=now.last_cut).delete()
        tournament.entrants.filter(cuts_passed=cuts).update(cuts_passed=cuts - 1)
        log_change("tournament.cut_taken_back", by, season=tournament.pk, round=now.last_cut)
        now.cuts[-1].delete()
