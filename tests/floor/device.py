"""A staff device on the floor, as the server meets it."""

import uuid
from copy import copy
from functools import cached_property

from club.floor.initial import awaited_form
from club.floor.selectors import Floor
from club.ledger.entry.form_data import Player
from club.ledger.entry.initial import table_starts
from club.members.models import Club, Member
from club.seasons.models import TableAssignment
from tests.ledger.pages import FETCH, SlipPage

POINTS = ("423", "281", "186", "110")
OTHER_POINTS = ("100", "200", "300", "400")


def floor_now():
    return Floor(Club.load())


def sitting(number):
    """The names at a table, with a dash for a free seat."""
    return "".join(each.name if each else "-" for each in floor_now().tables[number].people)


def playing(number):
    game = floor_now().tables[number].game
    return game and "".join(each.name for each in game.members)


def waiting():
    return "".join(each.person.name for each in floor_now().waiting)


def timetable():
    """Each game that was not dropped, in order: when it began and ended, and its result's id."""
    games = TableAssignment.objects.on_floor().filter(is_dropped=False).order_by("began_at", "pk")
    clock = lambda at: at and f"{at.astimezone(Club.load().zone):%H:%M}"  # noqa: E731
    return [(clock(each.began_at), clock(each.ended_at), each.game_id) for each in games]


def pk(name):
    return Member.objects.get(name=name).pk


class Device:
    def __init__(self, client):
        self.client = client

    @cached_property
    def page(self):
        return SlipPage(self.client, "/floor/")

    def screen(self):
        return self.client.get("/floor/").text

    def seen(self, table, seat=0):
        """What the screen would send with a tap on this seat, as it is now."""
        state = floor_now().tables[table]
        sitter = state.people[seat]
        return {
            "table": table,
            "seat": seat,
            "edition": state.stored.edition,
            "sitter": sitter.pk if sitter else "",
            "game": state.game.pk if state.game else "",
        }

    def send(self, do, **fields):
        fields = {"attempt": uuid.uuid4().hex, "do": do} | fields
        return self.client.post("/floor/tap/", fields, headers=FETCH | {"X-CSRFToken": "cookie"})

    def tap(self, do, *place, **fields):
        answer = self.send(do, **(self.seen(*place) if place else {}) | fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def refusal(self, do, **fields):
        answer = self.send(do, **fields)
        assert answer.status_code == 409
        return answer.text

    def fill(self, table, names):
        for seat, name in enumerate(names):
            self.tap("seat", table, seat, member=pk(name))

    def form(self, table=1, *, awaited=False, names=""):
        """Opens the form as a tap on the table does. `names` are chosen in the form itself."""
        page, request = copy(self.page), self.page.response.wsgi_request
        floor = floor_now()
        if awaited:
            page.slip = awaited_form(request, floor, floor.awaited[0]).model_dump()
        else:
            page.slip = table_starts(request, floor.day)[table].form_data.model_dump()
        for column, name in zip(page.slip["columns"], names, strict=False):
            column |= Player(member=pk(name), name=name).model_dump()
        return page
