"""The titles that members hold: of ended years and months, of seasons, and those typed in."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from threading import Lock
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from club.base.bulk import last_id
from club.base.hooks import TITLES
from club.league.awards.lists import AwardLists
from club.league.awards.prizes import title_of
from club.league.awards.selectors import contest_of
from club.league.checkpoints import first_changed
from club.league.models import Award
from club.league.past import page_of, period_of, years_with_totals
from club.league.periods import Period
from club.league.selectors import months_played
from club.ledger.models import PastHonour
from club.ledger.selectors import Scope
from club.members.memory import briefly
from club.members.models import Change, Club
from scoring.standings.awards import champions

# The changes of an ordinary evening, which can alter an ended period only through its games.
_ROUTINE = (
    *("game.recorded", "game.corrected", "game.voided", "game.reinstated", "member.added"),
    *("submission.", "hands.", "seating.", "evening.", "fee.", "game.recharged"),
)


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


def all_titles(players: int, club: Club) -> list[Title]:
    """Newest first. A title that was typed in replaces one of its name that is worked out."""
    typed = list(_typed_in(players, club))
    taken = {(title.occasion, title.name) for title in typed}
    won = _kept(club.epoch, players, get_language()).titles()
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


class _PeriodTitles:
    """Each ended period is worked out once, and again only after a change that can reach it."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.lock = Lock()
        self.last_change = 0
        self.by_period: dict[Period, list[Title]] = {}

    def titles(self) -> list[Title]:
        with self.lock:
            self._forget_what_changed()  # First, so that a write meanwhile is noticed next time.
            club, lists = Club.load(), AwardLists()
            periods = [each for each in self._periods(club, lists) if lists.has_ended(each, club)]
            for period in periods:
                if period not in self.by_period:
                    with briefly():
                        self.by_period[period] = list(self._won(period, lists.of(period), club))
            return [title for period in periods for title in self.by_period[period]]

    def _forget_what_changed(self) -> None:
        since, self.last_change = self.last_change, last_id(Change)
        if since == self.last_change or not self.by_period:
            return
        codes = Change.objects.filter(pk__gt=since).values_list("code", flat=True).distinct()
        if not all(code.startswith(_ROUTINE) for code in codes):
            self.by_period = {}
        elif game := first_changed(self.players, since):
            self.by_period = {x: won for x, won in self.by_period.items() if x.last < game.day}

    def _periods(self, club: Club, lists: AwardLists) -> set[Period]:
        """Every year that was played, and the months that have awards."""
        scope = Scope(self.players)
        months = [Period.of_month(month) for month in months_played(scope)]
        years = {Period.year_holding(x.first, club) for x in (*months, *years_with_totals(scope))}
        return years | {month for month in months if lists.of(month)}

    def _won(self, period: Period, awards: list[Award], club: Club) -> Iterator[Title]:
        contest, _lines = contest_of(period, self.players, club, awards)
        occasion = _occasion(period, self.players, club)
        if winners := champions(contest.rows):
            yield Title(occasion, _("Champion"), winners, is_champion=True)
        for award in awards:
            for placing in contest.placings(award.terms):
                yield Title(occasion, title_of(award, placing.place), placing.winners)


@lru_cache(maxsize=4)
def _kept(_epoch: UUID, players: int, _language: str) -> _PeriodTitles:
    """A restore renews the epoch, since it uses the ids of changes again."""
    return _PeriodTitles(players)
