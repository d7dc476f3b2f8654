"""Reading and storing drawn rounds, for a day's draw and for a tournament alike.

A draw can take a second or two, so it is worked out before the club's lock is taken, and stored
only if what it was drawn from is still as it was.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext, gettext_noop, ngettext

from club.league.standings import Shown
from club.ledger.models import MAX_TABLE
from club.members.models import Member
from club.members.roster import in_reading_order, members_by_id
from club.seasons.models import Round, TableAssignment
from scoring import Refusal
from scoring.seating import Method, RoundPlan, meetings, table_numbers

Seating = Mapping[int, Sequence[int]]  # member ids in seat order, by the table's number


def load_rounds(
    rounds: QuerySet[Round], shown: Shown = lambda member: member
) -> tuple[list[Round], dict[int, Member]]:
    """Returns the rounds with their tables and people, and who each id in them now is."""
    loaded = list(rounds.prefetch_related(Prefetch("tables", TableAssignment.objects.with_state())))
    tables = [table for each in loaded for table in each.tables.all()]
    ids = [pk for each in loaded for pk in (*each.present, *each.resting)]
    ids += [pk for table in tables for pk in table.players]
    members = {pk: shown(member) for pk, member in members_by_id(ids).items()}
    for table in tables:
        table.members = [members[pk] for pk in table.players]
    for each in loaded:
        each.sitting_out = in_reading_order({members[pk] for pk in each.resting})
    return loaded, members


def check_version(now: object, seen: object) -> None:
    if now != seen:
        sentence = gettext_noop(
            "The draw was changed after this page was opened, so nothing more was done. "
            "Look at it before you try again."
        )
        raise Refusal("stale", sentence)


def check_unplayed(first: int, played: int) -> None:
    """Refuses to replace the rounds from `first` on, if round `played` is among them."""
    if first <= played:
        sentence = gettext_noop("Round %(number)s already has a result, so it stays as it is.")
        raise Refusal("bad_input", sentence, field="first", number=played)


def check_one_by_standings(method: str, rounds: int) -> None:
    if rounds > 1 and Method(method).needs_standings:
        sentence = gettext_noop("Standings change with every round, so draw one round at a time.")
        raise Refusal("bad_input", sentence, field="rounds")


def best_first(present: Sequence[int], ranked: Sequence[int], seed: int) -> list[int]:
    """Orders `present` as in `ranked`. Those who are not in it come last, at random."""
    position = {pk: at for at, pk in enumerate(ranked)}
    by_lot = Random(seed).sample(present, len(present))
    return sorted(by_lot, key=lambda pk: position.get(pk, len(ranked)))


def numbered(
    plan: RoundPlan, *, taken: Collection[int] = (), kept: Mapping[int, int] | None = None
) -> Seating:
    """Gives the tables the lowest numbers that are not `taken`, or one that a player has `kept`."""
    free = (number for number in range(1, MAX_TABLE + 1) if number not in taken)
    numbers = table_numbers(plan, free, kept or {})
    if len(numbers) < len(plan.tables):
        sentence = gettext_noop("Tables are numbered from 1 to %(last)s.")
        raise Refusal("bad_input", sentence, field="players", last=MAX_TABLE)
    return dict(zip(numbers, plan.tables, strict=True))


def save_round(drawn: Round, seating: Seating) -> None:
    drawn.save()
    TableAssignment.objects.bulk_create(
        TableAssignment(round=drawn, number=number, players=players)
        for number, players in seating.items()
    )


def repeats_remark(plans: Sequence[RoundPlan]) -> Iterable[str]:
    """A sentence on the pairs who meet again, or none while there is only one round."""
    if pairs := sum(times > 1 for times in meetings(plans).values()):
        yield ngettext(
            "%(pairs)s pair meets more than once.", "%(pairs)s pairs meet more than once.", pairs
        ) % {"pairs": pairs}
    elif len(plans) > 1:
        yield gettext("No pair meets twice.")
