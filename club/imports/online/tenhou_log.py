"""Tenhou's JSON log of a game. Only its end is read: the names, the points and the results."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal

from django.utils.translation import gettext_noop
from pydantic import BaseModel, ValidationError

from club.base.dates import HOUR
from club.imports.choices import Where, noting
from club.imports.online.games import OnlineFile, OnlineGame, Seat
from club.imports.online.tenhou_lines import check_is_mostly_results, hour_of, tenhou_handle
from scoring import Refusal

_OPENING = re.compile(r"[^\s,\[\]]")  # Several logs may be pasted in a row, or be in a list.
_OTHER_TEXT = re.compile(r"[^{]+")
_LOG = re.compile(r'\A[\s\[]*\{\s*"|"log":\s*\[\s*\[\s*\[')


class _Log(BaseModel):
    name: list[str]  # by seat
    sc: list[Decimal] = []  # each seat's points and then its result
    ref: str = ""


def holds_logs(text: str) -> bool:
    return bool(_LOG.search(text[:100_000]))


def read(text: str, top: Where) -> OnlineFile:
    file = OnlineFile()
    for line, data in _objects(text):
        check_is_mostly_results(file)
        where = top._replace(line=line)
        with noting(where, file.source.problems):
            file.games.append(_game(data, where))
    return file


def _objects(text: str) -> Iterator[tuple[int, object]]:
    """Each log with its line, and None for other text."""
    decoder = json.JSONDecoder(parse_float=Decimal)
    start = end = line = 0
    while found := _OPENING.search(text, end):
        start, line = found.start(), line + text.count("\n", start, found.start())
        if other := _OTHER_TEXT.match(text, start):
            end = other.end()
            yield line, None
            continue
        try:
            data, end = decoder.raw_decode(text, start)
        except (ValueError, ArithmeticError, RecursionError):
            sentence = gettext_noop("The log that begins in row %(row)s is cut short or damaged.")
            raise Refusal("unreadable", sentence, field="file", row=line + 1) from None
        yield line, data


def _game(data: object, where: Where) -> OnlineGame:
    try:
        log = _Log.model_validate(data)
    except ValidationError:
        raise Refusal("bad_input", gettext_noop("This is not a log from Tenhou.")) from None
    if not log.sc:
        sentence = gettext_noop(
            "This log is an excerpt with no final result. Use the whole game's."
        )
        raise Refusal("bad_input", sentence)
    if len(log.sc) not in (6, 8) or len(log.sc) > 2 * len(log.name):
        sentence = gettext_noop("Its result, “sc”, must have two figures for each player.")
        raise Refusal("bad_input", sentence)
    players = list(zip(log.name, log.sc[::2], log.sc[1::2], strict=False))
    if not any(players[-1]):  # the empty seat of a game for three
        players.pop()
    seats = [Seat(tenhou_handle(name or "CPU"), result, points) for name, points, result in players]
    if not re.match(r"\d{10}", log.ref):
        raise Refusal("bad_input", gettext_noop("This log has no “ref”, which gives its date."))
    return OnlineGame(where, seats, hour_of(log.ref), HOUR, log.ref, seats_known=True)
