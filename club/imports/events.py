"""A game's events, from columns that tick a player or that name one."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from django.utils.translation import gettext_noop

from club.imports.cells import (
    Cell,
    is_cross,
    is_error,
    is_ticked,
    name_key,
    number_in,
    plain,
    text_of,
)
from club.imports.headings import is_word, kind_of, wind_of
from club.imports.shapes.layout import is_event
from club.imports.table import Cells, RawGame, Table
from scoring import Refusal
from scoring.game import MAX_YAKUMAN_NAME, SEATS

_YES = re.compile(r"y|yes|true|o|はい|あり|有り?|[○〇◯●◎✓✔☑1]")
# In a cell that names players, words by which not each of them had the event once.
_MORE = {
    "yakitori": re.compile(r"以外|\b(?:except|but)\b"),
    "yakuman": re.compile(r"[→←⇒]|->|から|放銃|振り?込|\b(?:from|off|dealt)\b"),
    "chombo": re.compile(r"[x×*] ?[2-9]|[2-9]回(?![戦目])"),
}


def read_crosses(table: Table, answer: str) -> bool:
    """Makes a tick of each cross that means yes. Returns False if one may, and nobody has said.

    A cross means no beside other marks, or where every player has one. Alone among blanks, the
    letter x means yes.
    """
    is_clear = True
    for role in filter(is_event, set(table.layout.roles)):
        players = [each for raw in table.games for each in raw.players if role in each.columns]
        crossed = [each for each in players if is_cross(each.get(role, ""))]
        if 0 < len(crossed) == sum(role in each for each in players) < 0.6 * len(players):
            meaning = answer or ("yes" if plain(crossed[0][role]) == "x" else "")
            is_clear &= bool(meaning)
            for each in crossed if meaning == "yes" else ():
                each[role] = "yes"
    return is_clear


def are_ticks(cells: Iterable[Cell]) -> bool:
    """True if some of the cells say yes, and all the others no or nothing."""
    marks = set(cells)
    ticks = set(filter(is_ticked, marks))
    return bool(ticks and marks - ticks) and all(_YES.fullmatch(plain(each)) for each in ticks)


def unclear_mark(table: Table, role: str) -> Cells | None:
    """A player whose mark may not mean yes: a word that most have, or one side of a payment."""
    players = [each for raw in table.games for each in raw.players if role in each.columns]
    marks = Counter(each[role] for each in players if is_ticked(each.get(role, "")))
    for mark, count in marks.items():
        is_known = kind_of(mark) == role or _YES.fullmatch(plain(mark))
        if is_word(mark) and not is_known and 2 * count > len(players):
            return next(each for each in players if each.get(role) == mark)
    for raw in table.games if marks else ():
        figures = [number_in(each.get(role, "")) or 0 for each in raw.players]
        if figures and min(figures) < 0 < max(figures):
            return raw.players[figures.index(min(figures))]
    return None


def events_of(raw: RawGame, players: Sequence[Cells], names: Sequence[str]) -> dict[str, Any]:
    roles = set(filter(is_event, set(chain(raw.shared, *players))))
    says_more = any(_MORE[role].search(plain(raw.shared.get(role, ""))) for role in _MORE)
    if says_more or any(is_error(each.get(role, "")) for each in players for role in roles):
        raise Refusal("bad_event", gettext_noop("An event can't be read."))

    def seats_with(role: str) -> list[str]:
        ticked = [SEATS[at] for at, each in enumerate(players) if _has(each, role)]
        return ticked + _named_in(raw.shared.get(role, ""), names, players)

    data: dict[str, Any] = {"yakitori": seats_with("yakitori")}
    data["events"] = [
        {"key": role.removeprefix("event:"), "seat": seat, "count": _count(players, seat, role)}
        for role in sorted(roles)
        for seat in (seats_with(role) if role.startswith("event:") else ())
    ]
    if fouled := seats_with("chombo"):
        seats = SEATS[: len(players)]
        data["chombo"] = [_count(players, seat, "chombo") * (seat in fouled) for seat in seats]
    discarder = next(iter(seats_with("discarder")), None)
    data["yakuman"] = [
        {"winner": seat, "from": discarder, "name": _hand(players[SEATS.index(seat)])}
        for seat in seats_with("yakuman")
    ]
    if "busted_by" in raw.shared or any("busted_by" in player for player in players):
        data["busted_by"] = _busters(raw, players, names)
    return data


def _has(player: Cells, role: str) -> bool:
    """Whether the event is ticked. The column for yakuman may also say who dealt in."""
    if role in ("yakuman", "discarder") and kind_of(player.get("yakuman", "")) == "discarder":
        return role == "discarder"
    return is_ticked(player.get(role, ""))


def _count(players: Sequence[Cells], seat: str, role: str) -> float:
    return float(number_in(players[SEATS.index(seat)].get(role, "")) or 1)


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
        SEATS[at] for at, player in enumerate(players) if player.score < 0 and "points" in player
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
