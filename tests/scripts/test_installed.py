"""Each way of getting Jancho, from the last commit into a new environment, used from elsewhere."""

import json
import re
import subprocess
import sys
import venv
from urllib.parse import urljoin

import openpyxl
import pytest
from django.urls import reverse

from tests.cast import NAMES, POINTS
from tests.server.running import ROOT, Visitor, run, serving

pytestmark = pytest.mark.installs
ROUTES = ("ledger:enter", "members:list", "rulebook:list", "ledger:evenings", "server:connect")


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "雀帳 clone"
    subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
    return folder


@pytest.fixture
def install(clone, tmp_path):
    """From "wheel" or "git", into one new environment, in place of what was there."""
    venv.create(tmp_path / "env", symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "env", "--quiet"]
    pip += ["--disable-pip-version-check"]

    def install(way):
        source = f"git+{clone.as_uri()}"
        if way == "wheel":
            subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, clone], check=True)
            source = next(tmp_path.glob("*.whl"))
        subprocess.run([*pip, "uninstall", "--yes", "jancho"], check=True)
        subprocess.run([*pip, "install", "--no-compile", source], check=True)
        return [tmp_path / "env/bin/jancho"]

    return install


def assert_site_is_whole(server):
    visitor = Visitor("ja")
    assert "順位表" in visitor.get(server.link)
    pages = "".join(visitor.get(urljoin(server.url, reverse(name))) for name in ROUTES)
    pages += visitor.get(urljoin(server.url, reverse("guides:guide", args=["staff"])))
    assert "スマホの接続" in pages
    assert "/static/pictures/enter.ja.webp" in pages
    files = set(re.findall(r'"(/static/[^"#]+)', pages))
    assert {"/static/base/theme.css", "/static/server/connect.css"} <= files
    for file in files:
        with visitor.opener.open(urljoin(server.url, file)) as response:
            assert response.read()


def test_an_installed_jancho_runs_everything(install, clone, tmp_path):
    for way in ("git", "wheel"):
        jancho, hidden = install(way), clone.rename(tmp_path / "hidden")
        (tmp_path / way).mkdir()
        assert_runs_everything(jancho, tmp_path / way)
        hidden.rename(clone)


def assert_runs_everything(jancho, tmp_path):
    def output(*arguments, stdin=""):
        done = run(tmp_path / "data", *arguments, program=jancho, stdin=stdin)
        assert done.returncode == 0, done.stderr
        return done.stdout

    game = {"points": POINTS}
    assert json.loads(output("settle", stdin=json.dumps(game)))["results"][0] == 62.3
    output("record", stdin=json.dumps(game | {"players": NAMES, "played_at": "2026-04-10T20:00"}))
    assert json.loads(output("standings", "--format", "json"))[0]["name"] == NAMES[0]
    output("export_month", "2026-04", "-o", "april.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "april.xlsx").worksheets[0]
    assert any(NAMES[0] in row for row in sheet.values)
    assert "Already in the ledger: 1." in output("import_games", "april.xlsx")
    output("verify")
    with serving(tmp_path / "data", "--demo", program=[*jancho, "serve"]) as server:
        assert_site_is_whole(server)


def test_the_start_script_runs_a_fresh_clone_and_leaves_no_child(clone, tmp_path):
    start = [sys.executable, clone / "scripts" / "start.py"]
    # Only what is imported gets compiled, which is a small part of what pip installs.
    with serving(tmp_path / "data", "--demo", program=start, PIP_COMPILE="0") as server:
        assert_site_is_whole(server)
    assert server.process.returncode == 0
    with pytest.raises(OSError, match="refused"):
        Visitor().get(server.url)
