"""Who sees the standings with no link and no sign-in, by where they ask from."""

import pytest
from django.test import Client
from django.urls import reverse

from club.members.changes import change_settings
from club.members.models import Club
from club.members.viewers import viewer_path
from club.server.services import set_up_club
from scoring import preset
from tests.cast import PASSWORD

STANDINGS = reverse("league:standings")
LOCAL = ("127.0.0.1", "127.0.0.1:8000")
PC = [(*LOCAL, {}), ("127.0.0.1", "localhost:8000", {}), ("::1", "[::1]:8000", {})]
ROOM = [
    ("192.168.1.31", "192.168.1.20:8000", {}),
    ("192.168.1.31", "localhost:8000", {}),
    ("10.0.8.4", "counter-pc:8000", {}),
    ("172.20.10.3", "counter.local:8000", {}),
    ("169.254.3.4", "169.254.3.5:8000", {}),
    ("::ffff:192.168.1.31", "192.168.1.20:8000", {}),
    ("fd00::31", "[fd00::20]:8000", {}),
    ("fe80::31%eth0", "counter.local", {}),
]
INTERNET = [
    ("203.0.113.9", "192.168.1.20:8000", {}),  # a forwarded port, whatever name is asked for
    ("192.168.1.1", "203.0.113.20:8000", {}),  # the same, with the sender hidden by the router
    ("100.64.0.9", "192.168.1.20:8000", {}),  # another customer of the provider
    ("2001:db8::9", "counter.local", {}),
    ("::ffff:203.0.113.9", "192.168.1.20:8000", {}),
    ("", "localhost", {}),
    ("192.168.1.31", "192.168.1.20", {"HTTP_X_FORWARDED_FOR": "192.168.1.31"}),
    (*LOCAL, {"HTTP_X_FORWARDED_PROTO": "https"}),
    (*LOCAL, {"HTTP_FORWARDED": "for=203.0.113.9"}),
    (*LOCAL, {"HTTP_X_REAL_IP": "203.0.113.9"}),
    (*LOCAL, {"HTTP_VIA": "1.1 Caddy"}),
    (*LOCAL, {"SERVER_PROTOCOL": "HTTP/1.0"}),
]


def who_sees(senders):
    return [
        (sender, host, more)
        for sender, host, more in senders
        if Client(REMOTE_ADDR=sender, HTTP_HOST=host).get(STANDINGS, **more).status_code == 200
    ]


@pytest.mark.parametrize(
    ("viewing", "expected"),
    [("sign_in", []), ("link", PC), ("room", PC + ROOM), ("public", PC + ROOM + INTERNET)],
)
def test_each_choice_lets_in_whom_it_names(owner, viewing, expected):
    change_settings(None, viewing=viewing)
    assert who_sees(PC + ROOM + INTERNET) == expected


def test_a_hosted_club_takes_neither_its_name_nor_its_own_machine_for_the_room(owner, settings):
    settings.PUBLIC_HOSTS = ["club.example", "counter.lan"]
    hosted = [(sender, "club.example", {}) for sender in ("127.0.0.1", "172.17.0.1")]
    room = [*ROOM, ("192.168.1.31", "counter.lan:8000", {})]
    assert who_sees(hosted + PC + room) == room
    change_settings(None, viewing="link")
    assert who_sees(hosted + PC + room) == []


@pytest.mark.parametrize("before", [{}, {"viewing": "room", "viewer_link": ""}])
def test_a_new_club_needs_its_link_even_if_an_older_version_began_the_database(db, before):
    change_settings(None, **before)
    assert Client().get("/").url == reverse("server:setup")
    set_up_club("owner", PASSWORD, [preset("club").changed(name="Ours")])
    assert who_sees(ROOM + INTERNET) == []
    phone = Client(REMOTE_ADDR="203.0.113.9")
    assert phone.get(viewer_path(Club.load()), follow=True).status_code == 200
