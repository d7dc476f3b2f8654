"""What people type stays text in every output, and reaches only those who may read it."""

import csv
import io
import json
import re
from html import unescape

import openpyxl
import pytest
from django.core.management import call_command

from club.members import access
from club.members.changes import change_settings
from tests.access.visitors import visitor

AWKWARD = ["<b>x</b>", "\"'&", "=1+1"]
KINDS = ["CLUB", "ACCOUNT", "RULES", "NAME", "NICK", "TAG", "READING", "NOTE", "REASON", "YAKUMAN"]
KINDS += ["GROUP", "PRIVATE", "TOKEN", "NOTICE", "NEXT_DETAILS", "HANDOVER_NOTES"]


def standings_as(kind):
    out = io.StringIO()
    call_command("standings", format=kind, stdout=out)
    return out.getvalue()


def text_of(response):
    if not response.streaming:
        return response.text
    book = openpyxl.load_workbook(io.BytesIO(response.getvalue()))
    return str([list(sheet.values) for sheet in book])


def words_in(client, addresses):
    """Without the CSRF tokens, whose random letters may spell a word."""
    pages = "".join(text_of(client.get(address, follow=True)) for address in addresses)
    return re.sub(r"\b[A-Za-z0-9]{64}\b", "", pages)


@pytest.mark.parametrize("text", AWKWARD)
def test_typed_text_stays_text_in_pages_and_headers(furnish, text):
    addresses, client, read = furnish(text), visitor("owner"), ""
    for _name, address in addresses:
        response = client.get(address)
        headers = "".join(response.headers.values())
        assert headers.isascii(), address
        assert text not in headers, address
        # The rest of a JSON answer is data, which scripts draw as text.
        is_fragment = response.headers["Content-Type"] == "application/json"
        if is_fragment or "html" in response.headers["Content-Type"]:
            html = response.json().get("html", "") if is_fragment else response.text
            assert not any(raw in html for raw in AWKWARD[:2]), address
            assert "&amp;lt;" not in html, address
            assert "&amp;quot;" not in html, address
            read += unescape(html)
        elif response.headers["Content-Type"].startswith("application/manifest+json"):
            assert json.loads(response.text)["name"], address
        elif not response.headers["Content-Type"].startswith("text/plain"):
            assert response.headers["Content-Disposition"].startswith("attachment"), address
    assert [kind for kind in KINDS if text + kind not in read] == []


@pytest.mark.parametrize("text", AWKWARD)
def test_typed_text_stays_text_in_csv_json_and_the_workbook(furnish, text):
    workbook = dict(furnish(text))["exports:workbook"]
    label = f"{text}NAME0 ({text}TAG)"
    assert label in [entry["name"] for entry in json.loads(standings_as("json"))]
    names = [row["name"] for row in csv.DictReader(io.StringIO(standings_as("csv")))]
    assert "'" * text.startswith("=") + label in names
    book = openpyxl.load_workbook(io.BytesIO(visitor("owner").get(workbook).getvalue()))
    cells = [cell for sheet in book for row in sheet for cell in row if text in str(cell.value)]
    assert {cell.data_type for cell in cells} == {"s"}
    read = " ".join(cell.value for cell in cells)
    for kind in ("CLUB", "RULES", "NAME", "NOTE", "REASON", "YAKUMAN"):
        assert text + kind in read


@pytest.mark.parametrize("kind", ["viewer", "viewer account", "shared, no name"])
def test_viewers_read_no_hidden_name_and_nothing_of_the_staffs(furnish, kind):
    addresses, client = dict(furnish(nicknames_only=True)), visitor(kind)
    client.post(addresses["league:me"], {"member": addresses["league:member"].split("/")[-2]})
    pages = list(addresses.values())
    pages += [f"/standings/?{query}" for query in ("period=all", "sort=name", "day=2026-04-10")]
    read = words_in(client, pages)
    for shown in ("NICK0", "NICK4 / NICK0", "会員", "Voided: game", "−20.0"):
        assert shown in read
    hidden = ("NAME", "TAG", "READING", "NOTE", "REASON", "PRIVATE")
    assert [word for word in hidden if word in read] == []


def test_names_that_are_hidden_during_a_request_are_not_kept_for_the_next(furnish, monkeypatch):
    def hide_names(request):
        change_settings(None, nicknames_only=True)  # just after the request has read the settings
        identify(request)

    addresses, client, identify = dict(furnish()), visitor("viewer"), access.identify
    kept = ("league:front", "league:standings", "board:news", "pocket:players_sheet")
    for name in (*kept, "tournaments:screen", "tournaments:seating"):
        change_settings(None, nicknames_only=False)
        with monkeypatch.context() as patch:
            patch.setattr(access, "identify", hide_names)
            stamp = re.search(r'data-stamp="([^"]*)"', client.get(addresses[name]).text)
        again = client.get(addresses[name], {"stamp": stamp[1]} if stamp else {})
        assert again.status_code == 200, name
        assert "NAME" not in words_in(client, [addresses[name]]), name


def test_someone_shut_out_reads_only_the_clubs_name(furnish):
    addresses, client = furnish(viewing="sign_in"), visitor("shut out")
    linked = ("ledger:submit", "ledger:submit_pick", "pocket:players_sheet", "tournaments:send")
    read = words_in(client, [to for name, to in addresses if name not in linked])
    assert [kind for kind in KINDS if kind in read] == ["CLUB"]
