"""A handout in words, cut to what a poster or a phone's screen holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from club.base.templatetags.jancho import day_name, short_day
from club.exports.handout.facts import (
    AwardLine,
    Handout,
    Ranking,
    and_more,
    and_others,
    why_unranked,
)
from club.league.columns import Figure
from club.league.standings import MemberStanding, NamedStandingsRow, lines_of
from club.members.models import Club

_YEAR_LEADERS = 3
MOST_PRIZES = 12  # of one award: more than any `Room` holds, and than an award has places


class Room(NamedTuple):
    """How much fits, in lines of the standings."""

    lines: int
    awards: int
    awards_to_a_line: float
    winners: int  # of one award
    yakuman: int
    has_year: bool


POSTER = Room(lines=10, awards=8, awards_to_a_line=1.6, winners=2, yakuman=2, has_year=False)
PICTURE = Room(lines=30, awards=8, awards_to_a_line=1, winners=2, yakuman=3, has_year=True)


@dataclass(frozen=True)
class ExcerptLine:
    rank: int | None
    has_medal: bool
    name: str
    tag: str  # why there is no rank
    figures: list[Figure]
    year_rank: str = ""
    move: str = ""


@dataclass(frozen=True)
class ExcerptTable:
    caption: str
    notes: Sequence[str]
    headings: list[str]  # of the figures
    year_heading: str  # empty where the lines have no rank in the year
    lines: list[ExcerptLine]
    more: str


@dataclass(frozen=True)
class Excerpt:
    club: str
    title: str
    status: str
    champion: str
    tables: list[ExcerptTable]
    awards_title: str
    awards: list[AwardLine]
    more_awards: str
    yakuman_title: str
    yakuman: list[AwardLine]  # each a hand, its winner and its day
    more_yakuman: str
    next_date: str


def excerpt(handout: Handout, club: Club, room: Room) -> Excerpt:
    count, today = max(len(handout.rankings), 1), club.today()
    awards, more_awards = handout.awards(room.awards - 2 * (count - 1), room.winners)
    won, more_yakuman = handout.latest_yakuman(room.yakuman)
    years = [_year_leaders(x.year, x.caption * (count > 1)) for x in handout.rankings if x.year]
    years = [year for year in years if year.lines and room.has_year]
    taken = len(awards) / room.awards_to_a_line + len(won) * 0.8 + len(years) * _YEAR_LEADERS
    most = max(int(room.lines - taken - count + 1) // count, 3 if count == 1 else 2)
    tables = [_table(each, most, room.has_year) for each in handout.rankings] + years
    status = _("As of %(day)s") % {"day": short_day(today)} if handout.is_running else ""
    return Excerpt(
        handout.club,
        handout.title,
        status if tables else _("No games in this period"),
        handout.champion,
        tables,
        handout.awards_title,
        awards,
        more_awards,
        _("Yakuman"),
        [AwardLine(hand or _("Yakuman"), winner, _dated(day, today)) for day, winner, hand in won],
        more_yakuman,
        _next_date(club),
    )


def _table(ranking: Ranking, most: int, has_year: bool) -> ExcerptTable:
    top, year = ranking.top(most), ranking.year if has_year else None
    rest = len(ranking.table.lines) - len(top)
    in_year = lines_of(year.table.lines, (x.row.who for x in top)) if year else {}
    return ExcerptTable(
        ranking.caption,
        ranking.notes,
        [column.label for column in ranking.leading],
        _("In the year") if year else "",
        [
            _line(x, ranking, own.rank, year.move_of(own))
            if year and (own := in_year.get(x.row.who))
            else _line(x, ranking, None, "")
            for x in top
        ],
        and_others(rest) if isinstance(top[0], MemberStanding) else and_more(rest),
    )


def _year_leaders(year: Ranking, kind: str) -> ExcerptTable:
    top = [line for line in year.top(_YEAR_LEADERS) if line.rank]
    lines = [_line(line, year, None, year.move_of(line)) for line in top]
    caption = f"{year.caption} {kind}".strip()
    return ExcerptTable(caption, year.notes, [x.label for x in year.leading], "", lines, "")


def _line(line: NamedStandingsRow, of: Ranking, year_rank: int | None, move: str) -> ExcerptLine:
    figures = [column.figure(line.row) for column in of.leading]
    in_year = rank_name(year_rank) if year_rank else ""
    tag = why_unranked(line)
    return ExcerptLine(line.rank, line.has_medal, line.name, tag, figures, in_year, move)


def rank_name(rank: int) -> str:
    return _("No. %(rank)s") % {"rank": rank}


def _dated(day: date | None, today: date) -> str:
    if not day:
        return ""
    return short_day(day) if (today - day).days < 365 else day_name(day)


def _next_date(club: Club) -> str:
    if not club.upcoming:
        return ""
    return _("Next: %(day)s") % {"day": f"{short_day(club.upcoming)} {club.next_details}".strip()}
