"""Making, changing and removing tournaments."""

from django.utils.translation import gettext_noop

from club.ledger.models import RuleSet
from club.members.changes import log_change, write_transaction
from club.members.models import Account
from club.seasons.models import Competition
from club.seasons.own_rounds import own_games
from club.seasons.services import check_settings, reload_unfinished
from club.tournaments.services.counting import apply_counting
from scoring import Refusal


def save_tournament(tournament: Competition, by: Account | None) -> Competition:
    """Validates and saves a new or changed tournament, whose `rule_sets` has one id."""
    with write_transaction():
        if tournament.pk:
            _check_rule(reload_unfinished(tournament), tournament.rule_set)
        tournament.is_tournament, tournament.players = True, tournament.rule_set.players
        check_settings(tournament)
        code = "tournament.changed" if tournament.pk else "tournament.added"
        tournament.save()
        _update_rounds(tournament)
        log_change(code, by, season=tournament.pk)
        apply_counting(tournament, by)
    return tournament


def _check_rule(stored: Competition, rule_set: RuleSet) -> None:
    if rule_set != stored.rule_set and own_games(stored).counted().exists():
        sentence = gettext_noop("It has results under “%(rule)s”, so its rule stays.")
        raise Refusal("bad_input", sentence, field="rule_set", rule=stored.rule_set)
    if rule_set.players != stored.players and stored.own_rounds.exists():
        sentence = gettext_noop("Its tables have %(seats)s seats. Take back its rounds first.")
        raise Refusal("bad_input", sentence, field="rule_set", seats=stored.players)


def _update_rounds(tournament: Competition) -> None:
    """Rounds that were drawn ahead follow a change of the rule or of the days."""
    rounds = tournament.own_rounds
    rounds.update(rule_set=tournament.rule_set)
    rounds.filter(day__lt=tournament.first).update(day=tournament.first)
    rounds.filter(day__gt=tournament.last).update(day=tournament.last)


def remove_tournament(tournament: Competition, by: Account | None) -> None:
    """Marks the tournament as removed. Its games stay in the ledger."""
    with write_transaction():
        stored = reload_unfinished(tournament)
        stored.is_removed, stored.hidden_from = True, None
        stored.save(update_fields=["is_removed", "hidden_from"])
        log_change("tournament.removed", by, season=tournament.pk)
        apply_counting(stored, by)
