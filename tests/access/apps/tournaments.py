from tests.tournaments.making import make_tournament, seat_round

ROLES = {
    "tournaments:list": "viewer",
    "tournaments:table": "viewer",
}


def furnish(text, cast):
    tournament = make_tournament([member.name for member in cast.members], name=f"{text}CUP")
    seat_round(tournament, (1, 2, 3, 4))
    return {"tournaments pk": tournament.pk}
