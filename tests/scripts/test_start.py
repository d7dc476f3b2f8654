"""The start script's care of .venv, in a stand-in checkout that needs nothing downloaded."""

import shutil
import sys
import zipfile

import pytest

from tests.server.running import ROOT, run

INSTALLING = "Installing what Jancho needs"


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "雀帳 の folder"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    (folder / "manage.py").write_text("import sys, tile; print(*sys.argv[1:]); sys.exit(7)")
    (folder / "requirements.txt").write_text("tile==1\n")
    (folder / "requirements-test.txt").write_text("only-for-tests==1\n")  # It can't be had.
    with zipfile.ZipFile(tmp_path / "tile-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tile.py", "")
        wheel.writestr("tile-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tile\nVersion: 1")
        wheel.writestr("tile-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("tile-1.dist-info/RECORD", "tile.py,,\ntile-1.dist-info/METADATA,,")
    return folder


def start(checkout, *options):
    program = [sys.executable, checkout / "scripts" / "start.py"]
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(checkout.parent)}
    return run(checkout.parent / "data", *options, program=program, **offline)


def test_it_installs_only_when_something_changed_or_broke(checkout):
    first = start(checkout, "--port", "1 2")
    assert (first.returncode, first.stdout) == (7, "serve --port 1 2\n")
    assert INSTALLING in first.stderr
    assert start(checkout).stderr == ""

    (checkout / "requirements.txt").write_text("tile==2\n")
    failed = start(checkout)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert failed.stderr.splitlines()[-1].startswith("The installation failed.")

    (checkout / "requirements.txt").write_text("tile==1\n")
    assert start(checkout).returncode == 7
    next((checkout / ".venv").rglob("tile.py")).unlink()
    assert start(checkout).returncode == 7


@pytest.mark.parametrize(
    ("pretence", "sentence"),
    [
        ("sys.version_info = (3, 9)", "Jancho needs Python 3.11 or newer"),
        ("sys.modules['ensurepip'] = None", "This Python lacks the venv module"),
    ],
)
def test_an_unfit_python_gets_a_sentence(checkout, pretence, sentence):
    code = f"import runpy, sys; {pretence}; runpy.run_path('start.py', run_name='__main__')"
    done = run(checkout / "scripts" / "data", program=[sys.executable, "-c", code])
    assert done.returncode == 1
    assert done.stderr.splitlines()[1].startswith(sentence)
    assert not (checkout / ".venv").exists()


def test_the_batch_file_has_windows_line_ends_and_no_byte_order_mark():
    text = (ROOT / "start.bat").read_bytes()
    assert text.startswith(b"@echo off\r\n")
    assert text.count(b"\n") == text.count(b"\r\n")
