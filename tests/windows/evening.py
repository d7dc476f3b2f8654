"""A club's first evening with the Windows app, under Wine. scripts/try_windows.py runs it."""

import io
import json
import re
import shutil
import socket
import sqlite3
import tempfile
from contextlib import closing
from html import unescape
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urljoin, urlsplit
from urllib.request import Request
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from openpyxl import load_workbook

from scripts.windows import build
from tests.cast import NAMES, PASSWORD, POINTS
from tests.durability.counter import open_slip, save, seat_four
from tests.publishing import servers
from tests.server.answers import ANSWERS
from tests.server.running import Visitor, csrf_token_in
from tests.windows import wine
from tests.windows.wine import wait_for

SHEET = build.ROOT / "fixtures/sheets/sheet-per-month.xlsx"
RUN_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run"


def value_in(page, name):
    return unescape(re.search(rf'name="{name}" value="([^"]*)"', page)[1])


def games_in(file):
    """From a copy, since Linux doesn't see the locks that SQLite takes under Wine."""
    with tempfile.TemporaryDirectory() as folder:
        for part in (file, file.with_name(f"{file.name}-wal")):
            if part.exists():
                shutil.copy(part, folder)
        with closing(sqlite3.connect(Path(folder, file.name))) as database:
            return database.execute("SELECT count(*) FROM ledger_game").fetchone()[0]


class Evening:
    def __init__(self, pc):
        self.pc, self.data = pc, pc.home / "AppData/Local/jancho"
        self.folder = pc.home / "麻雀 の会"
        self.exe = self.folder / "Jancho/Jancho.exe"
        self.owner, self.games, self.password = Visitor("ja"), 0, PASSWORD
        self.seated = None
        self.hands = shutil.copy(Path(__file__).with_name("hands.py"), pc.home / "hands.py")

    def jancho(self, *arguments, stdin="", status=0):
        done = self.pc.run(self.pc.path(self.exe), *arguments, stdin=stdin)
        assert done.returncode == status, done
        return done.stdout + done.stderr

    def do(self, *action):
        python = self.pc.path(self.folder / "Jancho/runtime/python.exe")
        done = self.pc.run(python, self.pc.path(self.hands), *action)
        assert done.returncode == 0, done
        return done.stdout.strip()

    def double_click(self):
        """Returns the page that opens."""
        assert self.pc.launch(self.pc.path(self.exe)) == 0
        return self.opened()

    def opened(self):
        link = self.pc.next_page()
        self.site = SimpleNamespace(url=urljoin(link, "/"))
        return link

    def close(self):
        self.do("close")
        wait_for("the window to close", lambda: not self.do("read"))

    def sign_in(self):
        self.owner.get(address := self.site.url + "sign-in/")
        self.owner.post(address, username=ANSWERS["username"], password=self.password)
        assert "/sign-out/" in self.owner.get(self.site.url + "menu/")

    def play(self):
        self.games += 1
        self.seated = self.seated or seat_four(self.owner, self.site).slip["columns"]
        slip = open_slip(self.owner, self.site)
        slip.slip["columns"] = self.seated
        assert save(slip, self.site, uuid4().hex)

    def upload(self, path, file, **fields):
        headers = {"Content-Type": MULTIPART_CONTENT, "X-CSRFToken": self.token}
        fields["file"] = SimpleUploadedFile(f"成績表{file.suffix}", file.read_bytes())
        request = Request(self.site.url + path, headers=headers)
        return self.owner.get(request, encode_multipart(BOUNDARY, fields))

    def restore(self, address):
        self.owner.get(address := urljoin(self.site.url, address))
        seen = value_in(self.owner.page, "seen_change")
        assert "復元しました" in self.owner.post(address, seen_change=seen)
        self.sign_in()

    def games_held(self):
        return games_in(self.data / "jancho.sqlite3")

    def assert_backed_up(self):
        assert games_in(max(self.data.glob("backups/*-auto.sqlite3"))) == self.games

    def damage(self):
        with (self.data / "jancho.sqlite3").open("r+b") as file:
            file.write(b"\xff" * 8192)

    def autostart(self):
        return "club.server.windows --no-browser" in self.pc.run("reg", "query", RUN_KEY).stdout


def the_command(e):
    shutil.unpack_archive(build.ZIP, e.folder)
    assert e.do("code page") == "932"
    assert e.jancho("--version").startswith("Jancho ")
    assert "というコマンドはありません" in e.jancho("成績", status=2)
    games = [json.dumps({"points": points}) for points in (POINTS, [100, 0, 0, 0])]
    assert re.search("62.3.*\n.*unbalanced", e.jancho("settle", stdin="\n".join(games), status=1))


def setting_up(e):
    with socket.create_server(("127.0.0.1", 0)) as free:  # Port 8000 may be a real club's.
        e.port = free.getsockname()[1]
    e.data.mkdir(parents=True, exist_ok=True)
    (e.data / "address.json").write_text(json.dumps({"usual_port": e.port}))
    e.owner.get(link := e.double_click())
    assert urlsplit(link).port == e.port
    assert "スマホの接続" in e.owner.post(link, **ANSWERS | {"phones": "yes"})
    wait_for("the window", lambda: "雀帳は動いています" in e.do("read"))


def a_game_and_a_second_double_click(e):
    e.play()
    assert urlsplit(e.double_click())[1:3] == (f"127.0.0.1:{e.port}", "/")


def an_excel_import(e):
    e.token = csrf_token_in(e.owner.get(e.site.url + "import/"))
    someone_new = dict.fromkeys(("spelling", "same_as"), "鈴木 一郎")  # The club has a 鈴木.
    digest = value_in(e.upload("import/", SHEET, do="look", **someone_new), "digest")
    e.upload("import/", SHEET, do="import", digest=digest, **someone_new)
    e.games += 12
    assert e.games_held() == e.games, e.owner.page


def the_workbook(e):
    path = re.search(r'href="/(months/([\d-]+)\.xlsx)', e.owner.get(e.site.url + "months/"))
    with e.owner.opener.open(e.site.url + path[1]) as download:
        assert "全対局" in load_workbook(io.BytesIO(download.read())).sheetnames
    e.jancho("export_month", path[2], "-o", "今月の成績.xlsx")
    assert "全対局" in load_workbook(e.pc.home / "今月の成績.xlsx").sheetnames


def a_backup_and_a_restore(e):
    e.jancho("backup", "控え.sqlite3")
    e.play()
    e.games -= 1
    e.token = csrf_token_in(e.owner.get(e.site.url + "backups/"))
    e.upload("backups/", e.pc.home / "控え.sqlite3")
    [uploaded] = e.data.glob("scratch/upload*")
    e.restore(f"/backups/restore/?file={uploaded.name}")
    assert e.games_held() == e.games


def standings_from_home(e):
    (web := e.pc.folder / "web").mkdir()
    with servers.sftp_server(web, servers.host_key()) as (port, _heard):
        account = {"host": "127.0.0.1", "port": port, "user": "club", "password": servers.PASSWORD}
        seen = value_in(e.owner.get(address := e.site.url + "publishing/"), "seen_values")
        e.owner.post(address, way="sftp", with_pocket="on", seen_values=seen, **account)
        wait_for("the sending", lambda: "publishing/status/" not in e.owner.get(address))
        assert NAMES[2] in (web / "standings-4p-all.html").read_text()
        assert (web / "pocket/sw.js").exists()
        e.owner.post(address + "act/", action="stop", place=value_in(e.owner.page, "place"))
        wait_for("the site to go", lambda: not any(web.iterdir()))
    e.jancho("publish", "会のサイト")
    assert NAMES[2] in (e.pc.home / "会のサイト/standings-4p-all.html").read_text()


def a_lost_password(e):
    e.do("press", "パスワードを忘れたとき")
    e.owner.get(link := e.opened())
    e.password = "四暗刻単騎 at last"
    e.owner.post(link, owner=1, password=e.password)
    e.sign_in()


def closing_the_window(e):
    e.do("press", "Windows と一緒に雀帳を起動する")
    assert e.autostart()
    e.play()
    e.close()
    e.assert_backed_up()


def a_busy_port_and_shutting_down(e):
    with socket.create_server(("127.0.0.1", e.port)):
        link = urlsplit(e.double_click())
        assert (link.port > e.port, link.path) == (True, "/connect/")
        wait_for("the warning", lambda: "QRコード" in e.do("read"))
        e.play()
        e.do("shut down")
        e.assert_backed_up()


def closing_a_console(e):
    e.pc.launch("start", e.pc.path(e.exe), "serve")
    assert urlsplit(e.opened()).port == e.port
    e.play()
    e.do("close the console")
    e.assert_backed_up()


def a_damaged_database(e):
    e.damage()
    e.owner.get(e.double_click())
    e.restore(unescape(re.search(r'href="(/setup/restore/[^"]*file=[^"]*)"', e.owner.page)[1]))
    assert e.games_held() == e.games
    e.close()
    e.damage()
    assert "damaged-" in e.jancho("restore", "控え.sqlite3")
    e.games = games_in(e.pc.home / "控え.sqlite3")
    assert e.games_held() == e.games
    assert len(list(e.data.glob("damaged-*.sqlite3"))) == 2


def installing(e):
    e.setup = e.pc.path(shutil.copy(build.INSTALLER, e.folder / build.INSTALLER.name))
    assert e.pc.launch(e.setup, "/S") == 0
    e.exe = e.pc.home / "AppData/Local/Programs/Jancho/Jancho.exe"
    [shortcut] = e.pc.home.glob("AppData/Roaming/**/Programs/*Jancho.lnk")
    e.pc.launch("start", e.pc.path(shortcut))
    e.opened()
    e.sign_in()
    e.play()


def installing_over_it_while_it_runs(e):
    stale = e.exe.parent / "runtime/packages/club/ledger/migrations/9999_stale.py"
    stale.touch()
    assert e.pc.launch(e.setup, "/S") == 0
    e.assert_backed_up()
    assert (stale.exists(), e.autostart(), e.games_held()) == (False, True, e.games)


def uninstalling(e):
    assert e.pc.launch(e.pc.path(e.exe.with_name("Uninstall.exe")), "/S") == 0
    wait_for("the uninstaller", lambda: not (e.exe.parent.exists() or e.autostart()))
    assert not list(e.pc.home.glob("**/*Jancho.lnk"))
    e.exe = e.folder / "Jancho/Jancho.exe"
    assert NAMES[2] in e.jancho("standings")
    assert e.games_held() == e.games
    [errors] = e.pc.home.glob("**/jancho-errors.txt")
    assert not re.search("Traceback|Error", errors.read_text()), errors.read_text()


STEPS = [
    *(the_command, setting_up, a_game_and_a_second_double_click, an_excel_import, the_workbook),
    *(a_backup_and_a_restore, standings_from_home, a_lost_password, closing_the_window),
    *(a_busy_port_and_shutting_down, closing_a_console, a_damaged_database),
    *(installing, installing_over_it_while_it_runs, uninstalling),
]


def main():
    parser = build.parser(__doc__)
    parser.add_argument("--built", action="store_true", help="use what is in dist/ already")
    options = parser.parse_args()
    build.require(wine.NEEDS)
    if not options.built:
        build.build(options.python)
    with tempfile.TemporaryDirectory() as folder, wine.switched_on(Path(folder)) as pc:
        evening = Evening(pc)
        for step in STEPS:
            print(step.__name__.replace("_", " "), end=": ", flush=True)
            step(evening)
            print("passed")
