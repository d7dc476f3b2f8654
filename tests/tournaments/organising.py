"""Doing what an organiser does, on the real pages."""

from django.urls import reverse

from club.tournaments.progress import Progress
from scoring import Game
from tests.pages import open_form
from tests.tournaments.making import record_table


def at(tournament, route, *arguments):
    return reverse(f"tournaments:{route}", args=[tournament.pk, *arguments])


def send(client, address, button, **typed):
    return open_form(client, address, button).send(follow=True, **typed)


def numbers(tournament):
    """Each round's tables, as entrants' numbers in seat order. A filler is None."""
    now = Progress(tournament)
    return [
        {t.number: [now.entrants[pk].number for pk in t.ids] for t in each.tables.all()}
        for each in now.rounds
    ]


def seated(tables):
    return sorted(number for table in tables.values() for number in table if number)


def member(tournament, number):
    return tournament.entrants.get(number=number).member_id


def play_round(tournament, number, *, only=None, alike=False):
    """The lower entrant's number wins. Unless the tables are `alike`, no two totals are level."""
    now = Progress(tournament)
    for table in now.rounds[number - 1].open_tables[:only]:
        gap = 0 if alike else 100 * (table.number + 5 * number)
        scores = [40_000 + 2 * gap, 30_000 + gap, 20_000 - gap, 10_000 - 2 * gap]
        order = sorted(table.ids, key=lambda pk: now.entrants[pk].number or 9999)
        record_table(table, Game(points=[scores[order.index(pk)] for pk in table.ids]), None)
