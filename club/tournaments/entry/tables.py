"""How far each table of a round has got, and what the entry form is given for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from club.ledger.entry.initial import TableStart
from club.ledger.entry.lineup import Lineup
from club.ledger.entry.page_data import page_data
from club.ledger.games import SettledGame, settled
from club.ledger.models import Revision, Submission
from club.ledger.views.approval import SentGame, sent_game
from club.members.access import ClubRequest
from club.members.models import Club
from club.members.roster import members_by_id
from club.seasons.models import Competition, Round, TableAssignment


@dataclass
class TableState:
    table: TableAssignment
    game: SettledGame | None
    sent: SentGame | None  # what its players sent in, while that waits

    @property
    def state(self) -> str:
        return state_of(self.table, is_sent=self.sent is not None)


def state_of(table: TableAssignment, *, is_sent: bool) -> str:
    if table.is_played:
        return "in"
    return "dropped" if table.is_dropped else "waiting" if is_sent else "out"


def table_at(tournament: Competition, round_number: int, number: int) -> TableAssignment | None:
    """One table with its `members`, without reading the rest of its round."""
    tables = TableAssignment.objects.with_state().select_related("round")
    table = tables.filter(
        round__tournament=tournament, round__number=round_number, number=number
    ).first()
    if table:
        members = members_by_id(table.players)
        table.members = [members[pk] for pk in table.players]
    return table


def waiting_for(*tables: TableAssignment) -> list[Submission]:
    waiting = Submission.objects.filter(decision=None, assignment__in=[each.pk for each in tables])
    return list(waiting.select_related("rule_set"))


def table_states(drawn: Round, club: Club) -> list[TableState]:
    """Those that need something come first."""
    tables = list(drawn.tables.all())
    played = [table.game_id for table in tables if table.is_played]
    games = settled(Revision.objects.current().filter(game__in=played))
    by_game: dict[int | None, SettledGame] = {game.revision.game_id: game for game in games}
    sent = {each.assignment: sent_game(each, club) for each in waiting_for(*tables)}
    states = [TableState(table, by_game.get(table.game_id), sent.get(table.pk)) for table in tables]
    return sorted(states, key=lambda each: (each.sent is None, each.state != "out"))


def form_page_data(
    request: ClubRequest, drawn: Round, tables: Sequence[TableAssignment]
) -> dict[str, Any]:
    """The form's `house`, with these tables and the round's rule, and nothing else of the club."""
    starts = []
    for table in tables:
        lineup = Lineup(table.number, drawn.rule_set_id, table.pk, table.ids)
        form_data = lineup.form_data_for(request, drawn.rule_set, table.members)
        starts.append(TableStart(form_data, timezone.now()))
    house = page_data(request, request.club.today(), starts, starts[0].form_data)
    rules = [rule for rule in house["rules"] if rule["id"] == drawn.rule_set_id]
    return house | {"rules": rules, "is_round": True}
