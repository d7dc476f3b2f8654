"""Slips made from what the ledger remembers."""

from datetime import date

from club.base.dates import show_time
from club.ledger.derived import players_of
from club.ledger.entry.cells import write_points
from club.ledger.entry.questions import tie_answer
from club.ledger.entry.reading import total_of
from club.ledger.entry.slip import BOTH, POINTS, STATED, Column, Slip, YakumanRow
from club.ledger.models import Revision, Table
from club.ledger.rule_sets import default_rule_set
from scoring.checks import STICK
from scoring.game import SEATS
from scoring.places import ties_by_seat


def last_game_at(table: int | None) -> Revision | None:
    remembered = Table.objects.filter(number=table or 0).values("last_game")
    return Revision.objects.current().filter(game__in=remembered).first()


def blank_slip(table: int, day: date) -> Slip:
    """With the rule and the players of the table's last game, on that day if it had one."""
    that_day = Revision.objects.counted().filter(day=day, table=table).order_by("game_id")
    last = that_day.last() or last_game_at(table)
    if last is None:
        slip = Slip(rule_set=default_rule_set(), columns=[], day=str(day), table=table)
    else:
        slip = slip_of(last).next_game()
        slip.day, slip.table, slip.mode = str(day), table, POINTS
        slip.columns = [
            Column() if each.member and each.member.is_retired else each for each in slip.columns
        ]
        if slip.rule_set.is_retired:
            slip.rule_set = default_rule_set()
    slip.fit_table()
    return slip


def slip_of(revision: Revision) -> Slip:
    """Saved again unedited, it gives the same game."""
    game, members = revision.played, players_of([revision])
    return Slip(
        rule_set=revision.rule_version.rule_set,
        columns=[
            _column(revision, seat, Column(members[pk])) for seat, pk in enumerate(revision.players)
        ],
        day=str(revision.day),
        table=revision.table,
        mode=STATED if game.points is None else BOTH if game.stated_results else POINTS,
        dealer=0 if game.seats_known else None,
        sticks=str(game.deposits // STICK or ""),
        accepted=total_of(game) if game.unbalanced else "",
        dice=_position(game.dice),
        tie_answers=_tie_answers(revision),
        yakuman=[
            YakumanRow(
                SEATS.index(won.winner), _position(won.discarder), str(won.multiple), won.name
            )
            for won in game.yakuman
        ],
        time=show_time(revision.time),
        note=revision.note,
    )


def _position(letter: str | None) -> int | None:
    return SEATS.index(letter) if letter else None


def _column(revision: Revision, seat: int, column: Column) -> Column:
    game, letter = revision.played, SEATS[seat]
    if game.points and seat != revision.filled:
        column.points = write_points(game.points[seat], revision.rule_version.rules)
    column.result = str(game.stated_results[seat]) if game.stated_results else ""
    column.marks = str(game.stated_marks[seat]).removesuffix(".0") if game.stated_marks else ""
    column.chips = str(game.chips[seat] or "") if game.chips else ""
    column.chombo = str(game.chombo[seat] or "") if game.chombo else ""
    column.yakitori = letter in game.yakitori
    column.no_fee = letter in game.fee_waived
    column.busted_by = _position(game.busted_by.get(letter))
    return column


def _tie_answers(revision: Revision) -> list[str]:
    game, answers = revision.played, []
    for tied in ties_by_seat(game.points or (), revision.rule_version.rules):
        told = [seat for seat in map(SEATS.index, game.tie_order) if seat in tied]
        answers.append(
            tie_answer(told) if len(told) == len(tied) else tie_answer(tied, shared=True)
        )
    return answers
