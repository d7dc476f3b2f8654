"""From a game's cells to a game: its figures in their unit, its seats and its events."""

import math
from collections.abc import Sequence, Set
from decimal import Decimal
from itertools import chain
from statistics import median
from typing import Any

from django.utils.translation import gettext_noop

from club.base.text import check_line
from club.imports.balance import UNITS, are_places
from club.imports.cells import cached, figure_in, is_error, name_key, number_of
from club.imports.events import events_of
from club.imports.headings import is_guest, is_no_name, wind_of
from club.imports.shapes.layout import SCORES, is_event
from club.imports.table import Cells, RawGame, Table
from club.imports.workbook_reader import NO_VALUE
from club.members.models import MAX_NAME, MAX_TAG
from scoring import Game, Refusal
from scoring.checks import STICK
from scoring.figures import POINTS_PER_PT
from scoring.game import SEATS

_SAMPLE = 200
_AMOUNTS = (*SCORES, "marks", "uma", "bonus", "chips")
_USUAL_START = 30_000


class Scale:
    """What a table's numbers are counted in, from the size of its first games' figures."""

    def __init__(self, table: Table, unit: str, start: int) -> None:
        games = [game.players for game in table.games[:_SAMPLE]]
        points = [figures for game in games if len(figures := _figures(game, "points")) >= 3]
        mean = median(sum(figures) / len(figures) for figures in points) if points else 0
        spread = median(max(map(abs, figures)) for figures in points) if points else 0
        # Points that add up to zero are counted from the start.
        self.offset = start if points and abs(mean) * 20 <= spread else 0
        size = (spread if self.offset else abs(mean)) or 1
        nearest = min(UNITS, key=lambda name: abs(math.log(size * UNITS[name] / _USUAL_START)))
        self.unit = (unit or nearest) if points else ""
        results = [abs(figure) for game in games for figure in _figures(game, "result")]
        are_in_points = results and median(results) >= 1000 and not median(r % 100 for r in results)
        self.per_pt = POINTS_PER_PT if are_in_points else 1


def _figures(players: Sequence[Cells], role: str) -> list[float]:
    figures = (figure_in(player.get(role, "")) for player in players)
    return [float(figure) for figure in figures if figure]


def game_of(raw: RawGame, scale: Scale) -> tuple[list[str], Game]:
    """Returns the names in seat order, and the game, which may have marks but no results yet."""
    try:
        return _game_of(raw, raw.players, scale)
    except Refusal:
        _check_for_errors(raw.players)  # They explain more than whatever they led to.
        raise


def _check_for_errors(players: Sequence[Cells]) -> None:
    for cell in filter(is_error, chain.from_iterable(map(dict.values, players))):
        if cell == NO_VALUE:
            sentence = gettext_noop(
                "It has formulas that were saved without their values. "
                "Open the file in Excel and save it again."
            )
        else:
            sentence = gettext_noop("It holds the spreadsheet error %(text)s.")
        raise Refusal("bad_input", sentence, text=cell)


def check_size(players: Sequence[object]) -> None:
    if len(players) not in (3, 4):
        sentence = gettext_noop("A game has 3 or 4 players, and this one has %(count)s.")
        raise Refusal("seat_count", sentence, count=len(players))


def _game_of(raw: RawGame, players: list[Cells], scale: Scale) -> tuple[list[str], Game]:
    check_size(players)
    winds = [wind_of(player["seat"]) if "seat" in player else None for player in players]
    seats_known = set(winds) == set(range(len(players)))
    if seats_known:
        players = [players[winds.index(seat)] for seat in range(len(players))]
    names, roles = _names(players), set(raw.shared).union(*players)
    data = _amounts(raw, players, names, scale, roles)
    if any(map(is_event, roles)):
        data |= events_of(raw, players, names)
    if not seats_known:
        data |= {"seats_known": False, "tie_order": _by_place(players, data.get("points"))}
    return names, Game.parse(data | raw.keys)


def _names(players: Sequence[Cells]) -> list[str]:
    names = [player.name for player in players]
    keys = list(map(name_key, names))
    for at, (name, key) in enumerate(zip(names, keys, strict=True)):
        if not key:
            raise Refusal("bad_input", gettext_noop("A player's name is missing."))
        if key in keys[:at] and is_guest(name):  # Two walk-ins at one table are two people.
            names[at] = f"{name} {keys[: at + 1].count(key)}"
        elif key in keys[:at]:
            raise Refusal("bad_input", gettext_noop("%(name)s is in two seats."), name=name)
        _check_name(name)
    return names


@cached
def _check_name(name: str) -> None:
    check_line(name, "players", MAX_NAME + MAX_TAG + 3)
    if is_no_name(name):
        raise Refusal(
            "bad_input", gettext_noop("“%(text)s” stands where a name should."), text=name
        )


def _column(players: Sequence[Cells], names: Sequence[str], role: str) -> list[Decimal]:
    """One figure for each player. A blank counts as zero, except for points and results."""
    for name, player in zip(names, players, strict=True):
        if role not in player and role in SCORES:
            raise Refusal("bad_input", gettext_noop("A figure of %(name)s is missing."), name=name)
    return [number_of(player.get(role, 0), marks=role == "marks") for player in players]


def _amounts(
    raw: RawGame, players: Sequence[Cells], names: Sequence[str], scale: Scale, roles: Set[str]
) -> dict[str, Any]:
    figures = {role: _column(players, names, role) for role in _AMOUNTS if role in roles}
    points, results = figures.get("points"), figures.get("result")
    data: dict[str, Any] = {}
    if points is None and results is None:
        places = [player.place for player in players]
        if any("points" in each.columns or "result" in each.columns for each in players):
            raise Refusal(
                "bad_input", gettext_noop("The game has names, but no points or results.")
            )
        if not are_places(places):
            raise Refusal("bad_input", gettext_noop("Its places are not a finishing order."))
        data["places"] = [sorted(places).index(place) + 1 for place in places]
    else:
        data["stated_marks"] = figures.get("marks")
    if chips := figures.get("chips"):
        data["chips"] = list(map(float, chips))
    unit = UNITS.get(scale.unit, 1)
    if points is not None:
        data["points"] = [float(figure * unit + scale.offset) for figure in points]
    if results is not None:
        for role in ("uma", "bonus"):
            if more := figures.get(role):
                unit_of_more = scale.per_pt if max(map(abs, more)) < POINTS_PER_PT else 1
                results = [a + b * unit_of_more for a, b in zip(results, more, strict=True)]
        data["stated_results"] = [figure / scale.per_pt for figure in results]
    if "sticks" in raw.shared:
        # As a count of sticks, in hundreds beside points in hundreds, or in points.
        sticks = number_of(raw.shared["sticks"])
        factor = 1 if sticks >= STICK else 100 if unit == 100 and sticks % 10 == 0 else STICK
        data["deposits"] = float(sticks * factor)
    return data


def _by_place(players: Sequence[Cells], points: Sequence[float] | None) -> list[str]:
    """The `tie_order` that the written places give. Shared places give none."""
    if not points or len(set(points)) == len(points):
        return []
    places = [player.place for player in players]
    tied = [at for at, held in enumerate(points) if points.count(held) > 1]
    told = [at for at in tied if places[at] and places.count(places[at]) == 1]
    return [SEATS[at] for at in sorted(told, key=places.__getitem__)]
