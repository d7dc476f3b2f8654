"""Finishing a season, which stores its tables and awards, and reopening it."""

from django.utils.translation import gettext_noop

from club.ledger.closing import check_reason
from club.members.journal import log, writing
from club.members.models import Account
from club.seasons.final_tables import store_final_table
from club.seasons.models import Competition
from club.seasons.organising import unfinished
from club.seasons.tables import tabulation
from scoring import Refusal


def finish(season: Competition, by: Account | None) -> None:
    with writing() as club:
        if Competition.objects.get(pk=season.pk).is_finished:
            return  # A double tap.
        stored = unfinished(season)
        if stored.last > club.today():
            sentence = gettext_noop(
                "A season can be finished from its last day on. To end it sooner, move that day."
            )
            raise Refusal("bad_input", sentence)
        table, change = tabulation(stored).table, log("season.finished", by, season=season.pk)
        store_final_table(stored, table, change)
        Competition.objects.filter(pk=season.pk).update(finished=change)
    season.finished = change


def reopen(season: Competition, by: Account | None, reason: str) -> None:
    """The table that was stored is kept, but no longer shown."""
    check_reason(reason)
    with writing():
        if Competition.objects.filter(pk=season.pk).exclude(finished=None).update(finished=None):
            log("season.reopened", by, reason, season=season.pk)
    season.finished = None
