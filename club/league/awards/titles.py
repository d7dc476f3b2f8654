"""The titles that members hold: of ended years and months, of seasons, and those typed in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _

from club.base.dates import Month
from club.base.hooks import TITLES
from club.base.pacing import giving_way
from club.league.awards.lists import AwardLists
from club.league.awards.prizes import title_of
from club.league.awards.selectors import contest_of
from club.league.catching_up import background, page_lag
from club.league.checkpoints import first_changed
from club.league.models import Award
from club.league.past import page_of, period_of, years_with_totals
from club.league.periods import Period
from club.league.selectors import months_played
from club.ledger.models import PastHonour, Total
from club.ledger.selectors import Scope
from club.members.log_marks import EVENING, LogMark
from club.members.memory import Memory, briefly
from club.members.models import Club
from scoring.standings.awards import champions

MOST_TOTALS_IN_A_REQUEST = 3000  # of a member in a month: about half a second's work
_MOST_CHANGES = 20_000  # Reading that many takes less than working out the periods again.
_won = Memory(4)  # of their own: they are small, and rankings would push them out


class Occasion(NamedTuple):
    """The year, the month or the season of a title."""

    last: date
    label: str
    href: str
    is_month: bool = False


class Title(NamedTuple):
    occasion: Occasion
    name: str
    holders: Sequence[int]  # member ids, perhaps from before a merge
    is_champion: bool = False


@dataclass
class _PeriodTitles:
    period: Period
    players: int
    awards: list[Award]
    club: Club
    found: list[Title] | None = None

    def titles(self) -> list[Title]:
        if self.found is None:
            self.found = _won_in(self.period, self.players, self.awards, self.club)
        return self.found


class _Won(NamedTuple):
    mark: LogMark
    by_period: dict[Period, _PeriodTitles]


def all_titles(players: int, club: Club) -> list[Title]:
    """Newest first. A title that was typed in replaces one of its name that is worked out.

    For a page that `never_waits_for_replay`, some may be missing.
    """
    typed = list(_typed_in(players, club))
    taken = {(title.occasion, title.name) for title in typed}
    won = _of_periods(players, club)
    titles = [*(x for x in won if (x.occasion, x.name) not in taken), *typed]
    titles += [title for find in TITLES for title in find(players, club)]
    return sorted(titles, key=lambda title: (title.occasion, title.is_champion), reverse=True)


def _occasion(period: Period, players: int, club: Club) -> Occasion:
    href = reverse("league:standings", query={**page_of(period, club).query, "players": players})
    return Occasion(period.last, period.label, href, period.kind == "month")


def _typed_in(players: int, club: Club) -> Iterator[Title]:
    for honour in PastHonour.objects.standing().filter(kind="title", players=players):
        occasion, name = _occasion(period_of(honour.first, honour.last), players, club), honour.name
        yield Title(
            occasion, name or _("Champion"), [honour.member_id], name in ("", _("Champion"))
        )


def _of_periods(players: int, club: Club) -> list[Title]:
    """Each ended period is worked out once, and again only after a change that can reach it."""

    def renew(old: _Won | None) -> _Won:
        mark = LogMark.latest()  # First, so that a write meanwhile is noticed next time.
        kept, now, lists = _unchanged(old, players) if old else {}, Club.load(), AwardLists()
        periods = (x for x in _periods(players, now, lists) if lists.has_ended(x, now))
        won = {x: kept.get(x) or _PeriodTitles(x, players, lists.of(x), now) for x in periods}
        return _Won(mark, won)

    key = (club.epoch, players, get_language())
    every = _won.renewed(key, renew).by_period.values()
    lag, missing = page_lag.get(), [each for each in every if each.found is None]
    if lag and _is_long(missing) and background.hand_over(key, _working_out(missing)):
        lag.is_behind = True
        return [title for each in every for title in each.found or ()]
    return [title for each in every for title in each.titles()]


def _is_long(missing: list[_PeriodTitles]) -> bool:
    if not missing:
        return False
    days = min(x.period.first for x in missing), max(x.period.last for x in missing)
    totals = Total.objects.filter(month__range=[Month.of(day).code for day in days])
    return totals[MOST_TOTALS_IN_A_REQUEST:].exists()


def _working_out(missing: list[_PeriodTitles]) -> Callable[[], None]:
    @override(get_language())
    def work_out() -> None:
        for each in missing:
            with giving_way():
                each.titles()

    return work_out


def _unchanged(old: _Won, players: int) -> dict[Period, _PeriodTitles]:
    if not (old.by_period and old.mark.routine_since(EVENING, _MOST_CHANGES)):
        return {}
    game = first_changed(players, old.mark.pk)
    return {x: won for x, won in old.by_period.items() if not game or x.last < game.day}


def _periods(players: int, club: Club, lists: AwardLists) -> set[Period]:
    """Every year that was played, and the months that have awards."""
    scope = Scope(players)
    months = [Period.of_month(month) for month in months_played(scope)]
    years = {Period.year_holding(x.first, club) for x in (*months, *years_with_totals(scope))}
    return years | {month for month in months if lists.of(month)}


def _won_in(period: Period, players: int, awards: list[Award], club: Club) -> list[Title]:
    with briefly():
        contest, _lines = contest_of(period, players, club, awards)
    occasion, titles = _occasion(period, players, club), []
    if winners := champions(contest.rows):
        titles.append(Title(occasion, _("Champion"), winners, is_champion=True))
    for award in awards:
        for placing in contest.placings(award.terms):
            titles.append(Title(occasion, title_of(award, placing.place), placing.winners))
    return titles
