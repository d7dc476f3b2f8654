"""What the published pages hold."""

import posixpath
from datetime import date, timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from club.ledger.erasing import erase
from club.members import cache
from club.members.changes import change_settings
from club.members.models import Club
from club.publishing.site import pages
from club.publishing.site.building import build_site
from club.publishing.site.pages import Address, SiteMap
from club.publishing.site.rendering import render_page
from tests.access.conftest import furnish  # noqa: F401
from tests.publishing.folders import files_in

MARKUP = '<b id="x">'


def test_a_whole_club_needs_no_server_and_shows_only_what_viewers_see(furnish):  # noqa: F811
    furnish(MARKUP, nicknames_only=True)
    site = build_site(with_pocket=True)

    kinds = {name.partition("-")[0].removesuffix(".html") for name in site}
    assert kinds >= {
        "index",
        "standings",
        "member",
        "season",
        "tournament",
        "rules",
        "pocket/index",
    }
    for name in (name for name in site if name.endswith(".html")):
        page = LexborHTMLParser(site[name])
        for node in page.css("[href], [src]"):
            link = (node.attrs.get("href") or node.attrs["src"]).partition("#")[0]
            file = posixpath.join(posixpath.dirname(name), link)
            assert not link or file in site or f"{file}index.html" in site, (name, link)
        assert "noindex" in page.css_first("meta[name=robots]").attrs["content"], name
        assert not page.css("b#x"), name
        if "/" not in name:
            assert not page.css("form, input, script[type=module], [hx-get], [hx-post]"), name
            for icon in page.css("use"):
                assert page.css_first(f"symbol{icon.attrs['href']}"), name
    everything = b"".join(data for name, data in site.items() if not name.endswith(".js"))
    assert b"NICK0" in everything
    private = ("NAME0", "NAME3", "TAG", "READING", "NOTE", "REASON", "ACCOUNT", "HANDOVER")
    for text in (*(f";{each}" for each in private), Club.load().viewer_link):
        assert text.encode() not in everything, text


def test_a_game_changes_only_the_pages_that_show_it(play, monkeypatch):
    play(day=date(2026, 3, 6))
    play(day=date(2026, 4, 10))
    before = build_site(with_pocket=True)
    play(day=date(2026, 4, 10), points=(11000, 18600, 28100, 42300))
    later = timezone.now() + timedelta(minutes=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    after = build_site(with_pocket=True)

    changed = {name for name in after if after[name] != before[name]}
    assert {name for name in changed if not name.startswith("member-")} == {
        "index.html",
        "made.js",
        *(f"standings-4p-{period}.html" for period in ("all", "2026", "2026-04", "2026-04-10")),
    }
    local = later.astimezone(Club.load().zone)
    assert f"{local.hour}:{local:%M}" in after["index.html"].decode()


def test_the_command_names_who_is_readable_and_drops_an_erased_member(play, players, web):
    play()
    (web / "photo.jpg").write_bytes(b"ours")
    said, first = StringIO(), players[0]
    call_command("publish", web, stdout=StringIO(), stderr=said)
    assert all(member.name in said.getvalue() for member in players)
    assert first.name in (web / f"member-{first.pk}-4p-all.html").read_text(encoding="utf-8")

    erase(first, None)
    call_command("publish", web, stdout=StringIO())
    left = files_in(web)
    assert not [name for name in left if name.startswith(f"member-{first.pk}-")]
    assert not [name for name, data in left.items() if first.name.encode() in data]
    assert f"member-{first.pk}-".encode() not in left["standings-4p-all.html"]
    assert left["photo.jpg"] == b"ours"


def test_a_club_with_no_games_has_a_site(club):
    assert {"index.html", "made.js"} < build_site(with_pocket=False).keys()


def test_a_long_history_is_cut_to_the_bounds(play, monkeypatch):
    for name, bound in {"MONTHS": 2, "EVENINGS": 1, "YEARS": 1, "MEMBER_PAGES": 4}.items():
        monkeypatch.setattr(pages, name, bound)
    play(day=date(2025, 1, 5), names=["甲", "乙", "丙", "丁"])
    for month in (2, 3, 4):
        latest = play(day=date(2026, month, 5))
    site = SiteMap(Club.load())

    assert {name for name in site.pages if name.startswith(("standings", "member"))} == {
        *(f"standings-4p-{x}.html" for x in ("all", "2026", "2026-04", "2026-03", "2026-04-05")),
        *(f"member-{pk}-4p-all.html" for pk in latest.players),
    }
    in_march = Address.of("league:member", latest.players[0], month="2026-03", players=4)
    assert site.file_of(in_march, "/standings/") == f"member-{latest.players[0]}-4p-all.html"
    assert site.file_of(in_march, in_march.path) is None  # Its own period bar doesn't offer it.


def test_a_page_of_the_staff_is_never_rendered(club):
    with pytest.raises(AssertionError):
        render_page(Address.of("auditlog:log"), change_settings(None))


def test_a_batch_leaves_the_viewers_cache_free():
    with cache.batch():
        for number in range(100):
            cache.cached("a version", number, object)
        assert cache.cached("a version", 99, object) is cache.cached("a version", 99, object)
    assert cache.cached("a version", "live", object) is cache.cached("a version", "live", object)
