"""Tenhou's result lines, from its files sca to scf or pasted from a page.

C7777 | 20:05 | 四般東喰赤祝 | name(+51.0,+3枚) name(+10.2,0枚) ...
20:05 | 22 | 四鳳南喰赤－ | <a href="...?log=2026102420gm-...">牌譜</a> | name(+60.6) ...<br>
"""

import html
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, time, timedelta, timezone

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.dates import check_day
from club.base.text import match_key
from club.imports.cells import number_of
from club.imports.choices import Choices, ImportQuestion, Where, noting
from club.imports.dates import date_in, not_a_date
from club.imports.online.games import OnlineFile, OnlineGame, Seat
from club.imports.online.handles import TENHOU, Handle
from club.members.models import Club
from scoring import Refusal

JAPAN = timezone(timedelta(hours=9))
_GENERAL_LOBBY = "L0000"  # that of lines which name none
_LONGEST_LINE = 1000
_MOST_OTHER_LINES = 2000
_BAR = r"[^\S\n]{0,3}\|[^\S\n]{0,3}"
_START = re.compile(
    rf"(?:(?P<lobby>[LC]\d{{4,5}}){_BAR})?(?P<hour>\d\d?):(?P<minute>\d\d){_BAR}"
    rf"(?:\d{{1,3}}{_BAR})?(?P<players>[四三])[^\s|]{{0,12}}{_BAR}"
    rf"(?:(?P<link><a [^>\n]{{0,200}}>[^<\n]{{0,60}}</a>|牌譜|-{{3}}){_BAR})?"
)
_PLAYER = re.compile(r"(.+?)\(([-+−]?[\d.]+)(?:, ?([-+−]?\d+)枚)?\)(?:[ \t\xa0]+|$)")
_LINE_BREAK = re.compile(r"(?<=\))<br ?/?>")
_LOG = re.compile(r"log=(\d{10}gm[\w-]*)")
_FILE_DATE = re.compile(r"sc[a-f](\d{8})", re.IGNORECASE)
_Undated = tuple[OnlineGame, time]


def holds_lines(text: str) -> bool:
    return any(_START.match(line.strip()) for line in text[:100_000].splitlines())


def tenhou_handle(name: str) -> Handle:
    name = unicodedata.normalize("NFC", name.strip())
    return Handle(name, TENHOU, is_guest=name in ("NoName", "CPU"))


def hour_of(log: str) -> datetime:
    """A log's id begins with the hour in which the game began."""
    try:
        hour = datetime.strptime(log[:10], "%Y%m%d%H").replace(tzinfo=JAPAN)
    except ValueError:
        raise not_a_date(log[:10]) from None
    check_day(hour.date())
    return hour


def is_lobby(lobby: str, wanted: str) -> bool:
    """The letter may be left out."""
    return match_key(wanted) in (lobby.lower(), lobby[1:])


def read(text: str, file_name: str, top: Where, choices: Choices, club: Club) -> OnlineFile:
    file, heading = OnlineFile(), None
    undated: dict[date | None, list[_Undated]] = {}
    for where, line in _lines(text, top):
        check_is_mostly_results(file)
        with noting(where, file.source.problems):
            if not (start := _START.match(line)):
                heading = _other_line(line, where, file, choices) or heading
                continue
            lobby = start["lobby"] or _GENERAL_LOBBY
            file.lobbies[lobby] += 1
            # With several lobbies and none chosen, they are only counted.
            if is_lobby(lobby, choices.lobby) if choices.lobby else len(file.lobbies) == 1:
                game, clock = _game(start, where)
                file.games.append(game)
                if not game.began:
                    undated.setdefault(heading, []).append((game, clock))
    _date(undated, file_name, choices.day, club, file)
    return file


def check_is_mostly_results(file: OnlineFile) -> None:
    source = file.source
    if len(source.problems) + len(source.left_out) + len(source.questions) > _MOST_OTHER_LINES:
        sentence = gettext_noop("More than %(count)s of its lines are not results from Tenhou.")
        raise Refusal("unreadable", sentence, field="file", count=_MOST_OTHER_LINES)


def _date(
    undated: Mapping[date | None, Sequence[_Undated]],
    file_name: str,
    given: date | None,
    club: Club,
    file: OnlineFile,
) -> None:
    """Dates the lines that have no link. They are listed under the date above them, if any."""
    named = _FILE_DATE.search(file_name)
    for day, games in undated.items():
        if named and not day:
            _on_calendar_day(games, hour_of(f"{named[1]}00").date())
        elif day := day or given:
            _on_business_day(games, day, club)
        else:
            file.source.questions.append(ImportQuestion("day", _("Some games have no date.")))


def _lines(text: str, top: Where) -> Iterator[tuple[Where, str]]:
    for at, row in enumerate(re.split(r"\r\n?|\n", text)):
        for line in filter(None, map(str.strip, _LINE_BREAK.split(row))):
            yield top._replace(line=at), line


def _other_line(line: str, where: Where, file: OnlineFile, choices: Choices) -> date | None:
    """Accounts for a line that is no game. Returns its day, if it is a date for those below."""
    text = re.sub("<[^<>]*>", "", line[:_LONGEST_LINE]).strip()
    if (written := date_in(text)) and (written := written.ordered("ymd")).day:
        if year := written.year or choices.year or (choices.day.year if choices.day else None):
            if day := written.as_date(year):
                return day
            sentence = _("%(where)s, “%(text)s”, is not a date. Mend it in the file.")
            question = ImportQuestion("", sentence % {"where": where, "text": text[:40]})
        else:
            question = ImportQuestion("year", _("The dates have no year."))
        file.source.questions.append(question)
        return None
    if re.search(r"\d", text):
        sentence = gettext_noop("“%(text)s” is not one of Tenhou's result lines.")
        raise Refusal("bad_input", sentence, text=text[:40])
    if text:
        sentence = _("“%(label)s” is no game, and is left out: %(where)s.")
        file.source.left_out.append(sentence % {"label": text[:40], "where": where})
    return None


def _game(start: re.Match[str], where: Where) -> tuple[OnlineGame, time]:
    text, count = start.string[start.end() :], 4 if start["players"] == "四" else 3
    players = list(_PLAYER.finditer(text[:_LONGEST_LINE]))
    if len(players) != count or players[-1].end() < len(text):
        sentence = gettext_noop("It must end with %(count)s players, each such as name(+12.0).")
        raise Refusal("bad_input", sentence, count=count)
    if int(start["hour"]) > 23 or int(start["minute"]) > 59:
        sentence = gettext_noop("“%(text)s” is not a time of day.")
        raise Refusal("bad_input", sentence, text=f"{start['hour']}:{start['minute']}")
    clock, log = time(int(start["hour"]), int(start["minute"])), _LOG.search(start["link"] or "")
    seats = [
        Seat(
            tenhou_handle(html.unescape(name) if log else name),
            number_of(result),
            chips=number_of(chips) if chips else None,
        )
        for name, result, chips in map(re.Match.groups, players)
    ]
    if not log:
        return OnlineGame(where, seats, None), clock
    hour = hour_of(log[1])  # The line's time can fall just the other side of midnight.
    began = min(_moments(hour.date(), clock), key=lambda each: abs(each - hour))
    return OnlineGame(where, seats, began, link=log[1]), clock


def _moments(day: date, clock: time) -> list[datetime]:
    return [datetime.combine(day + timedelta(days), clock, JAPAN) for days in (0, 1, -1, 2)]


def _on_calendar_day(games: Sequence[_Undated], day: date) -> None:
    for game, clock in games:
        game.began = datetime.combine(day, clock, JAPAN)


def _on_business_day(games: Sequence[_Undated], day: date, club: Club) -> None:
    """00:30 is the end of that evening, unless it opens a list of a whole day from midnight."""
    moments = [
        min(_moments(day, clock), key=lambda each: abs(club.day_and_time(each)[0] - day))
        for _game, clock in games
    ]
    clocks = [clock for _game, clock in games]
    if clocks == sorted(clocks) and moments != sorted(moments):
        _on_calendar_day(games, day)
        return
    for (game, _clock), moment in zip(games, moments, strict=True):
        game.began = moment
