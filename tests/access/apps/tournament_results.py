from club.seasons.models import Competition
from club.tournaments.services.penalties import give_penalty
from scoring import Game
from scoring.standings import TotalAndMarks
from tests.cast import POINTS
from tests.tournaments.making import make_tournament, record_table, seat_round

ROLES = {
    "tournaments:certificates": "staff",
    "tournaments:finish": "staff",
    "tournaments:penalties": "staff",
    "tournaments:player": "viewer",
    "tournaments:prizes": "staff",
    "tournaments:report": "staff",
    "tournaments:void_penalty": "staff",
    "exports:tournament_picture": "viewer",
    "exports:tournament_poster": "viewer",
    "exports:tournament_workbook": "viewer",
}


def played():
    return Competition.objects.get(name__endswith="PLAYED")


def furnish(text, cast):
    """A tournament with a game and a penalty, which stay out of the club's standings."""
    names, days = [member.name for member in cast.members], {"first": cast.day, "last": cast.day}
    tournament = make_tournament(names, f"{text}PLAYED", counts_in_club=False, **days)
    tournament.entrants.update(country=f"{text}TAG")
    record_table(*seat_round(tournament, (4, 3, 2, 1)), Game(points=POINTS), cast.by)
    amount, member = TotalAndMarks(-10_000), cast.members[0]
    penalty = give_penalty(tournament, member, 1, amount, cast.by, f"{text}REASON")
    samples = {f"{name} pk": tournament.pk for name in (*ROLES, "tournaments:table")}
    return samples | {"tournaments:player member": member.pk, "tournaments penalty": penalty.pk}
