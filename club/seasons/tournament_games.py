"""The checks on a game of a tournament's table, which the ledger makes on every write."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.utils.translation import gettext_noop

from club.ledger.models import Revision
from club.ledger.services import GameEntry
from club.members.models import Member, entries_of
from club.members.roster import members_by_id
from club.seasons.models import Competition, Round, TableAssignment
from club.seasons.services import reload_unfinished
from scoring import Refusal


def stays_out(tournament: Competition, number: int | None) -> bool:
    """Whether that round's games and penalties stay out of the club's own figures for now."""
    is_hidden = tournament.hidden_from is not None and (number or 0) >= tournament.hidden_from
    return is_hidden or not tournament.counts_in_club


def check_new_games(games: Sequence[tuple[GameEntry, Revision]]) -> None:
    """Checks each game that is for a tournament's table, and marks it as that table's."""
    tables = _tables(entry.assignment for entry, _game in games)
    for entry, game in games:
        if table := tables.get(entry.assignment or 0):
            drawn, tournament = _round_of(table)
            reload_unfinished(tournament)
            _check_open(table, drawn)
            _check_as_drawn(table, drawn, game)
            game.assignment, game.stays_out = table.pk, stays_out(tournament, drawn.number)
            table.is_played = True  # for another game of this batch
        elif entry.for_tournament:
            sentence = gettext_noop("That round has been drawn again, so this table is no more.")
            raise Refusal("stale", sentence)


def check_revised_games(pairs: Sequence[tuple[Revision, Revision]]) -> None:
    """Checks games that come back or get other players, and seats those who really played."""
    ours = [
        (old, new)
        for old, new in pairs
        if old.assignment and not new.void and (old.void or set(old.players) != set(new.players))
    ]
    tables = _tables(old.assignment for old, _new in ours)
    for old, new in ours:
        table = tables.get(old.assignment or 0)
        if not table or table.game_id != old.game_id or table.is_dropped:
            sentence = gettext_noop(
                "Its table in the tournament has another game now, or is no more. "
                "Enter the game for a table instead."
            )
            raise Refusal("round_conflict", sentence)
        drawn, tournament = _round_of(table)
        if old.void:
            _check_as_drawn(table, drawn, new)
            new.stays_out = stays_out(tournament, drawn.number)
        else:
            _reseat(table, new)


def check_no_shared_round(one: Member, other: Member) -> None:
    """Refuses to merge two who each have a seat in one round, as both games would be added up."""
    entries = [set(entries_of(each.pk).values_list("pk", flat=True)) for each in (one, other)]
    shared = Competition.objects.tournaments()
    for ids in entries:
        shared = shared.filter(entrants__member__in=ids)
    tables = TableAssignment.objects.filter(round__tournament__in=shared, is_dropped=False)
    seated = list(
        tables.values_list("round__tournament__name", "round__number", "round", "players")
    )
    ones, others = (
        {(*where,) for *where, players in seated if ids.intersection(players)} for ids in entries
    )
    if both := ones & others:
        name, number, _pk = min(both)
        sentence = gettext_noop(
            "Both have a seat in round %(round)s of “%(tournament)s”. If they are one person, "
            "withdraw one of them and update the seating first."
        )
        raise Refusal("round_conflict", sentence, field="into", round=number, tournament=name)


def admit(tournament: Competition, players: Iterable[Member]) -> None:
    """Refuses players who are not entrants, unless the tournament takes anyone."""
    entered = {each.member.current_id for each in tournament.entrants.select_related("member")}
    for member in (each for each in players if each.pk not in entered):
        if not tournament.takes_anyone:
            sentence = gettext_noop("%(name)s is not an entrant of “%(tournament)s”.")
            values = {"name": member.label, "tournament": tournament.name}
            raise Refusal("bad_input", sentence, field="players", **values)
        tournament.entrants.create(member=member)


def seats_in(drawn: Round) -> dict[Member, TableAssignment]:
    """Where each player of the round sits. The tables have `is_played`."""
    tables = list(TableAssignment.objects.with_state().filter(round=drawn, is_dropped=False))
    members = members_by_id(pk for table in tables for pk in table.players)
    return {members[pk]: table for table in tables for pk in table.players}


def round_conflict(member: Member, drawn: Round, table: TableAssignment) -> Refusal:
    sentence = (
        gettext_noop("%(name)s already has a game in round %(round)s, at table %(table)s.")
        if table.is_played
        else gettext_noop("In round %(round)s, %(name)s is drawn with others, at table %(table)s.")
    )
    values = {"name": member.label, "round": drawn.number, "table": table.number}
    return Refusal("round_conflict", sentence, field="players", **values)


def _tables(ids: Iterable[int | None]) -> dict[int, TableAssignment]:
    ours = TableAssignment.objects.with_state().filter(round__tournament__isnull=False)
    return ours.select_related("round__tournament").in_bulk([pk for pk in ids if pk])


def _round_of(table: TableAssignment) -> tuple[Round, Competition]:
    assert table.in_round.tournament
    return table.in_round, table.in_round.tournament


def _check_open(table: TableAssignment, drawn: Round) -> None:
    where: dict[str, Any] = {"round": drawn.number, "table": table.number}
    if table.is_played:
        sentence = gettext_noop(
            "Table %(table)s of round %(round)s already has a result. Correct that game instead."
        )
        raise Refusal("round_conflict", sentence, **where)
    if table.is_dropped:
        sentence = gettext_noop("Table %(table)s of round %(round)s was called off.")
        raise Refusal("bad_input", sentence, **where)


def _check_as_drawn(table: TableAssignment, drawn: Round, game: Revision) -> None:
    members = members_by_id([*table.players, *game.players])
    seated = {members[pk] for pk in table.players}
    where: dict[str, Any] = {"round": drawn.number, "table": table.number}
    if stranger := next((members[pk] for pk in game.players if members[pk] not in seated), None):
        sentence = gettext_noop(
            "%(name)s is not drawn at table %(table)s of round %(round)s. "
            "If they played there, swap their seat in the round first."
        )
        raise Refusal("bad_input", sentence, field="players", name=stranger.label, **where)
    if game.rule_version.rule_set_id != drawn.rule_set_id:
        sentence = gettext_noop("Round %(round)s is played under “%(rule)s”.")
        raise Refusal("bad_input", sentence, field="rules", rule=drawn.rule_set.name, **where)


def _reseat(table: TableAssignment, game: Revision) -> None:
    drawn, tournament = _round_of(table)
    if len(game.players) != len(table.players):
        sentence = gettext_noop("Round %(round)s is played under “%(rule)s”.")
        raise Refusal("bad_input", sentence, field="rules", rule=drawn.rule_set, round=drawn.number)
    players, seats = members_by_id(game.players).values(), seats_in(drawn)
    for member in players:
        if seats.get(member, table) != table:
            raise round_conflict(member, drawn, seats[member])
    admit(tournament, players)
    TableAssignment.objects.filter(pk=table.pk).update(players=game.players)
