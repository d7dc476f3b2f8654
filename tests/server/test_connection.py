import ifaddr
import pytest

from club.members.changes import change_settings
from club.members.models import Club
from club.server.addresses import lan_addresses, room_urls

ADAPTERS = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "Ethernet 2": "169.254.3.4",
    "Ethernet": "10.0.0.7",
    "Wi-Fi": "192.168.11.23",
}


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    found = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in ADAPTERS.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    return found


@pytest.fixture
def open_club(club):
    return change_settings(None, open_to_room=True)


def test_the_rooms_network_comes_before_virtual_ones():
    assert lan_addresses() == ["192.168.11.23", "10.0.0.7", "192.168.56.1", "172.17.0.1"]


def test_room_addresses_follow_where_the_server_listens(settings):
    assert room_urls("127.0.0.1", 8000) == []
    assert room_urls("10.0.0.7", 8000) == ["http://10.0.0.7:8000/"]
    settings.PUBLIC_HOSTS = ["club.example"]
    assert room_urls("127.0.0.1", 8000) == ["https://club.example/"]
    assert room_urls("0.0.0.0", 8000)[0] == "http://club.example:8000/"


def test_staff_see_the_likeliest_address_and_can_pick_another(open_club, as_staff):
    assert as_staff.get("/connect/").context["address"] == "http://192.168.11.23:80/"
    poster = as_staff.get("/connect/poster/", {"address": "http://10.0.0.7:80/"})
    assert poster.context["address"] == "http://10.0.0.7:80/"


def test_a_poster_never_carries_an_address_from_a_link(open_club, as_staff):
    poster = as_staff.get("/connect/poster/", {"address": "http://elsewhere.example/"})
    assert poster.context["address"] == "http://192.168.11.23:80/"


def test_behind_a_proxy_the_public_address_is_shown(as_staff, settings):
    settings.PUBLIC_HOSTS = ["club.example"]
    page = as_staff.get("/connect/", headers={"host": "club.example:8443"}, secure=True)
    assert page.context["address"] == "https://club.example:8443/"


def test_a_pc_on_no_network_says_so(open_club, as_staff, adapters):
    del adapters[1:]
    assert "on no network" in as_staff.get("/connect/").text


def test_with_phones_off_there_is_no_poster(as_staff):
    assert "Only this PC" in as_staff.get("/connect/poster/", follow=True).text


def test_only_the_owner_switches_phones(as_viewer, as_staff, as_owner):
    assert as_viewer.get("/connect/").status_code == 302
    assert as_staff.post("/connect/phones/", {"phones": "on"}).status_code == 403
    assert not Club.load().open_to_room
    as_owner.post("/connect/phones/", {"phones": "on"})
    assert Club.load().open_to_room
