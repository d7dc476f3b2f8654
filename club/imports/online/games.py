"""What the readers of online results give, and how that becomes a game to import."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from club.base.dates import check_day
from club.imports.choices import Where
from club.imports.figures import check_size
from club.imports.online.handles import Handle
from club.imports.online.occasions import Occasion
from club.imports.source import SheetGame, Source
from club.members.models import Club
from scoring import Game
from scoring.game import SEATS


class Seat(NamedTuple):
    handle: Handle
    result: Decimal
    points: Decimal | None = None
    chips: Decimal | None = None


@dataclass
class OnlineGame:
    where: Where
    seats: list[Seat]  # best first, unless the seats are known
    began: datetime | None  # None until a question is answered; a naive one is the club's own
    span: int = 60  # the seconds within which it began
    link: str = ""
    seats_known: bool = False
    note: str = ""


@dataclass
class OnlineFile:
    """One file. All that is no game is told in `source`: as a bad row, a remark or a question."""

    games: list[OnlineGame] = field(default_factory=list)
    source: Source = field(default_factory=Source)
    lobbies: Counter[str] = field(default_factory=Counter)  # with their numbers of games


def as_sheet_game(found: OnlineGame, club: Club) -> SheetGame:
    check_size(found.seats)
    game = SheetGame(found.where, list(_handles(found.seats)), _game(found), None, note=found.note)
    if found.began:
        check_day(found.began.date())
        day, time = club.day_and_time(found.began)
        game.day, game.time = day, time
        game.online = Occasion.of(found.link, day, time, found.span)
        game.written_day = found.began.date() if found.began.date() != day else None
    return game


def _handles(seats: list[Seat]) -> list[Handle]:
    """A second NoName is "NoName 2". They count from the top, so that a line and a log agree."""
    handles, seen = [each.handle for each in seats], Counter[str]()
    for at in sorted(range(len(seats)), key=lambda at: -seats[at].result):
        if (handle := handles[at]).is_guest:
            seen[handle] += 1
            if seen[handle] > 1:
                handles[at] = Handle(f"{handle} {seen[handle]}", handle.service, is_guest=True)
    return handles


def _game(found: OnlineGame) -> Game:
    seats = found.seats
    data: dict[str, Any] = {"stated_results": [each.result for each in seats]}
    if points := [float(each.points) for each in seats if each.points is not None]:
        data["points"] = points
    if any(each.chips for each in seats):
        data["chips"] = [float(each.chips or 0) for each in seats]
    if not found.seats_known:
        tied = [seat for seat, held in zip(SEATS, points, strict=False) if points.count(held) > 1]
        data |= {"seats_known": False, "tie_order": tied}
    return Game.parse(data)
