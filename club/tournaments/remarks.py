"""What a tournament's seating could not satisfy, however it was made."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext as _

from club.seasons.draws import repeats_remark
from club.seasons.models import Round
from club.tournaments.drawing import compatriots, kept_tables, team_mates
from club.tournaments.progress import Progress
from scoring.seating import RoundPlan, meetings, seated_together

_NAMED = 5  # more are only counted


def repeats_before_cut(progress: Progress, drawn: Round) -> Iterable[str]:
    """Of all the rounds before any cut. Meeting a filler again is no repeat."""
    end, fillers = progress.cuts[0].after if progress.cuts else None, progress.fillers
    plans = [
        RoundPlan(tuple(tuple(p for p in table if p not in fillers) for table in each.plan.tables))
        for each in progress.rounds[:end]
    ]
    return repeats_remark(plans) if drawn.number <= len(plans) else ()


def remarks_on(progress: Progress, drawn: Round) -> Iterator[str]:
    before = meetings(each.plan for each in progress.rounds[: drawn.number - 1])
    label = {m.pk: m.label for table in drawn.tables.all() for m in table.members}
    again = [pair for pair in meetings([drawn.plan]) if pair in before]
    pairs = {
        _("Meeting again"): [pair for pair in again if set(pair).isdisjoint(progress.fillers)],
        _("Team-mates at one table"): seated_together([drawn.plan], team_mates(progress)),
        _("Same country or club at one table"): seated_together(
            [drawn.plan], compatriots(progress)
        ),
        _("Fillers at one table"): seated_together([drawn.plan], [progress.fillers]),
    }
    if len(drawn.plan.tables) > 1:
        for heading, found in pairs.items():
            yield from _listed(heading, [f"{label[a]} – {label[b]}" for a, b in found])
    kept = kept_tables(progress)
    moved = [p for t in drawn.tables.all() for p in t.ids if kept.get(p, t.number) != t.number]
    yield from _listed(_("Not at the table that they keep"), [label[pk] for pk in moved])


def first_few(names: Sequence[str]) -> str:
    return " / ".join(names[:_NAMED]) + " …" * (len(names) > _NAMED)


def _listed(heading: str, names: Sequence[str]) -> Iterator[str]:
    if names:
        values = {"heading": heading, "count": len(names), "names": first_few(names)}
        yield _("%(heading)s (%(count)s): %(names)s") % values
