"""Finishing a season or a tournament, which stores its tables and awards, and reopening it."""

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext, gettext_noop

from club.base.hooks import UNFINISHED_PLAY
from club.base.templatetags.jancho import day_name
from club.ledger.month_close import check_reason
from club.ledger.unfinished import Unfinished
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Club
from club.seasons.final_tables import store_final_table
from club.seasons.models import Competition, Round, TableAssignment
from club.seasons.own_rounds import own_games
from club.seasons.selectors import tabulation
from club.seasons.services import reload_unfinished
from scoring import Refusal


def finish(season: Competition, by: Account | None) -> None:
    with write_transaction() as club:
        if Competition.objects.get(pk=season.pk).is_finished:
            return  # A double tap.
        stored = reload_unfinished(season)
        if stored.is_tournament:
            _check_is_over(stored)
        elif stored.last > club.today():
            sentence = gettext_noop(
                "A season can be finished from its last day on. To end it sooner, move that day."
            )
            raise Refusal("bad_input", sentence)
        final = tabulation(stored)
        change = log_change(f"{stored.kind}.finished", by, season=season.pk)
        store_final_table(stored, final, change)
        Competition.objects.filter(pk=season.pk).update(finished=change)
    season.finished = change


def _check_is_over(tournament: Competition) -> None:
    if not own_games(tournament).counted().exists():
        raise Refusal("bad_input", gettext_noop("No game has been played yet."))
    if tournament.hidden_from is not None:
        sentence = gettext_noop("The results are still hidden. Reveal them first.")
        raise Refusal("bad_input", sentence)


def reopen(season: Competition, by: Account | None, reason: str) -> None:
    """Reopens a finished season. Its stored table is kept, but no longer shown."""
    check_reason(reason)
    with write_transaction():
        if Competition.objects.filter(pk=season.pk).exclude(finished=None).update(finished=None):
            log_change(f"{season.kind}.reopened", by, reason, season=season.pk)
    season.finished = None


def unfinished_play(season: Competition, club: Club) -> list[Unfinished]:
    """Returns what finishing would miss: games in play or waiting, and unplayed drawn tables."""
    found = [each for find in UNFINISHED_PLAY for each in find(season.first, season.last, club)]
    near = Round.objects.filter(season.days, Q(competition=season) | Q(competition=None))
    tables = (
        TableAssignment.objects.drawn()
        .open()
        .filter(round__in=near.filter(rule_set__in=season.counted_rule_sets()))
    )
    for day in sorted({table.in_round.day for table in tables}):
        sentence = gettext("Some drawn tables of %(day)s have no result yet.")
        href = reverse("seating:show", query={"day": day})
        found.append(Unfinished(f"drawn-{day}", sentence % {"day": day_name(day)}, href))
    return found
