"""The pages that members read: the list of tournaments, a table, and one player's rounds."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from club.league.columns import leading_keys
from club.league.standings import NamedStandingsRow, StandingsTable
from club.league.tables import PageTable
from club.league.viewer_cookie import who_is_looking
from club.ledger.games import settled
from club.members.access import ClubRequest, Role, allow, require_switch
from club.members.names import as_seen
from club.seasons import awards, wording
from club.seasons.differences import since_finishing
from club.seasons.models import Competition
from club.seasons.own_rounds import entrants_by_member, own_games
from club.seasons.tables import SeasonTable, latest_tabulation
from club.seasons.teams import rosters
from club.seasons.views.standings import list_page, team_names
from club.tournaments.penalties import penalty_lines
from club.tournaments.standings import seen_by
from club.tournaments.views.lookup import tournament_or_404


@allow(Role.VIEWER)
@require_safe
def tournaments(request: ClubRequest) -> HttpResponse:
    require_switch(request.club.has_tournaments)
    return list_page(
        request,
        Competition.objects.tournaments(),
        title=_("Tournaments"),
        none_yet=_("No tournaments yet"),
        advice=_("A tournament counts only the games of its own rounds."),
        action=_("New tournament"),
        add=request.is_staff and reverse("tournaments:add"),
        of_tournaments=True,
    )


@allow(Role.VIEWER)
@require_safe
def table(request: ClubRequest, pk: int) -> HttpResponse:
    tournament = tournament_or_404(request, pk)
    named = seen_by(request, tournament)
    now = latest_tabulation(tournament, request.club, named.after)
    context = {
        "tournament": tournament,
        "season": tournament,
        "today": request.club.today(),
        "has_games": any(line.tally.games for line in named.rows),
        "notes": wording.notes_of(named),
        "prizes": list(awards.prizes(named)),
        "awards": awards.besides_champions(named, request.club),
        "penalties": penalty_lines(request, tournament),
        "facts": list(wording.describe(tournament, named.columns.marks_apart)),
        **_page_tables(request, named),
        **since_finishing(named, now, partial(as_seen, request)),
    }
    return render(request, "tournaments/table.html", context)


@allow(Role.VIEWER)
@require_safe
def player(request: ClubRequest, pk: int, member: int) -> HttpResponse:
    tournament = tournament_or_404(request, pk)
    named = seen_by(request, tournament)
    if not (line := next((each for each in named.rows if each.member.pk == member), None)):
        raise Http404
    seats = latest_tabulation(tournament, request.club, named.after).seats.get(member, ())
    rounds = {seat.game: seat.round or 0 for seat in seats if seat.game}
    games = settled(own_games(tournament).counted().filter(game__in=rounds))
    columns = named.columns
    context = {
        "tournament": tournament,
        "line": line,
        "figures": [
            column.figure(line.row)
            for column in (columns.ranking, *columns.total_parts([line.row], ()))
        ],
        "games": sorted(((rounds[x.revision.game_id], x) for x in games), key=lambda pair: pair[0]),
        "penalties": [x for x in penalty_lines(request, tournament) if x.member.pk == member],
    }
    return render(request, "tournaments/player.html", context)


def _page_tables(request: ClubRequest, named: SeasonTable) -> dict[str, Any]:
    tournament, columns, me = named.season, named.columns, who_is_looking(request)
    leading = leading_keys(columns.ranking, columns.marks_apart)
    page_table = partial(PageTable, kept=leading, bold=leading, blank="", folds=False)
    teams = page_table(
        _with_rounds_played(named, named.teams),
        lambda _team: "#players",
        "all",
        name_label=_("Team"),
    )
    players = page_table(
        _with_rounds_played(named, named.rows),
        lambda who: reverse("tournaments:player", args=[tournament.pk, who]),
        request.GET.get("page"),
        note_of=_teams_and_countries(request, tournament).get,
    )
    return {
        "teams": teams,
        "team_bands": teams.bands(None),
        "players": players,
        "bands": players.bands(me.pk if me else None),
    }


def _with_rounds_played(named: SeasonTable, lines: Sequence[NamedStandingsRow]) -> StandingsTable:
    played = {number for line in lines for number in line.row.match_days}
    return named.columns.shown(lines, [each for each in named.match_days if each.number in played])


def _teams_and_countries(request: ClubRequest, tournament: Competition) -> dict[int, str]:
    """A country or a club could give away whom a nickname stands for."""
    teams, may_read = (
        team_names(rosters(tournament)),
        request.is_staff or not request.club.nicknames_only,
    )
    return {
        who: " / ".join(filter(None, (teams.get(who), entrant.country * may_read)))
        for who, entrant in entrants_by_member(tournament).items()
    }
