"""Initial data for the entry form, from each table's last game or the game to be corrected."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Max
from django.utils import timezone

from club.base import hooks
from club.base.dates import show_time
from club.ledger.day_sheet import day_sheet_tables
from club.ledger.entry.confirmations import total_token
from club.ledger.entry.form_data import GameFormData, MarkedRow, Mode, PlayerColumn, YakumanRow
from club.ledger.entry.questions import tie_answer
from club.ledger.entry.scores import write_score
from club.ledger.games import SettledGame
from club.ledger.models import Revision, Table
from club.ledger.rule_sets import default_rule_set
from club.ledger.totals import players_of
from club.members.access import ClubRequest
from scoring import Game, Rules
from scoring.checks import STICK
from scoring.game import SEATS
from scoring.places import ties_by_seat


class TableStart(NamedTuple):
    """The initial form for a table's next game, and the time of the game that it is based on."""

    form_data: GameFormData
    at: datetime
    is_seated: bool = False  # its players are known to be sitting there now


def table_starts(request: ClubRequest, day: date) -> dict[int, TableStart]:
    """Returns for each table who is seated there today, or else what `_last_games` gives."""
    starts = _last_games(request, day)
    for seated_tables in hooks.SEATED_TABLES if day == request.club.today() else ():
        for form_data in seated_tables(request):
            if last := starts.get(form_data.table):
                form_data.last_dealer = last.form_data.last_dealer
                form_data.types_points = last.form_data.types_points
            starts[form_data.table] = TableStart(form_data, timezone.now(), is_seated=True)
    return starts


def _last_games(request: ClubRequest, day: date) -> dict[int, TableStart]:
    """Returns for each table the rule and players of its last game, on `day` if it had one."""
    that_day = Revision.objects.counted().filter(day=day, assignment=None).exclude(table=None)
    last_games = dict(Table.objects.values_list("number", "last_game"))
    last_games |= dict(that_day.values_list("table").annotate(Max("game")))
    revisions = Revision.objects.current().filter(game__in=last_games.values())
    by_game = {each.game_id: each for each in revisions.select_related("change")}
    members, starts = players_of(by_game.values()), {}
    for table, game in sorted(last_games.items()):
        last, rule_set = by_game[game], by_game[game].rule_version.rule_set
        rule_set = default_rule_set() if rule_set.is_retired else rule_set
        players = [None if members[pk].is_retired else members[pk] for pk in last.players]
        form_data = GameFormData.blank(request, rule_set, players[: rule_set.players], table)
        form_data.last_dealer = 0 if last.played.seats_known else None
        form_data.types_points = _has_needless_points(last)
        starts[table] = TableStart(form_data, last.at or last.change.at)
    return starts


def sheet_starts(
    request: ClubRequest, day: date, games: Sequence[SettledGame]
) -> dict[int, TableStart]:
    """`table_starts` for the day sheet, with a column for those who played at the table."""
    starts, grids = table_starts(request, day), day_sheet_tables(games)
    for table, last in {game.revision.table: game for game in games}.items():
        if table:
            grid, played = grids[table, len(last.seats)], last.revision.played
            form_data = GameFormData.blank(
                request, last.revision.rule_version.rule_set, grid.with_boxes, table
            )
            form_data.types_points = _has_needless_points(last.revision)
            if played.results_only:
                form_data.mode, form_data.with_marks = "stated", played.stated_marks is not None
            starts[table] = TableStart(form_data, starts[table].at)
    return starts


def correction_initial(request: ClubRequest, revision: Revision) -> GameFormData:
    """Returns the form for correcting a revision. Saved unedited, it gives the same game."""
    game, members = revision.played, players_of([revision])
    players = [members[pk] for pk in revision.players]
    form_data = GameFormData.blank(request, revision.rule_version.rule_set, players, revision.table)
    for seat, column in enumerate(form_data.columns):
        _fill(column, game, seat, is_worked_out=seat == revision.filled)
    return form_data.model_copy(
        update={
            "mode": _mode(game),
            "with_results": game.stated_results is not None,
            "in_full": False,
            "with_marks": game.stated_marks is not None,
            "marks_included": "no" if game.stated_marks else "",
            "dealer": 0 if game.seats_known else None,
            "sticks": str(game.deposits // STICK or ""),
            "yakuman": _yakuman_rows(game),
            "events": _marked_rows(game, revision.rule_version.rules),
            "time": show_time(revision.time),
            "note": revision.note,
            "day": str(revision.day),
            "seen": revision.number,
            "dice": _position(game.dice),
            "ties": [*_tie_answers(revision), "", ""][:2],
            "confirmed": {"total": total_token(game)} if game.unbalanced else {},
        }
    )


def _has_needless_points(revision: Revision) -> bool:
    return bool(revision.played.points) and not revision.rule_version.rules.count_points


def _mode(game: Game) -> Mode:
    if game.points:
        return "both" if game.stated_results else "points"
    return "places" if game.places else "stated"


def _position(letter: str | None) -> int | None:
    return SEATS.index(letter) if letter else None


def _fill(column: PlayerColumn, game: Game, seat: int, *, is_worked_out: bool) -> None:
    letter = SEATS[seat]
    column.points = write_score(game.points[seat]) if game.points and not is_worked_out else ""
    column.place = str(game.places[seat]) if game.places else ""
    column.result = str(game.stated_results[seat]) if game.stated_results else ""
    column.marks = str(game.stated_marks[seat]).removesuffix(".0") if game.stated_marks else ""
    column.chips = str(game.chips[seat] or "") if game.chips else ""
    column.chombo = str(game.chombo[seat] or "") if game.chombo else ""
    column.yakitori = letter in game.yakitori
    column.no_fee = letter in game.fee_waived
    column.busted_by = _position(game.busted_by.get(letter))


def _yakuman_rows(game: Game) -> list[YakumanRow]:
    return [
        YakumanRow(
            winner=_position(won.winner),
            discarder=_position(won.discarder),
            multiple=str(won.multiple),
            name=won.name,
        )
        for won in game.yakuman
    ]


def _marked_rows(game: Game, rules: Rules) -> list[MarkedRow]:
    names = {event.key: event.name for event in rules.events}
    return [
        MarkedRow(
            key=entry.key,
            name=names[entry.key],
            holder=_position(entry.seat),
            count=str(entry.count),
            paid_by=_position(entry.paid_by),
        )
        for entry in game.events
    ]


def _tie_answers(revision: Revision) -> list[str]:
    game, answers = revision.played, []
    for tied in ties_by_seat(game.points or (), revision.rule_version.rules):
        told = [seat for seat in map(SEATS.index, game.tie_order) if seat in tied]
        answers.append(
            tie_answer(told) if len(told) == len(tied) else tie_answer(tied, shared=True)
        )
    return answers
