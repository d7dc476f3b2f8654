"""The one thing that the organiser should do next."""

from datetime import date
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from club.seasons.models import round_names
from club.tournaments.progress import Progress


class Step(NamedTuple):
    state: str  # a sentence on how things stand
    action: str
    route: str
    arguments: tuple[int, ...] = ()  # those after the tournament's id


def next_step(progress: Progress, today: date) -> tuple[Step, str]:
    """Returns the step and its address."""
    step = _before_play(progress, today) or _in_play(progress) or _between_rounds(progress)
    return step, reverse(
        f"tournaments:{step.route}", args=[progress.tournament.pk, *step.arguments]
    )


def _before_play(progress: Progress, today: date) -> Step | None:
    if progress.tournament.is_finished:
        return Step(_("The tournament is over."), _("Results and prizes"), "table")
    if len(progress.players) < progress.seats and not progress.rounds:
        return Step(_("Who is playing?"), _("Add entrants"), "add_entrants")
    missing, everyone = len(progress.unchecked), len(progress.players)
    if progress.takes_check_in and (today >= progress.tournament.first or missing < everyone):
        counts = {"here": everyone - missing, "all": everyone}
        return Step(_("%(here)s of %(all)s have checked in.") % counts, _("Check-in"), "check_in")
    if progress.is_outdated:
        return Step(_("Someone has come or left since the draw."), _("Update the seating"), "refit")
    return None


def _in_play(progress: Progress) -> Step | None:
    if not (current := progress.current):
        return None
    counts = {
        "round": current.name,
        "out": len(current.open_tables),
        "tables": len(current.tables.all()),
    }
    if current.number <= progress.begun:
        state = _("%(round)s: %(out)s of %(tables)s tables have no result yet.") % counts
        return Step(state, _("Enter results"), "enter", (current.number,))
    state = _("%(round)s is drawn.") % counts
    if progress.tournament.round_minutes:
        return Step(state, _("Start the clock"), "clock")
    return Step(state, _("Enter results"), "enter", (current.number,))


def _between_rounds(progress: Progress) -> Step:
    tournament, done = progress.tournament, len(progress.rounds)
    if done:
        state = _("%(round)s is over.") % {"round": progress.rounds[-1].name}
    else:
        state = _("Entrants: %(count)s.") % {"count": len(progress.players)}
    is_named = done > progress.last_cut and done in round_names(tournament)
    if is_named and len(progress.to_seat) > progress.seats:  # a semi-final
        return Step(state, _("Cut to a final"), "cut")
    if done == progress.last_cut or done < (tournament.planned_rounds or done + 1):
        return Step(state, _("Draw round %(number)s") % {"number": done + 1}, "draw")
    if tournament.hidden_from:
        return Step(state, _("Reveal the standings"), "reveal")
    return Step(state, _("Finish, and give the prizes"), "finish")
