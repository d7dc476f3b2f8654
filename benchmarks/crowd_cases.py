"""What the clubs of `members` lack as they are built. Each case is added to a copy, in turn."""

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urlencode

from club.base.dates import Month
from club.league.awards.lists import set_awards
from club.league.models import Award
from club.league.periods import Period
from club.ledger.rule_sets import default_rule_set
from club.members.changes import change_settings
from club.members.models import Club, Group
from club.rulebook.event_keys import known_events
from club.rulebook.forms.rules import RuleForm
from club.seasons import awards
from club.seasons.finishing import finish
from club.seasons.models import Competition
from club.seasons.services import save_season

TABLE = "e=1&s=2&w=3&n=4&rules=1"  # for “What do I need?”
_OF_A_SEASON = (
    *(f"/seasons/{{season}}/{page}" for page in ("", "?page=2&show=figures", "?group=1")),
    *(f"/seasons/{{season}}/{page}/" for page in ("players/150", "race", "manage", "next")),
    *(f"/seasons/{{season}}/{page}/" for page in ("poster", "picture", "certificates")),
    "/api/v1/seasons/{season}/standings",
)


class Case(NamedTuple):
    name: str
    arrange: Callable[[], dict[str, object]]  # returns what else the addresses name
    pages: tuple[str, ...]

    def name_of(self, page: str) -> str:
        return f"{self.name}: {page}"


def _other_awards() -> list[Award]:
    """Those that depend on everybody's ranks or days, or that go to any number of winners."""
    return [
        *(Award(kind=kind) for kind in ("attendance", "booby")),
        Award(kind="rank", group=Group.objects.first()),
        Award(kind="every_nth", run=100),
        Award(kind="yakuman", places=0),
    ]


def _give_other_awards() -> dict[str, object]:
    club = Club.load()
    month = Month.of(club.today())
    for period in (Period.of_month(month), Period.year_holding(month.first, club)):
        set_awards(period, _other_awards(), None)
    return {"now": month}


def _season(first: int, last: int) -> Competition:
    """Open to all, from and to so many months ago."""
    month = Month.of(Club.load().today())
    days = {"first": month.shifted(-first).first, "last": month.shifted(-last).last}
    return save_season(Competition(name=f"Open {first}", cut=16, columns="week", **days), None)


def _finish_a_season() -> dict[str, object]:
    finish(season := _season(4, 2), None)
    return {"season": season.pk}


def _run_a_season() -> dict[str, object]:
    season = _season(11, 0)
    awards.set_awards(season, [*season.awards, *_other_awards()[:3]], None)
    return {"season": season.pk}


def _try_a_rule() -> dict[str, object]:
    month, rules = (
        Month.of(Club.load().today()).shifted(-1),
        default_rule_set().newest_first[0].rules,
    )
    fields = {
        each.name: each.value() or "" for each in RuleForm(None, base=rules, known=known_events())
    }
    return {"tried": urlencode(fields | {"first": month.first, "last": month.last, "try": 1})}


def _switching(**settings: bool) -> Callable[[], dict[str, object]]:
    def arrange() -> dict[str, object]:
        change_settings(None, **settings)
        return {}

    return arrange


CASES = (
    Case("a tried rule", _try_a_rule, ("{seasons:trial}?{tried}",)),
    Case(
        "other awards",
        _give_other_awards,
        tuple(
            f"{page}?{period}"
            for page in ("/standings/", "{exports:poster}", "{league:certificates}")
            for period in ("month={now}", "year={year}")
        ),
    ),
    Case(
        "a year's season",
        _run_a_season,
        (*_OF_A_SEASON, "{board:show}", "{insights:needs}?" + TABLE),
    ),
    Case("a finished season", _finish_a_season, _OF_A_SEASON),
    Case(
        "nicknames only",
        _switching(nicknames_only=True),
        ("{members:search}?q=き", "{members:search}?q=該当なし", "/standings/?period=all"),
    ),
    Case("no league", _switching(has_league=False), ("/standings/?period=all", "{league:front}")),
)
