"""Making, changing and removing tournaments."""

from club.members.changes import log_change, write_transaction
from club.members.models import Account
from club.seasons.models import Competition
from club.seasons.services import check_settings, reload_unfinished
from club.tournaments.services.counting import apply_counting


def save_tournament(tournament: Competition, by: Account | None) -> Competition:
    """Validates and saves a new or changed tournament, whose `rule_sets` has one id."""
    with write_transaction():
        if tournament.pk:
            reload_unfinished(tournament)
        tournament.is_tournament, tournament.players = True, tournament.rule_set.players
        check_settings(tournament)
        code = "tournament.changed" if tournament.pk else "tournament.added"
        tournament.save()
        log_change(code, by, season=tournament.pk)
        apply_counting(tournament, by)
    return tournament


def remove_tournament(tournament: Competition, by: Account | None) -> None:
    """Marks the tournament as removed. Its games stay in the ledger."""
    with write_transaction():
        stored = reload_unfinished(tournament)
        stored.is_removed, stored.hidden_from = True, None
        stored.save(update_fields=["is_removed", "hidden_from"])
        log_change("tournament.removed", by, season=tournament.pk)
        apply_counting(stored, by)
