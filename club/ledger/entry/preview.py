"""What the server adds to the form: results, questions and receipts. Never a field's value."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from club.base.figures import show_result
from club.ledger.entry.confirmations import Confirmation, needs_day_confirmed
from club.ledger.entry.form_data import Player
from club.ledger.entry.scores import write_score
from club.ledger.entry.validation import GameValidation
from club.ledger.games import settled
from club.ledger.models import Revision
from club.members.access import ClubRequest
from club.members.names import as_seen
from scoring.checks import STICK
from scoring.figures import show_points


class NamedColumn(NamedTuple):
    position: int
    name: str


def preview_of(
    request: ClubRequest, validation: GameValidation, confirmations: Sequence[Confirmation]
) -> dict[str, Any]:
    form_data, game = validation.form_data, validation.game
    context = {
        "validation": validation,
        "problems": problems_in(validation),
        "confirmations": [
            (each, form_data.confirmed.get(each.kind) == each.token) for each in confirmations
        ],
        "needs_day_confirmed": needs_day_confirmed(validation),
        "all_sticks": game and game.deposits // STICK + validation.sticks_missing,
        **_questions(validation),
    }
    spelling = zip(
        validation.seated, validation.scores.in_full if validation.scores else (), strict=False
    )
    members = zip(form_data.columns, validation.players.members, strict=True)
    return {
        "verdict": render_to_string("ledger/slip/verdict.html", context, request),
        "results": _results(validation),
        "invalid": list(validation.errors),
        "in_full": dict(spelling),
        "players": {
            column.member: Player.of(request, member).model_dump(exclude={"member"})
            for column, member in members
            if member
        },
    }


def problems_in(validation: GameValidation) -> list[str]:
    """The errors, each after the name of its box."""
    boxes = {"sticks": _("Sticks left on the table"), "time": _("Time"), "note": _("Note")}
    boxes |= {f"columns.{at}": name for at, name in enumerate(validation.players.names)}
    return [
        _("%(name)s: %(problem)s") % {"name": name, "problem": problem}
        if (name := boxes.get(field) or boxes.get(field.rpartition(".")[0]))
        else problem
        for field, problem in validation.errors.items()
    ]


def receipt_lines(request: ClubRequest, revision: Revision) -> list[tuple[str, str]]:
    """Each player's name and result, the top first."""
    [game] = settled([revision])
    return [
        (
            as_seen(request, seat.member).label,
            show_result(seat.result, seat.marks, with_marks=game.rules.marks_apart),
        )
        for seat in game.by_place
    ]


def _results(validation: GameValidation) -> dict[str, str]:
    """Returns the HTML of each result, keyed by the id of the element that shows it."""
    game, settlement = validation.game, validation.settlement
    if not (game and settlement):
        return {}
    results: dict[str, str] = {}
    for seat, column in enumerate(validation.seated):
        figures = {
            "place": settlement.places[seat],
            "result": settlement.results[seat],
            "marks": settlement.marks[seat],
            "rules": validation.rules,
        }
        results[f"outcome{column}"] = render_to_string("ledger/slip/outcome.html", figures)
        if column == validation.filled and game.points:
            points = (show_points if validation.form_data.in_full else write_score)(
                game.points[seat]
            )
            results[f"filled{column}"] = render_to_string(
                "ledger/slip/filled.html", {"points": points}
            )
    return results


def _questions(validation: GameValidation) -> dict[str, Any]:
    asked, columns = validation.questions, validation.form_data.columns
    named = [NamedColumn(*each) for each in enumerate(validation.players.names)]
    return {
        "ties": [
            (tie, {answer: [named[i].name for i in order] for answer, order in tie.orders.items()})
            for tie in asked.ties
        ],
        "tied_tops": [named[index] for index in asked.tied_tops],
        "fourth": [named[index] for index in asked.fourth],
        "busts": [
            (named[bust], [named[index] for index in sorted(validation.seated) if index != bust])
            for bust in asked.busts
            if validation.rules.tobi or columns[bust].busted_by is not None
        ],
    }
