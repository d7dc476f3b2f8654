import json
import os
import subprocess
import sys
from datetime import date

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from club.ledger.models import Game
from club.ledger.rule_sets import add_rule_set, add_version, default_rule_set
from scoring import preset, write_rules
from tests.cast import POINTS
from tests.ledger.commands import run_lines

GAME = {"points": POINTS}
LINE = json.dumps(GAME).encode()
pytestmark = pytest.mark.django_db


def top_results(*lines, args=()):
    return [answer["results"][0] for answer in run_lines("settle", *lines, args=args)[0]]


def test_a_preset_needs_no_data_folder_and_a_refusal_is_exit_status_1(tmp_path):
    ran = subprocess.run(
        [sys.executable, settings.ASSETS_DIR / "manage.py", "settle"],
        input=LINE + b"\n{}\n" + LINE,
        env=os.environ | {"JANCHO_DATA": str(tmp_path / "data"), "DATABASE_URL": ""},
        capture_output=True,
    )
    first, refused, last = map(json.loads, ran.stdout.splitlines())
    assert first == last
    assert (first["results"], refused["error"]["code"]) == ([62.3, 8.1, -21.4, -49.0], "bad_input")
    assert (ran.returncode, list(tmp_path.iterdir())) == (1, [])
    assert b"line 2" in ran.stderr


def test_a_lines_own_rules_override_the_flag(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(write_rules(preset("club").changed(mark_value=0)))
    inline = {"name": "x", "start": 25000, "return_points": 25000, "uma": [0, 0, 0, 0]}
    lines = [GAME | {"rules": rules} for rules in (None, "club", str(file), inline)]
    assert top_results(*lines, args=["--rules", "tenhou"]) == [52.3, 62.3, 32.3, 17.3]
    assert not Game.objects.exists()


def test_the_default_is_the_clubs_own_and_a_presets_name_is_the_unedited_preset():
    house = default_rule_set()
    add_version(
        house, preset("club").changed(name=house.name, mark_value=5), date(2000, 1, 1), None
    )
    add_rule_set(preset("tenhou").changed(name="火曜会"), None)
    lines = [GAME, GAME | {"rules": "club"}, GAME | {"rules": "火曜会"}]
    assert top_results(*lines) == [47.3, 62.3, 52.3]


@pytest.mark.parametrize("name", ["nothing", "missing.toml", "", "a\0.toml"])
def test_an_unknown_rule_is_a_sentence(name):
    with pytest.raises(CommandError):
        call_command("settle", "--rules", name)
    assert run_lines("settle", GAME | {"rules": name})[0][0]["error"]["code"] == "bad_input"


@pytest.mark.parametrize(
    "file",
    [
        b"\xef\xbb\xbf%b\r\n%b\r\n",
        b"%b\r%b\r",
        b"\n  \n%b\n\n%b",
        b"%b\n\xef\xbb\xbf%b\n",
        "%b\u3000\n%b\n".encode(),
    ],
)
def test_files_as_people_save_them_give_the_same_answers(file):
    assert top_results(file % (LINE, LINE)) == [62.3, 62.3]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{points: 1}", "not valid JSON"),
        (b"[" * 50_000, "not valid JSON"),
        (b'{"points": [' + b"9" * 5000 + b"]}", "not valid JSON"),
        (b"[1, 2]", "one JSON object"),
        (b" " * 200_000 + LINE, "at most 65,536"),
        ('{"yakitori": ["北"]}'.encode("cp932"), "not UTF-8"),
        (LINE.decode().encode("utf-16-le"), "not UTF-8"),
        (b'{"chips": [], "chips": []}', "given twice"),
        (b'{"points": [NaN, 0, 0, 0]}', "whole number"),
        (b'{"rules": 4}', "must be a name"),
        (LINE[:-1] + b', "\\ud800": 1}', ""),
    ],
    ids=range(11),
)
def test_a_bad_line_names_its_cause_and_the_next_is_still_answered(line, cause):
    (refused, answered), failed = run_lines("settle", line + b"\n", GAME)
    assert refused["error"]["code"] == "bad_input"
    assert cause in refused["error"]["message"]
    assert (answered["places"], failed) == ([1, 2, 3, 4], True)
