"""Hiding the last rounds from viewers, and revealing them.

`counting` keeps a hidden round's games out of the club's own figures, and `standings.seen_by` out
of the tournament's.
"""

from django.utils.translation import gettext_noop

from club.ledger.models import Result
from club.members.changes import log_change, write_transaction
from club.members.models import Account
from club.seasons.models import Competition, TableAssignment
from club.seasons.own_rounds import own_tables
from club.seasons.services import reload_unfinished
from club.tournaments.hall.reveal import Reveal, lines_revealed
from club.tournaments.services.counting import apply_counting
from scoring import Refusal


def hide(tournament: Competition, first_round: int, by: Account | None) -> None:
    """Hides that round and all after it. It need not have been drawn."""
    with write_transaction():
        _store(reload_unfinished(tournament), first_round, 0, by)
        log_change("tournament.hidden", by, season=tournament.pk, round=first_round)


def reveal(tournament: Competition, lines: int, by: Account | None) -> None:
    """Shows so many lines from the bottom in the hall. With the top one, everything is open."""
    with write_transaction():
        stored = reload_unfinished(tournament)
        if not stored.hidden_from or lines <= lines_revealed(stored):
            return
        if not is_ready_to_reveal(stored):
            sentence = gettext_noop("The reveal can begin once every table’s result is in.")
            raise Refusal("open_tables", sentence)
        state = Reveal.of(stored)
        everyone = len(state.hidden) + len(state.shown.players)
        lines = min(lines, everyone)
        _store(stored, stored.hidden_from if lines < everyone else None, lines, by)
        log_change("tournament.revealed", by, season=tournament.pk, lines=lines)


def show_all(tournament: Competition, by: Account | None) -> None:
    """Ends the hiding with no ceremony."""
    with write_transaction():
        if (stored := reload_unfinished(tournament)).hidden_from:
            _store(stored, None, 0, by)
            log_change("tournament.unhidden", by, season=tournament.pk)


def has_hidden_results(tournament: Competition) -> bool:
    if not tournament.hidden_from:
        return False
    hidden = own_tables(tournament).filter(round__number__gte=tournament.hidden_from)
    return Result.everything.filter(game__in=hidden.values("game")).exists()


def is_ready_to_reveal(tournament: Competition) -> bool:
    still_out = TableAssignment.objects.open().filter(round__tournament=tournament)
    return has_hidden_results(tournament) and not still_out.exists()


def check_nothing_hidden(tournament: Competition) -> None:
    """For what would give the hidden order away: a draw by standings, or a cut."""
    if has_hidden_results(tournament):
        sentence = gettext_noop("This would give away the hidden results. Reveal them first.")
        raise Refusal("hidden", sentence)


def _store(stored: Competition, hidden_from: int | None, revealed: int, by: Account | None) -> None:
    is_changed = stored.hidden_from != hidden_from
    stored.hidden_from, stored.revealed = hidden_from, revealed
    stored.save(update_fields=["hidden_from", "revealed"])
    if is_changed:
        apply_counting(stored, by)
