"""A game that is saved while an import holds the write lock."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection

from club.api.tokens import make_token
from club.imports import services
from club.imports.management.commands import import_games
from club.ledger import verify
from club.ledger.models import Game
from tests.api.programs import GAME, Program, refusal
from tests.floor.conftest import clock, device, three  # noqa: F401
from tests.floor.device import OTHER_POINTS, POINTS, timetable
from tests.imports.made_up import as_csv, games, pairs
from tests.ledger.pages import SlipPage, now

SHEET = as_csv(pairs([game._replace(day=date(2026, 4, 1)) for game in games(3, list("WXYZ"))]))


@pytest.fixture(params=["page", "command"])
def import_sheet(request, as_owner, tmp_path):
    def send(**fields):
        return as_owner.post("/import/", {"file": SimpleUploadedFile("a.csv", SHEET), **fields})

    if request.param == "page":
        return lambda: send(do="import", digest=send().context["form"].digest)
    (file := tmp_path / "a.csv").write_bytes(SHEET)
    return lambda: call_command("import_games", str(file))


@pytest.mark.django_db(transaction=True)
def test_it_is_held_and_goes_in_later(device, clock, players, owner, import_sheet, monkeypatch):  # noqa: F811
    clock(19, 40)
    at_a_table, at_the_counter = device.form(), SlipPage(device.client, "/enter/", 5).seat(players)
    program = Program(make_token("Chat bot", "write", owner)[1])
    sent = GAME | {"key": "bot", "played_at": "2026-04-09T19:30"}

    def meanwhile():
        try:
            for page, points in ((at_a_table, POINTS), (at_the_counter, OTHER_POINTS)):
                page.sent = page.typed(points, key=str(page.slip["table"]) * 32, saved_at=now())
                held = page.post("save", page.sent)  # After a 503 the outbox tries again.
                assert (held.status_code, "an import" in held.text) == (503, True)
            assert refusal(program.send("games", sent)) == (503, "not_saved")
            assert device.client.get("/standings/").status_code == 200
        finally:
            connection.close()

    def slow_import(*arguments, run=services.run_import, **more):
        run(*arguments, **more)
        with ThreadPoolExecutor() as pool:
            pool.submit(meanwhile).result()

    monkeypatch.setattr("club.members.changes.SECONDS_BEHIND_AN_IMPORT", 0)
    monkeypatch.setattr(services, "run_import", slow_import)
    monkeypatch.setattr(import_games, "run_import", slow_import)
    import_sheet()
    assert Game.objects.count() == 3
    for _retry in range(2):
        assert at_a_table.resend()["state"] == at_the_counter.resend()["state"] == "saved"
        assert program.send("games", sent).status_code in (200, 201)
    assert timetable() == [
        ("19:00", "19:40", Game.objects.get(key="1" * 32).pk),
        ("19:40", None, None),
    ]
    assert (Game.objects.count(), list(verify.faults())) == (6, [])
