"""Entering a tournament's rounds, alone and while every player's phone follows the seating."""

from pathlib import Path
from random import Random

from clubs import copy_of, opened
from django.conf import settings
from django.urls import reverse
from load import PHONES, TABLES, Room, under_load
from pages import slip
from serving import Phone
from timing import MEDIUM, Row

from club.backups.tables import as_default, migrate
from club.ledger.rule_sets import default_rule_set
from club.members.changes import change_settings, log_change
from club.members.models import Member
from club.seasons.draws import save_round
from club.seasons.models import Competition, Round
from club.tournaments.services.settings import save_tournament

ROUNDS = 5  # Two are entered alone and two with the phones, which then still have one to show.


def _tournament(players: list[int]) -> Competition:
    today, rule_set = change_settings(None, has_tournaments=True).today(), default_rule_set()
    cup = Competition(name="Cup", first=today, last=today, rule_sets=[rule_set.pk])
    save_tournament(cup, None)
    for number, player in enumerate(players, start=1):
        cup.entrants.create(member_id=player, number=number)
    change = log_change("tournament.changed", None, season=cup.pk)
    for number in range(1, ROUNDS + 1):
        order = Random(number).sample(players, len(players))
        drawn = Round(tournament=cup, day=today, number=number, rule_set=rule_set, change=change)
        save_round(drawn, {at // 4 + 1: order[at : at + 4] for at in range(0, len(order), 4)})
    return cup


def measure(folder: Path) -> list[Row]:
    data = copy_of(folder, MEDIUM)
    with opened(data) as database, as_default(database):
        migrate(database)
        players = list(Member.objects.order_by("pk").values_list("pk", flat=True)[:PHONES])
        cup = _tournament(players)
        forms = [
            (reverse("tournaments:enter", args=[cup.pk, drawn.number]), slip(t.players, t.number))
            for drawn in cup.own_rounds.order_by("number")
            for t in drawn.tables.all()
        ]
    seating = reverse("tournaments:seating", args=[cup.pk])

    def open_page(phone: Phone, number: int) -> str:
        phone.cookies[f"{settings.COOKIE_PREFIX}me"] = str(players[number])
        return phone.get(seating)

    room = Room(
        [iter(forms[first::TABLES]) for first in range(TABLES)],
        open_page,
        lambda phone, stamp: phone.get(f"{seating}?stamp={stamp}"),
        poll_seconds=10,
    )
    return under_load("A tournament", data, "", room)
