"""What the server adds to the form: results, questions and receipts. Never a field's value."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from club.ledger.entry.confirmations import Confirmation, is_day_in_doubt
from club.ledger.entry.form_data import Player
from club.ledger.entry.scores import write_score
from club.ledger.entry.validation import GameValidation
from club.ledger.games import settled
from club.ledger.models import Revision
from club.members.access import ClubRequest
from club.members.names import as_seen
from scoring.checks import STICK
from scoring.figures import show_marks, show_points, show_pt


class Named(NamedTuple):
    position: int
    name: str


def preview_of(
    request: ClubRequest, reading: GameValidation, doubts: Sequence[Confirmation]
) -> dict[str, Any]:
    slip, game = reading.slip, reading.game
    context = {
        "slip": slip,
        "reading": reading,
        "problems": problems_in(reading),
        "doubts": [(each, slip.confirmed.get(each.kind) == each.token) for each in doubts],
        "is_day_in_doubt": is_day_in_doubt(reading),
        "all_sticks": game and game.deposits // STICK + reading.sticks_missing,
        **_questions(reading),
    }
    spelling = zip(reading.seated, reading.scores.in_full if reading.scores else (), strict=False)
    members = zip(slip.columns, reading.seating.members, strict=True)
    return {
        "verdict": render_to_string("ledger/slip/verdict.html", context, request),
        "results": _results(reading),
        "invalid": list(reading.errors),
        "in_full": dict(spelling),
        "players": {
            column.member: Player.of(request, member).model_dump(exclude={"member"})
            for column, member in members
            if member
        },
    }


def problems_in(reading: GameValidation) -> list[str]:
    """The errors, each after the name of its box."""
    boxes = {"sticks": _("Sticks left on the table"), "time": _("Time"), "note": _("Note")}
    boxes |= {f"columns.{at}": name for at, name in enumerate(reading.seating.names)}
    return [
        _("%(name)s: %(problem)s") % {"name": name, "problem": problem}
        if (name := boxes.get(field) or boxes.get(field.rpartition(".")[0]))
        else problem
        for field, problem in reading.errors.items()
    ]


def receipt_lines(request: ClubRequest, revision: Revision) -> list[tuple[str, str]]:
    """Each player's name and result, the top first."""
    [game] = settled([revision])
    return [
        (
            as_seen(request, seat.member).label,
            show_pt(seat.result) + f" {show_marks(seat.marks)}" * game.rules.marks_apart,
        )
        for seat in game.by_place
    ]


def _results(reading: GameValidation) -> dict[str, str]:
    """By the id of the element that shows each."""
    game, settlement = reading.game, reading.settlement
    if not (game and settlement):
        return {}
    results: dict[str, str] = {}
    for seat, column in enumerate(reading.seated):
        figures = {
            "place": settlement.places[seat],
            "result": settlement.results[seat],
            "marks": settlement.marks[seat],
            "rules": reading.rules,
        }
        results[f"outcome{column}"] = render_to_string("ledger/slip/outcome.html", figures)
        if column == reading.filled and game.points:
            points = (show_points if reading.slip.in_full else write_score)(game.points[seat])
            results[f"filled{column}"] = render_to_string(
                "ledger/slip/filled.html", {"points": points}
            )
    return results


def _questions(reading: GameValidation) -> dict[str, Any]:
    asked, columns = reading.questions, reading.slip.columns
    named = [Named(*each) for each in enumerate(reading.seating.names)]
    return {
        "ties": [
            (tie, {answer: [named[i].name for i in order] for answer, order in tie.orders.items()})
            for tie in asked.ties
        ],
        "tied_tops": [named[index] for index in asked.tied_tops],
        "fourth": [named[index] for index in asked.fourth],
        "busts": [
            (named[bust], [named[index] for index in sorted(reading.seated) if index != bust])
            for bust in asked.busts
            if reading.rules.tobi or columns[bust].busted_by is not None
        ],
    }
