from club.league.standings_command import StandingsCommand


class Command(StandingsCommand):
    pass
