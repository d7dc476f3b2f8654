"""From a game's cells to a game: its figures in their unit, its seats and its events."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import chain
from statistics import median
from typing import Any

from django.utils.translation import gettext_noop

from club.base.text import check_line, match_key
from club.imports.balance import UNITS
from club.imports.cells import Cell, cached, figure_in, is_ticked, number_in, plain, text_of
from club.imports.headings import place_of, wind_of
from club.imports.layout import ACROSS, DOWN, EVENTS
from club.imports.shapes.body import Cells, RawGame, main_figure
from club.imports.sheet import ImportedSheet
from club.members.models import MAX_NAME, MAX_TAG
from scoring import Game, Refusal
from scoring.checks import STICK
from scoring.figures import POINTS_PER_PT
from scoring.game import MAX_YAKUMAN_NAME, SEATS

_SAMPLE = 200
_EVENTS = frozenset(EVENTS)
_USUAL_START = 30_000
name_key = cached(match_key)


class Scale:
    """What a sheet's numbers are counted in, from the size of its first games' figures."""

    def __init__(self, sheet: ImportedSheet, unit: str, start: int) -> None:
        games = [game.players for game in sheet.games[:_SAMPLE]]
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
        counts = Counter(sum(bool(main_figure(player)) for player in game) for game in games)
        is_by_member = sheet.layout and sheet.layout.shape in (ACROSS, DOWN)
        self.players = counts.most_common(1)[0][0] if is_by_member and counts else None


def _figures(players: Sequence[Cells], role: str) -> list[float]:
    figures = (figure_in(player.get(role, "")) for player in players)
    return [float(figure) for figure in figures if figure]


def game_of(raw: RawGame, scale: Scale) -> tuple[list[str], Game]:
    """Returns the names in seat order, and the game, which may have marks but no results yet."""
    players = raw.players
    if scale.players and len(players) > scale.players == sum(map(bool, map(main_figure, players))):
        players = list(filter(main_figure, players))  # A zero stands for sitting out.
    if len(players) not in (3, 4):
        sentence = gettext_noop("A game has 3 or 4 players, and this one has %(count)s.")
        raise Refusal("seat_count", sentence, count=len(players))
    winds = [wind_of(player["seat"]) if "seat" in player else None for player in players]
    seats_known = set(winds) == set(range(len(players)))
    if seats_known:
        players = [players[winds.index(seat)] for seat in range(len(players))]
    names = _names(players)
    data = _amounts(raw, players, names, scale) | _events(raw, players, names)
    if not seats_known:
        data |= {"seats_known": False, "tie_order": _by_place(players, data.get("points"))}
    return names, Game.parse(data | raw.keys)


def _names(players: Sequence[Cells]) -> list[str]:
    names = [text_of(player.get("name", "")) for player in players]
    keys = list(map(name_key, names))
    for name, key in zip(names, keys, strict=True):
        if not key:
            raise Refusal("bad_input", gettext_noop("A player's name is missing."))
        if keys.count(key) > 1:
            raise Refusal("bad_input", gettext_noop("%(name)s is in two seats."), name=name)
        _check_name(name)
    return names


@cached
def _check_name(name: str) -> None:
    check_line(name, "players", MAX_NAME + MAX_TAG + 3)


def _column(
    players: Sequence[Cells], names: Sequence[str], role: str, *, or_zero: bool = False
) -> list[Decimal] | None:
    """One figure for each player, or None where nobody has it."""
    if role not in chain(*players):
        return None
    figures = []
    for name, player in zip(names, players, strict=True):
        if role not in player and not or_zero:
            raise Refusal("bad_input", gettext_noop("A figure of %(name)s is missing."), name=name)
        figures.append(_number(player.get(role, 0), marks=role == "marks"))
    return figures


def _number(cell: Cell, *, marks: bool = False) -> Decimal:
    number = number_in(cell, marks)
    if number is None:
        sentence = gettext_noop("“%(text)s” is not a number.")
        raise Refusal("bad_input", sentence, text=text_of(cell)[:20])
    return number


def _amounts(
    raw: RawGame, players: Sequence[Cells], names: Sequence[str], scale: Scale
) -> dict[str, Any]:
    points, results = _column(players, names, "points"), _column(players, names, "result")
    if points is None and results is None:
        raise Refusal("bad_input", gettext_noop("The game has names, but no points or results."))
    data: dict[str, Any] = {"stated_marks": _column(players, names, "marks", or_zero=True)}
    unit = UNITS.get(scale.unit, 1)
    if points is not None:
        data["points"] = [float(figure * unit + scale.offset) for figure in points]
    if results is not None:
        data["stated_results"] = [figure / scale.per_pt for figure in results]
    if "sticks" in raw.shared:
        # As a count of sticks, in hundreds beside points in hundreds, or in points.
        sticks = _number(raw.shared["sticks"])
        factor = 1 if sticks >= STICK else 100 if unit == 100 and sticks % 10 == 0 else STICK
        data["deposits"] = float(sticks * factor)
    return data


def _by_place(players: Sequence[Cells], points: Sequence[float] | None) -> list[str]:
    """The `tie_order` that the written places give. Shared places give none."""
    if not points or len(set(points)) == len(points):
        return []
    cells = [player.get("place", "") for player in players]
    places = [number_in(cell) or place_of(cell) or 0 for cell in cells]
    tied = [at for at, held in enumerate(points) if points.count(held) > 1]
    told = [at for at in tied if places[at] and places.count(places[at]) == 1]
    return [SEATS[at] for at in sorted(told, key=places.__getitem__)]


def _events(raw: RawGame, players: Sequence[Cells], names: Sequence[str]) -> dict[str, Any]:
    if _EVENTS.isdisjoint(chain(raw.shared, *players)):
        return {}

    def seats_with(role: str) -> list[str]:
        ticked = [SEATS[at] for at, each in enumerate(players) if is_ticked(each.get(role, ""))]
        return ticked + _named_in(raw.shared.get(role, ""), names, players)

    data: dict[str, Any] = {"yakitori": seats_with("yakitori")}
    if chips := _column(players, names, "chips", or_zero=True):
        data["chips"] = list(map(float, chips))
    if fouled := seats_with("chombo"):
        counts = (number_in(player.get("chombo", "")) or 1 for player in players)
        data["chombo"] = [
            float(n) * (seat in fouled) for seat, n in zip(SEATS, counts, strict=False)
        ]
    discarder = next(iter(seats_with("discarder")), None)
    data["yakuman"] = [
        {"winner": seat, "from": discarder, "name": _hand(players[SEATS.index(seat)])}
        for seat in seats_with("yakuman")
    ]
    if "busted_by" in raw.shared or any("busted_by" in player for player in players):
        data["busted_by"] = _busters(raw, players, names)
    return data


def _hand(player: Cells) -> str:
    text = text_of(player.get("yakuman", ""))
    is_tick = len(text) < 2 or plain(text) in ("yes", "true", "あり") or number_in(text) is not None
    return "" if is_tick else text[:MAX_YAKUMAN_NAME]


def _busters(raw: RawGame, players: Sequence[Cells], names: Sequence[str]) -> dict[str, str]:
    """Builds `busted_by`, from cells that name a buster or a player's tick for being one."""
    cells = [player.get("busted_by", "") for player in players]
    keys = list(map(name_key, names))
    named = {
        SEATS[at]: SEATS[keys.index(key)]
        for at, cell in enumerate(cells)
        if (key := name_key(text_of(cell))) in keys
    }
    ticked = [
        SEATS[at] for at, cell in enumerate(cells) if is_ticked(cell) and SEATS[at] not in named
    ]
    for_all = ticked + _named_in(raw.shared.get("busted_by", ""), names, players)
    below_zero = [
        SEATS[at]
        for at, player in enumerate(players)
        if main_figure(player) < 0 and "points" in player
    ]
    return dict.fromkeys(below_zero, for_all[0]) | named if for_all else named


def _named_in(cell: Cell, names: Sequence[str], players: Sequence[Cells]) -> list[str]:
    """The seats of those whom an event's cell names, by name or by wind."""
    if not is_ticked(cell):
        return []
    rest, found = name_key(text_of(cell)), []
    for at in sorted(range(len(names)), key=lambda at: -len(names[at])):
        if name_key(names[at]) in rest:
            rest = rest.replace(name_key(names[at]), " ")
            found.append(SEATS[at])
    if not found and all("seat" in player for player in players):
        winds = [wind_of(word) for word in re.split(r"[\s,、・/]+", plain(cell))]
        found = [SEATS[wind] for wind in winds if wind is not None and None not in winds]
    if not found:
        sentence = gettext_noop("The event “%(text)s” names none of the game's players.")
        raise Refusal("bad_event", sentence, text=text_of(cell)[:40])
    return found
