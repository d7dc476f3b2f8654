"""Storing a tournament's rounds, fitting them to who is here, and changing them by hand."""

from collections.abc import Sequence

from django.utils.translation import gettext_noop

from club.members.changes import log_change
from club.members.models import Account, Club, Member
from club.seasons.draws import check_one_by_standings, check_unplayed, save_round
from club.seasons.models import Round, TableAssignment, new_seed
from club.tournaments.drawing import OWN_PLAN, Draft, drafts, with_seats_exchanged
from club.tournaments.progress import Progress, changing
from club.tournaments.services.fillers import call_fillers
from scoring import Refusal
from scoring.seating import MAX_ROUNDS, Method


def draw_rounds(
    progress: Progress,
    method: str,
    rounds: int,
    by: Account | None,
    *,
    sit_out: bool = False,
    fillers: Sequence[Member] = (),
) -> None:
    """Adds rounds. Fillers complete the tables, unless the spare players are to `sit_out`."""
    first = len(progress.rounds) + 1
    _check_room(progress, first + rounds - 1)
    check_one_by_standings(method, rounds)
    if Method(method).needs_standings and progress.played < first - 1:
        sentence = gettext_noop("Round %(number)s has no result yet, so it is too early for that.")
        raise Refusal("bad_input", sentence, field="method", number=progress.played + 1)
    # Rounds that only follow on keep the seed, and with it the design that the first ones began.
    seed = progress.rounds[-1].seed if progress.rounds else new_seed()
    drawn = drafts(progress, first, [method] * rounds, seed, sit_out=sit_out)
    _replace(progress, first, drawn, "tournament.drawn", by, seed, fillers)


def add_plan(progress: Progress, plan: Sequence[Draft], by: Account | None) -> None:
    first = len(progress.rounds) + 1
    _check_room(progress, first + len(plan) - 1)
    _replace(progress, first, plan, "tournament.drawn", by, new_seed())


def redraw(
    progress: Progress,
    first: int,
    by: Account | None,
    *,
    sit_out: bool = False,
    fillers: Sequence[Member] = (),
) -> None:
    """Draws again from round `first`, for who is here now, each in the way that it was drawn."""
    methods = [each.method for each in progress.rounds[first - 1 :]]
    methods = [Method.RARELY.value if each == OWN_PLAN else each for each in methods]
    _check_room(progress, len(progress.rounds))
    drawn = drafts(progress, first, methods, seed := new_seed(), sit_out=sit_out)
    _replace(progress, first, drawn, "tournament.redrawn", by, seed, fillers)


def exchange_seats(progress: Progress, by: Account | None, fillers: Sequence[Member] = ()) -> None:
    """Keeps the tables of the rounds that have not begun, and changes only who came or left."""
    later = progress.rounds[progress.begun :]
    drawn = [draft for each in later if (draft := with_seats_exchanged(progress, each))]
    if not later or len(drawn) < len(later):
        sentence = gettext_noop("There is no free seat for everyone. Draw the rounds again.")
        raise Refusal("bad_input", sentence)
    with changing(progress.tournament, progress.version) as now:
        _check_not_begun(now, later[0].number)
        # In place, so that the codes on printed slips go on working.
        for each, draft in zip(later, _with_fillers(now, drawn, fillers, by), strict=True):
            for table in each.tables.all():
                if table.number in draft.seating:
                    table.players = draft.seating[table.number]
                    table.save(update_fields=["players"])
            each.tables.exclude(number__in=draft.seating).delete()
            _note_who_plays(now, each, draft)
            each.save(update_fields=["present", "resting"])
        log_change("tournament.refitted", by, season=now.tournament.pk, first=later[0].number)


def take_back(progress: Progress, first: int, by: Account | None) -> None:
    """Removes the rounds from `first` on, even one whose clock runs, if they have no result."""
    with changing(progress.tournament, progress.version) as now:
        check_unplayed(first, max(now.played, now.last_cut))
        now.tournament.own_rounds.filter(number__gte=first).delete()
        log_change("tournament.taken_back", by, season=now.tournament.pk, first=first)


def swap(progress: Progress, number: int, one: int, other: int, by: Account | None) -> None:
    """Two people exchange seats in a round. One of them may have had none."""
    with changing(progress.tournament, progress.version) as now:
        drawn = now.rounds[number - 1]
        tables = [table for table in drawn.open_tables if {one, other} & set(table.ids)]
        movable = {*now.unseated(drawn), *(pk for table in tables for pk in table.ids)}
        if one == other or not tables or not movable.issuperset((one, other)):
            sentence = gettext_noop("Choose two people. A table with a result stays as it is.")
            raise Refusal("bad_input", sentence)
        if len(now.stages([one, other, *(pk for table in tables for pk in table.ids)])) > 1:
            raise Refusal("bad_input", gettext_noop("Finalists play only among themselves."))
        for table in tables:
            table.players = [{one: other, other: one}.get(pk, pk) for pk in table.ids]
            table.save(update_fields=["players"])
        seated = {pk for table in drawn.tables.all() for pk in table.players}
        resting = {one, other, *drawn.plan.resting}.intersection(now.to_seat) - seated
        Round.objects.filter(pk=drawn.pk).update(resting=sorted(resting))
        who = {"member": one, "partner": other}
        log_change("tournament.swapped", by, "", season=now.tournament.pk, round=number, **who)


def set_dropped(progress: Progress, table: TableAssignment, by: Account | None, to: bool) -> None:
    """A dropped table will have no result, so that nothing waits for it."""
    with changing(progress.tournament, progress.version):
        stored = TableAssignment.objects.with_state().filter(pk=table.pk)
        if stored.get().is_played:
            check_unplayed(table.in_round.number, table.in_round.number)
        stored.update(is_dropped=to)
        where = {"round": table.in_round.number, "table": table.number}
        code = "tournament.dropped" if to else "tournament.undropped"
        log_change(code, by, "", season=progress.tournament.pk, **where)


def _check_room(progress: Progress, last: int) -> None:
    if last > MAX_ROUNDS:
        sentence = gettext_noop("A draw has from 1 to %(most)s rounds.")
        raise Refusal("bad_input", sentence, field="rounds", most=MAX_ROUNDS)
    if len(progress.to_seat) < 2:
        raise Refusal("too_few_players", gettext_noop("Add the entrants first."))


def _check_not_begun(now: Progress, first: int) -> None:
    if first <= now.begun:
        sentence = gettext_noop("Round %(number)s has begun, so it stays as it is.")
        raise Refusal("stale", sentence, number=now.begun)


def _replace(
    progress: Progress,
    first: int,
    drawn: Sequence[Draft],
    code: str,
    by: Account | None,
    seed: int,
    fillers: Sequence[Member] = (),
) -> None:
    with changing(progress.tournament, progress.version) as now:
        _check_not_begun(now, first)
        tournament, last = now.tournament, first + len(drawn) - 1
        sizes = {"first": first, "last": last, "players": len(now.to_seat)}
        change = log_change(
            code if drawn else "tournament.kept", by, "", season=tournament.pk, **sizes
        )
        tournament.own_rounds.filter(number__gte=first).delete()
        if code == "tournament.redrawn":  # The organiser has chosen to keep the rounds before.
            tournament.own_rounds.filter(number__gt=now.begun).update(present=now.to_seat)
        day = min(max(Club.load().today(), tournament.first), tournament.last)
        shared = {"tournament": tournament, "day": day, "rule_set": tournament.rule_set}
        for number, draft in enumerate(_with_fillers(now, drawn, fillers, by), start=first):
            new = Round(number=number, method=draft.method, seed=seed, change=change, **shared)
            _note_who_plays(now, new, draft)
            save_round(new, draft.seating)


def _with_fillers(
    now: Progress, drawn: Sequence[Draft], chosen: Sequence[Member], by: Account | None
) -> list[Draft]:
    """Puts real fillers in place of the negative ids."""
    lowest = min([0, *(min(table) for draft in drawn for table in draft.seating.values())])
    called = call_fillers(now, -lowest, by, chosen=chosen)
    return [
        Draft(method, {n: [called[-1 - p] if p < 0 else p for p in t] for n, t in seating.items()})
        for method, seating in drawn
    ]


def _note_who_plays(now: Progress, drawn: Round, draft: Draft) -> None:
    drawn.present = now.to_seat
    drawn.resting = sorted(set(now.to_seat).difference(*draft.seating.values()))
