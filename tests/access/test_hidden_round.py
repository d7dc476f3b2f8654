"""A hidden round changes nothing that anyone but staff can read, by any route."""

import re
from urllib.parse import urlencode

import pytest
from django.test import Client
from django.urls import reverse

from club.api.tokens import make_token
from club.base.bulk import last_id
from club.base.errors import API_ROOT
from club.insights.forms import SEAT_KEYS
from club.ledger import services
from club.members.changes import change_settings
from club.members.models import Change, Member
from club.publishing.site.building import build_site
from club.seasons.models import Competition, TableAssignment
from club.tournaments.services import hiding
from club.tournaments.services.penalties import give_penalty
from scoring import Game
from scoring.standings import TotalAndMarks
from tests.access.apps.api import OPERATIONS
from tests.access.routes import ROLES
from tests.access.test_outputs import text_of
from tests.access.visitors import visitor
from tests.cast import POINTS
from tests.tournaments.making import record_table, seat_round, table_entry

# What differs from one request to the next: tokens, and the stamps and times of the last write.
_FLEETING = re.compile(
    r'\b[A-Za-z0-9]{64}\b|data-(?:stamp|now|edition)="[^"]*"|"(?:now|at|last)": ?\d+|\d?\d:\d\d'
)
# They say that a table's result is in, or that a game was logged.
_FOLLOW_PLAY = (
    "tournaments:screen",
    "tournaments:seating",
    "tournaments:send",
    "GET changes",
    "GET changes/<change>/games",
)
_RECORD = Game.parse({"points": (1300, 2400, 3500, 92800), "yakuman": [{"winner": "N"}]})


class Outsider:
    """Reads everything that is open to a viewer, to a link, or to a token that only reads."""

    def __init__(self, routes, tournament, owner):
        self.viewer, self.tournament = visitor("viewer"), tournament
        secret = make_token("reader", "read", owner)[1]
        self.program = Client(headers={"Authorization": f"Bearer {secret}"})
        self.players = tournament.own_rounds.first().tables.first().players
        self.viewer.post(reverse("league:me"), {"member": self.players[3]})
        self.next_change = last_id(Change) + 1
        self.pages = [
            (name, re.sub(r"/tournaments/\d+/", tournament.get_absolute_url(), address))
            for name, address in routes
            if ROLES[name] in ("anyone", "viewer")
        ]
        seats = dict(zip(SEAT_KEYS, self.players, strict=True))
        queries = {
            "league:standings": "period=all&by=rating",
            "league:member": "period=all",
            "insights:needs": urlencode(
                seats | {"rules": tournament.rule_sets[0], "standings": "month"}
            ),
            "board:show": "show=month",
            "tournaments:screen": "show=standings",
        }
        self.pages += [(n, f"{a}?{queries[n]}") for n, a in self.pages if n in queries]

    def operations(self, game):
        samples = {"game": game, "member": self.players[3], "tournament": self.tournament.pk}
        samples["change"] = self.next_change
        samples |= {"season": Competition.objects.listed().first().pk, "rule_set": 1}
        for operation in (each for each in OPERATIONS if OPERATIONS[each] == "read"):
            method, pattern = operation.split()
            if method == "GET":
                yield operation, re.sub("<(.*?)>", lambda found: str(samples[found[1]]), pattern)
        for query in ("include_void=true", f"member={self.players[3]}"):
            yield "GET games", f"games?{query}"
        yield "GET seasons/<season>/standings", f"seasons/{self.tournament.pk}/standings"

    def read(self, game, only=None):
        asked = [(self.viewer, name, address) for name, address in self.pages]
        asked += [(self.program, name, API_ROOT + path) for name, path in self.operations(game)]
        texts = {
            (name, address): text_of(client.get(address))
            for client, name, address in asked
            if only is None or name in only
        }
        if only is None:
            site = build_site(with_pocket=False).items()
            texts |= {("site", name): data.decode() for name, data in site if ".html" in name}
        return {key: _FLEETING.sub("", text) for key, text in texts.items()}


def differing(before, after):
    keys = before.keys() | after.keys()
    return {
        name for name, address in keys if before.get((name, address)) != after.get((name, address))
    }


@pytest.mark.usefixtures("no_rate_limit")
def test_no_reader_finds_a_figure_of_a_hidden_round(furnish, owner):
    routes = furnish()
    change_settings(None, has_grades=True)
    open_tables = TableAssignment.objects.open().filter(round__tournament__isnull=False)
    tournament = open_tables.first().round.tournament
    Competition.objects.listed().update(last=tournament.last, rule_sets=[], finished=None)
    for table in open_tables:
        last = record_table(table, Game(points=POINTS), None).revision
    [table] = seat_round(tournament, (1, 2, 3, 4))
    hiding.hide(tournament, table.round.number, None)
    outsider, game = Outsider(routes, tournament, owner), last.game_id + 1
    before = outsider.read(game)

    assert record_table(table, _RECORD, None).revision.game_id == game
    member, amount = Member.objects.get(pk=table.players[0]), TotalAndMarks(-7700)
    give_penalty(tournament, member, table.round.number, amount, None, "Late")
    after = outsider.read(game)
    assert differing(before, after) <= set(_FOLLOW_PLAY)

    # Those few are the same whoever won.
    services.correct(game, table_entry(table, Game(points=POINTS)), 1, None)
    following = outsider.read(game, only={*_FOLLOW_PLAY} - {"GET changes"})
    assert following.items() <= after.items()

    # The same reading does find the round once it is revealed.
    hiding.reveal(tournament, 4, None)
    expected = {"league:standings", "league:member", "tournaments:screen"}
    expected |= {"board:show", "insights:needs", "insights:records", "exports:period_workbook"}
    expected |= {"tournaments:table", "tournaments:player", "exports:tournament_workbook"}
    expected |= {"seasons:table", "exports:season_workbook", "league:grades"}
    expected |= {"GET games/<game>", "GET standings"}
    revealed = outsider.read(game, only=expected)
    assert {key[0] for key, text in revealed.items() if text != after[key]} == expected
