from datetime import date

from club.seasons.models import Membership, Season, Team
from club.seasons.tables import STORED, running_on, season_table, tabulation, team_mates, teams_on

DAY = date(2026, 4, 10)


def test_a_season_has_tables_teams_and_a_stored_form(play, players):
    season = Season.objects.create(name="Spring", first=date(2026, 4, 1), last=date(2026, 6, 30))
    team = Team.objects.create(season=season, name="Swallows")
    for member in players[:2]:
        Membership.objects.create(team=team, member=member)
    play()
    table = season_table(season)
    assert [(row.rank, row.member) for row in table.rows] == list(enumerate(players, start=1))
    assert [(row.name, row.row.score.total) for row in table.teams] == [("Swallows", 70_400)]
    assert running_on(DAY) == [season]
    assert team_mates(DAY) == [set(teams_on(season, DAY))] == [{players[0].pk, players[1].pk}]
    plain = tabulation(season).table
    assert STORED.validate_python(STORED.dump_python(plain, mode="json")) == plain
