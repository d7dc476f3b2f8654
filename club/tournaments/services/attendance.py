"""Who is here: checking in, withdrawing and coming back. The draw is fitted to it afterwards."""

from collections.abc import Collection

from django.utils.translation import gettext_noop

from club.members.changes import log_change
from club.members.models import Account, entries_of
from club.seasons.models import Competition, Entrant
from club.tournaments.progress import Progress, changing
from club.tournaments.services.cuts import successors
from club.tournaments.services.entrants import check_size
from club.tournaments.services.fillers import call_fillers
from scoring import Refusal


def check_in(tournament: Competition, pk: int, by: Account | None, *, is_here: bool = True) -> None:
    """Checking in someone who had withdrawn, or had not come, brings them back."""
    with changing(tournament) as now:
        entrant = _entrant(now, pk)
        is_back = is_here and entrant.is_withdrawn
        if is_back or entrant.is_checked_in != is_here:
            check_size(tournament, len(now.players) + is_back)
            entrant.is_checked_in = is_here
            entrant.is_withdrawn &= not is_here
            entrant.save(update_fields=["is_checked_in", "is_withdrawn"])
            code = "tournament.checked_in" if is_here else "tournament.checked_out"
            log_change(code, by, season=tournament.pk, member=pk)


def close_check_in(
    tournament: Competition, missing: Collection[int | None], by: Account | None
) -> None:
    """Withdraws those who have not checked in, if they are all among the `missing` as seen."""
    with changing(tournament) as now:
        if now.begun:
            sentence = gettext_noop("Play has begun. Withdraw each entrant from the list instead.")
            raise Refusal("stale", sentence)
        if any(each.member.pk not in missing for each in now.unchecked):
            sentence = gettext_noop("Someone else has changed the list. Look at it again first.")
            raise Refusal("stale", sentence)
        absent = Entrant.objects.filter(pk__in=[each.pk for each in now.unchecked])
        if players := absent.update(is_withdrawn=True):
            log_change("tournament.check_in_closed", by, season=tournament.pk, players=players)


def withdraw(
    tournament: Competition,
    pk: int,
    by: Account | None,
    *,
    leaves_seat: bool = False,
    successor: int | None = None,
) -> None:
    """With `leaves_seat`, a filler takes their seat in the round that has begun.

    A finalist's place goes to the next. `successor` chooses among several who are level.
    """
    with changing(tournament) as now:
        entrant = _entrant(now, pk)
        if entrant.is_withdrawn:
            raise Refusal("stale", gettext_noop("They have withdrawn already."))
        _pass_on_place(now, entrant, successor, by)
        entries = tournament.entrants.filter(member__in=entries_of(pk))
        entries.update(is_withdrawn=True, is_checked_in=False, cuts_passed=entrant.cuts_passed)
        if leaves_seat and (table := now.open_seat(pk)):
            (filler,) = call_fillers(now, 1, by, busy=table.in_round.plan.playing)
            table.players = [filler if each == pk else each for each in table.ids]
            table.save(update_fields=["players"])
        log_change("tournament.withdrew", by, season=tournament.pk, member=pk)


def _pass_on_place(now: Progress, leaver: Entrant, chosen: int | None, by: Account | None) -> None:
    next_ones = [row.member.pk for row in successors(now, leaver)]
    if not next_ones:
        return
    if chosen is None and len(next_ones) == 1:
        (chosen,) = next_ones
    if chosen not in next_ones:
        sentence = gettext_noop("Choose who takes the place in the final.")
        raise Refusal("bad_input", sentence, field="successor")
    Entrant.objects.filter(pk=now.entrants[chosen].pk).update(cuts_passed=leaver.cuts_passed)
    leaver.cuts_passed -= 1
    log_change("tournament.moved_up", by, season=now.tournament.pk, member=chosen)


def _entrant(now: Progress, pk: int) -> Entrant:
    if pk not in now.entrants:
        raise Refusal("stale", gettext_noop("That person is no longer on the entry list."))
    return now.entrants[pk]
