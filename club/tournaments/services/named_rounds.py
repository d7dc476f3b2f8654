"""Finding or making the table of a game that a program sends with a tournament and a round."""

from dataclasses import replace
from datetime import date
from itertools import count
from typing import Annotated

from django.db.models import Min
from django.utils import timezone
from django.utils.translation import gettext_noop
from pydantic import Field

from club.ledger.drafts import draft_revision
from club.ledger.models import Revision, RuleSet
from club.ledger.played_at import when_played
from club.ledger.resends import key_conflict
from club.ledger.services import GameEntry
from club.members.changes import change_settings, log_change
from club.members.models import Account, Club, Member
from club.members.roster import members_by_id
from club.seasons.models import Competition, Round, TableAssignment
from club.seasons.own_rounds import own_tables
from club.seasons.services import find_tournament, reload_unfinished, tournament_named
from club.seasons.tournament_games import admit, round_conflict, seats_in
from club.tournaments.services.settings import save_tournament
from scoring import Refusal
from scoring.seating import MAX_ROUNDS
from scoring.shapes import Whole

RoundNumber = Annotated[Whole, Field(ge=1, le=MAX_ROUNDS)]


def tournament_rules(name: str | None) -> RuleSet | None:
    """The rule for a game that names this tournament and no rule."""
    tournament = find_tournament(name) if name else None
    return tournament.rule_set if tournament else None


def for_round(
    entry: GameEntry,
    name: str | None,
    number: int | None,
    first: Revision | None,
    by: Account | None,
    *,
    may_add: bool,
) -> GameEntry:
    """Returns the entry with its table. Call it in the game's own `write_transaction`.

    `first` is the game that the entry's key has already brought.
    """
    if (name is None) != (number is None):
        sentence = gettext_noop("“tournament” and “round” go together: give both, or neither.")
        raise Refusal("bad_input", sentence, field="round" if number is None else "tournament")
    if first:
        _check_same_round(first, name, number, entry.key)
    if first or name is None or number is None:
        return entry
    day, time = when_played(entry, Club.load(), timezone.now())[:2]
    members = members_by_id(entry.players)
    draft_revision(entry, day, time, members)  # What is wrong with the game itself comes first.
    is_new = may_add and not find_tournament(name)
    tournament = _add(name, entry.rule_set, day, by) if is_new else tournament_named(name)
    reload_unfinished(tournament)
    if tournament.takes_anyone and not tournament.first <= day <= tournament.last:
        tournament.first, tournament.last = min(tournament.first, day), max(tournament.last, day)
        save_tournament(tournament, by)
    players = [members[pk] for pk in entry.players]
    admit(tournament, players)
    drawn = _round(tournament, number, day, by)
    table = _table(
        drawn, players, entry.table or tournament.first_table, is_free=tournament.takes_anyone
    )
    return replace(entry, assignment=table.pk, table=entry.table or table.number)


def made_by(game: Revision) -> str | None:
    """The name of the tournament that this game made by naming it first."""
    made = Competition.objects.filter(takes_anyone=True, own_rounds__tables=game.assignment or 0)
    for tournament in made:
        if own_tables(tournament).aggregate(first=Min("game"))["first"] == game.game_id:
            return tournament.name
    return None


def _check_same_round(
    first: Revision, name: str | None, number: int | None, key: str | None
) -> None:
    """A tournament may have been renamed since, so only another one's name is a difference."""
    drawn = Round.objects.filter(tables=first.assignment or 0).first()
    named = find_tournament(name) if name else None
    is_same = bool(first.assignment) == (name is not None)
    if not is_same or (drawn and (drawn.number != number or named not in (None, drawn.tournament))):
        raise key_conflict(key)


def _add(name: str, rule_set: RuleSet, day: date, by: Account | None) -> Competition:
    if not Club.load().has_tournaments:
        change_settings(by, has_tournaments=True)
    days = {"first": day, "last": day}
    new = Competition(name=name.strip(), rule_sets=[rule_set.pk], takes_anyone=True, **days)
    return save_tournament(new, by)


def _round(tournament: Competition, number: int, day: date, by: Account | None) -> Round:
    """Adds it if need be, with any earlier ones, so that the numbers have no gap."""
    if missing := range(tournament.own_rounds.count() + 1, number + 1):
        change = log_change("tournament.opened", by, season=tournament.pk, round=number)
        for each in missing:
            tournament.own_rounds.create(
                day=day, number=each, rule_set=tournament.rule_set, change=change
            )
    return tournament.own_rounds.get(number=number)


def _table(drawn: Round, players: list[Member], lowest: int, is_free: bool) -> TableAssignment:
    """The open table of just these players, or else a new one if none of them has a seat."""
    seats = seats_in(drawn)
    for member in (each for each in players if each in seats):
        table = seats[member]
        if not table.is_played and all(seats.get(each) == table for each in players):
            return table
        if table.is_played or not (table.game_id and is_free):
            raise round_conflict(member, drawn, table)
    # Where nobody drew the tables, that of a voided game gives way: a name may have been wrong.
    TableAssignment.objects.filter(pk__in=[seats[x].pk for x in players if x in seats]).delete()
    taken = set(drawn.tables.values_list("number", flat=True))
    number = next(each for each in count(lowest) if each not in taken)
    return drawn.tables.create(number=number, players=[member.pk for member in players])
