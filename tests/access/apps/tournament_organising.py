"""The organiser's pages. They are opened on the tournament of tournaments.py."""

from club.members.roster import add_member
from club.seasons.models import Competition, Cut
from club.tournaments.progress import Progress
from club.tournaments.services import attendance, cuts, draws, entrants
from club.tournaments.services.settings import save_tournament
from scoring import Game
from tests.cast import POINTS
from tests.tournaments.making import record_table, seat_round

ROLES = {
    f"tournaments:{name}": "staff"
    for name in (
        *("add", "home", "edit", "remove", "entrants", "add_entrants", "paste_entrants"),
        *("entrant", "attendance", "check_in", "arrivals"),
        *("draw", "plan", "refit", "round", "cut", "take_back_cut"),
    )
}


def furnish(text, cast):
    return {f"tournaments:{name} member": cast.members[0].pk for name in ("entrant", "attendance")}


def cup():
    return Competition.objects.get(name="CUP")


def entrant(number):
    return cup().entrants.get(number=number).member


def change_cup(**values):
    stored = cup()
    vars(stored).update(values)
    save_tournament(stored, None)


def change_entrant(**details):
    entrants.enter(cup(), [entrants.Entry(entrant(1), details)], None)


def newcomer():
    return add_member("Newcomer", None).pk


def add_entrant():
    entrants.enter(cup(), [entrants.Entry("Late")], None)


def check_in():
    attendance.check_in(cup(), entrant(1).pk, None)


def ready_to_cut():
    """Five have played, and no two are level."""
    [table] = Progress(cup()).rounds[0].tables.all()
    record_table(table, Game(points=POINTS), None)
    add_entrant()
    record_table(
        *seat_round(cup(), (5, 1, 2, 3)), Game(points=[51_700, 26_100, 13_900, 8_300]), None
    )


def leave():
    attendance.withdraw(cup(), entrant(2).pk, None)


def cut():
    ready_to_cut()
    cuts.make_cut(Progress(cup()), Cut(carry="half"), 4, None)


def draw_another():
    draws.draw_rounds(Progress(cup()), "random", 1, None)
