"""The owner's page, and what is then sent by itself."""

import re
import zipfile
from datetime import timedelta
from io import BytesIO

import pytest
from django.apps import apps
from django.utils import timezone

from club.ledger.erasing import erase
from club.members.models import Change, Club
from club.members.roster import change_member
from club.publishing import automatic, pacing, state
from club.publishing.sending.folders import LocalFolder
from club.publishing.sending.syncing import sync
from club.publishing.site import building
from tests.pages import OpenForm
from tests.publishing import servers
from tests.publishing.folders import files_in

PAGE = "/publishing/"


@pytest.fixture
def save(as_owner, web, small_site):
    def save(**typed):
        form = OpenForm(as_owner.get(PAGE), "Save and publish")
        return form.send(follow=True, **{"way": "folder", "folder": str(web)} | typed)

    return save


@pytest.fixture
def wait(monkeypatch):
    """Lets minutes pass, and then the background task take its look."""

    def wait(minutes):
        later = timezone.now() + timedelta(minutes=minutes)
        monkeypatch.setattr(timezone, "now", lambda: later)
        automatic.catch_up()

    return wait


def test_the_names_are_shown_first_and_nicknames_offered(as_owner, players, save):
    change_member(players[0], None, nickname="さとちゃん")
    page = as_owner.get(PAGE).text
    assert all(f"<li>{name}</li>" in page for name in ("さとちゃん", *map(str, players)))
    assert not state.is_used()
    save(nicknames_only="on")
    assert Club.load().nicknames_only


def test_the_site_lies_in_a_folder_that_cannot_be_guessed_or_listed(save, web):
    page = save(address="example.jp/club").text
    outer, inner = re.search(r"https://example.jp/club/(jancho-\w+)/(\w{24})/", page).groups()
    assert "segno" in page
    assert files_in(web / outer / inner)["index.html"] == b"front"
    assert inner.encode() not in (web / outer / "index.html").read_bytes()

    assert 'href="https://example.jp/club/"' in save(is_secret=None).text
    assert files_in(web).keys() == {"index.html", "assets/a.css"}


def test_the_pocket_sheet_s_page_leads_here_until_the_site_has_an_https_address(save, as_owner):
    save(address="http://example.jp/")
    assert f'href="{PAGE}"' in as_owner.get("/pocket-evening/").text
    save(address="https://example.jp/", is_secret=None)
    page = as_owner.get("/pocket-evening/").text
    assert "https://example.jp/pocket/" in page
    assert f'href="{PAGE}"' not in page


@pytest.mark.parametrize(
    ("host", "folder", "label"),
    [("h.jp", "/", "h.jp/x"), ("h.jp", "/www/", "h.jp/www/x"), ("", "/srv/www/", "/srv/www/x")],
)
def test_a_place_is_named_with_single_slashes(host, folder, label):
    assert state.Destination(way="sftp", host=host, folder=folder, within="x").label == label


def test_a_new_pc_takes_over_the_address_from_the_members_link(save, web, settings, small_site):
    save(address="https://example.jp/")
    before, link = files_in(web), state.load().destination.site_address
    (settings.DATA_DIR / "publishing.json").unlink()
    save(address=link)
    assert (state.load().destination.site_address, files_in(web)) == (link, before)


def test_replacing_the_address_counts_once_and_stopping_removes_the_site(save, web, as_owner):
    page = save()
    old, stale_stop = state.load().destination.within, OpenForm(page, "Stop publishing")
    replacing = OpenForm(page, "Replace the address")
    replacing.send()
    new = state.load().destination.within
    replacing.send()
    assert "nothing was saved" in stale_stop.send(follow=True).text
    assert state.load().destination.within == new != old
    assert [each.name for each in web.iterdir()] == [new.partition("/")[0]]

    OpenForm(as_owner.get(PAGE), "Stop publishing").send()
    assert not list(web.iterdir())


def test_an_outdated_form_changes_nothing(save, as_owner, web):
    outdated = OpenForm(as_owner.get(PAGE), "Save and publish")
    save()
    assert "nothing was saved" in outdated.send(way="folder", folder=str(web / "other")).text
    assert state.load().destination.folder == str(web)


def test_a_change_goes_after_a_pause_and_an_erasure_at_once(
    save, wait, play, players, web, small_site
):
    save(is_secret=None)
    small_site["index.html"] = b"a game"
    wait(5)
    assert files_in(web)["index.html"] == b"front"  # Nothing has changed.
    play()
    wait(0)
    assert files_in(web)["index.html"] == b"a game"

    small_site["index.html"] = b"later"
    play(points=(11000, 18600, 28100, 42300))
    wait(1)
    assert files_in(web)["index.html"] == b"a game"
    erase(players[0], None)
    wait(0)
    assert files_in(web)["index.html"] == b"later"


def test_trouble_is_said_and_it_tries_again(save, wait, web, as_owner):
    assert "can’t be found" in save(folder=str(web / "stick/site"), is_secret=None).text
    assert "not up to date" in as_owner.get("/menu/").text
    (web / "stick").mkdir()
    wait(3)
    assert files_in(web / "stick/site")["index.html"] == b"front"
    assert "not up to date" not in as_owner.get("/menu/").text


def test_an_old_place_that_is_out_of_reach_is_cleared_later(save, wait, web, tmp_path):
    save(folder=str(web / "old"))
    away = web.rename(tmp_path / "unplugged")
    page = save(folder=str(tmp_path / "new")).text
    assert "have not been removed yet" in page
    assert files_in(tmp_path / "new")
    away.rename(web)
    wait(3)
    assert (files_in(web), state.load().leaving) == ({}, [])


def test_a_fault_of_janchos_own_is_shown_too(save, monkeypatch):
    monkeypatch.setattr(building, "build_site", lambda with_pocket: 1 / 0)
    assert "ZeroDivisionError" in save().text


def test_the_last_game_is_sent_when_jancho_stops(save, play, web, small_site):
    save(is_secret=None)
    said = []
    with automatic.while_serving(on_waiting=lambda: said.append("wait")):
        play()
        small_site["index.html"] = b"the last game"
    assert (files_in(web)["index.html"], said) == (b"the last game", ["wait"])


def test_a_sending_that_outlasts_the_stop_is_left_for_the_next_start(save, play, web, small_site):
    save(is_secret=None)
    play()
    small_site["index.html"] = b"the last game"
    with pacing.stopping_within(-1):
        automatic.catch_up(at_once=True)
    assert files_in(web)["index.html"] == b"front"
    automatic.catch_up(at_once=True)
    assert files_in(web)["index.html"] == b"the last game"


def test_another_clubs_data_is_not_published_unasked(save, wait, play, web, small_site):
    save(is_secret=None)
    Change.objects.filter(pk=Change.objects.earliest("pk").pk).update(at=timezone.now())
    small_site["index.html"] = b"other names"
    play()
    wait(3)
    assert (files_in(web)["index.html"], state.load().trouble[0]) == (b"front", "other_club")


def test_the_password_is_in_no_page_or_table_and_goes_to_no_other_server(save, wait, as_owner, web):
    with servers.sftp_server(web, servers.host_key()) as (port, heard):
        account = {"way": "sftp", "host": "127.0.0.1", "port": port, "user": "club", "folder": ""}
        tried = as_owner.post("/publishing/try/", account | {"password": servers.PASSWORD})
        assert ("It works" in tried.text, state.load().destination) == (True, None)
        pages = [tried, save(**account, password=servers.PASSWORD), save(**account)]
        assert not state.load().trouble
        pages.append(save(**account | {"user": "other"}))
        assert "This field is required" in pages[-1].text
        rows = [list(model._base_manager.values()) for model in apps.get_models()]
        assert "is secret" not in str([rows, [page.text for page in pages]])

        assert "refused the user name" in save(**account, password="wrong").text
        wait(60)
        assert heard.count("wrong") == 1


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        ({"folder": "site"}, "whole path"),
        ({"way": "ftps", "host": "a b"}, "name alone"),
        ({"way": "ftps", "host": "127.0.0.1", "user": "a\rb", "password": "p"}, "Line breaks"),
        ({"address": "javascript:alert(1)"}, "valid URL"),
    ],
)
def test_bad_settings_are_refused(save, typed, sentence):
    assert sentence in save(**typed).text
    assert not state.is_used()


def test_the_zip_keeps_its_folder_name_and_can_be_updated(as_owner, small_site, web):
    def download(**typed):
        form = OpenForm(as_owner.get(PAGE), "Download the zip")
        return zipfile.ZipFile(BytesIO(form.send(follow=True, **typed).getvalue()))

    assert re.fullmatch(r"\w{24}/index.html", download().namelist()[0])
    assert download().namelist() == download().namelist()
    download(is_secret=None).extractall(web)
    assert sync(LocalFolder(web), small_site | {"index.html": b"newer"}) == (1, 0)
