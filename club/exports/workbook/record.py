"""Everything that a workbook shows, read at one moment so that its sheets agree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.database import read_snapshot
from club.exports import styles
from club.exports.daily_report import DailyReport, daily_reports
from club.exports.handout.facts import Handout
from club.exports.handout.selectors import period_handout, season_handout
from club.exports.workbook.contents import NOT_OF_A_SEASON, OF_GAMES, Contents
from club.league.periods import Period
from club.league.standings import Shown
from club.ledger.games import SettledGame, settled
from club.ledger.late_changes import LateChange, changes_since_closing
from club.ledger.models import (
    Adjustment,
    Evening,
    PastTotal,
    Payment,
    Revision,
    RevisionQuerySet,
    RuleVersion,
)
from club.ledger.month_close import closed
from club.members.models import Club
from club.members.names import viewers_names
from club.rulebook.terms import players_label
from club.seasons.late_changes import changes_since_finishing
from club.seasons.models import Competition, round_names
from club.seasons.own_rounds import own_games
from club.seasons.selectors import adjustments_filter, table_of, tabulation
from club.seasons.tables import SeasonTable, with_names
from club.seasons.teams import Roster, rosters
from scoring import Refusal
from scoring.standings import SeasonStandings, Tabulation

MOST_GAMES = 30_000  # that a period longer than a month can list: a large parlor's year


@dataclass(frozen=True)
class SeasonDetails:
    named: SeasonTable
    now: Tabulation
    posted: SeasonStandings  # differs from `now` only after the season is finished
    rosters: list[Roster]

    @property
    def rounds(self) -> dict[int | None, int | str]:
        """The round of each of a tournament's games."""
        names, played = round_names(self.named.season), self.now.data.played
        return {seat.game: names.short(seat.round) for seat in played if seat.game and seat.round}


@dataclass(frozen=True)
class WorkbookData:
    club: Club
    period: Period
    contents: Contents
    handout: Handout
    games: list[SettledGame]  # none, unless a chosen sheet is made from them
    adjustments: list[Adjustment]
    late_changes: list[LateChange]
    is_closed: bool
    versions: Sequence[RuleVersion] = ()  # that settled a period's games
    past_totals: Sequence[PastTotal] = ()
    daily_reports: Sequence[DailyReport] = ()  # if the sheets of fees are chosen
    season: SeasonDetails | None = None

    @property
    def is_tournament(self) -> bool:
        return bool(self.season and self.season.named.season.is_tournament)

    @property
    def marks_apart(self) -> bool:
        return any(ranking.marks_apart for ranking in self.handout.rankings)

    def title(self, name: str) -> str:
        return _("%(sheet)s, %(month)s") % {"sheet": name, "month": self.handout.title}

    @property
    def is_over_a_year(self) -> bool:
        return (self.period.last - self.period.first).days > 365

    def day(self, day: date) -> styles.SheetCell:
        """With its year only where that could be in doubt."""
        return styles.SheetCell(day, styles.DATE) if self.is_over_a_year else styles.weekday(day)


def of_kind(name: str, players: int) -> str:
    return _("%(sheet)s (%(kind)s)") % {"sheet": name, "kind": players_label(players)}


def read_period(club: Club, period: Period, contents: Contents) -> WorkbookData:
    days, shown = (period.first, period.last), _names(club, contents)
    is_month = period.kind == "month"
    with read_snapshot():
        revisions = Revision.objects.counted().filter(day__range=days)
        if contents.sheets & OF_GAMES and not is_month:
            _check_size(revisions.count())
        past = PastTotal.objects.within(*days).prefetch_related("rule_set__versions")
        is_audited = is_month and not contents.for_members
        games = _games(revisions, contents, shown)  # Those that stay out have fees even so.
        has_fees = "fees" in contents.sheets and _may_have_fees(club, days, games)
        return WorkbookData(
            club,
            period,
            contents,
            period_handout(club, period, shown, group=contents.group),
            [game for game in games if not game.revision.stays_out],
            _adjustments(Q(day__range=days, stays_out=False)),
            changes_since_closing(period.month) if is_audited else [],
            is_closed=is_month and bool(closed(period.month)),
            versions=list(
                RuleVersion.objects.filter(pk__in=revisions.in_club().values("rule_version"))
            ),
            past_totals=list(past),
            daily_reports=daily_reports(club, *days, games) if has_fees else (),
        )


def read_season(club: Club, season: Competition, contents: Contents) -> WorkbookData:
    shown, contents = (
        _names(club, contents),
        replace(contents, sheets=contents.sheets - NOT_OF_A_SEASON),
    )
    with read_snapshot():
        after = season.last_shown_round(to_staff=not contents.for_members)
        now = tabulation(season, after)
        terms, ours = now.data.terms, {seat.game for seat in now.data.played}
        if contents.sheets & OF_GAMES:
            _check_size(len(ours))
        posted = table_of(season) if season.is_finished else now.table
        named = replace(with_names(season, posted, shown), after=after)
        near = own_games(season) if season.is_tournament else Revision.objects.filter(season.days)
        games = _games(near.counted(), contents, shown)
        adjustments = _adjustments(adjustments_filter(season))
        return WorkbookData(
            club,
            Period("range", season.first, season.last),
            contents,
            season_handout(club, named, now),
            [game for game in games if game.revision.game_id in ours],
            [each for each in adjustments if terms.admits(each.member.current_id)],
            [] if contents.for_members else changes_since_finishing(season, terms),
            is_closed=season.is_finished,
            season=SeasonDetails(named, now, posted, rosters(season)),
        )


def _may_have_fees(club: Club, days: tuple[date, date], games: Sequence[SettledGame]) -> bool:
    """Most houses take none, and need not wait for each day's report."""
    return (
        club.has_floor
        or any(game.revision.has_fees for game in games)
        or any(kind.objects.filter(day__range=days).exists() for kind in (Evening, Payment))
    )


def _names(club: Club, contents: Contents) -> Shown:
    return viewers_names(club) if contents.for_members else lambda member: member


def _check_size(games: int) -> None:
    if games > MOST_GAMES:
        sentence = gettext_noop(
            "This period has %(games)s games, and a workbook lists at most %(most)s. "
            "Choose a shorter period, or only the standings, the chart and the awards."
        )
        raise Refusal("too_many", sentence, games=f"{games:,}", most=f"{MOST_GAMES:,}")


def _games(revisions: RevisionQuerySet, contents: Contents, shown: Shown) -> list[SettledGame]:
    """For members they have no notes or hidden names, so that no sheet can show one."""
    if not contents.sheets & OF_GAMES:
        return []
    # Thousands of games share a few rules, which a join would build again for each.
    shared = revisions.select_related(None).prefetch_related("rule_version__rule_set")
    games = settled(shared.in_play_order())
    if contents.for_members:
        for game in games:
            game.revision.note = ""
            game.seats[:] = [replace(seat, member=shown(seat.member)) for seat in game.seats]
    return games


def _adjustments(chosen: Q) -> list[Adjustment]:
    standing = Adjustment.everything.filter(chosen, voided=None).order_by("day", "pk")
    return list(standing.select_related("member__merged_into", "rule_set", "change"))
