import os
import subprocess

import pytest

from club import VERSION
from club.server.command_line import run as run_here
from tests.server.running import MANAGE, environment, run


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.mark.parametrize("arguments", [[], ["help"], ["--help"], ["help", "help"]])
def test_help_lists_only_our_commands_with_a_line_each(arguments, capsys):
    assert run_here(arguments) == 0
    listed = dict(
        line.split(maxsplit=1) for line in capsys.readouterr().out.split("\n\n")[1].splitlines()
    )
    assert {"serve", "settle", "record"} <= set(listed)
    assert not {"flush", "runserver", "check"} & set(listed)


def test_help_for_one_command_lists_its_options(capsys):
    with pytest.raises(SystemExit, match="0"):
        run_here(["help", "serve"])
    assert "--no-browser" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["flush", "loaddata", "createsuperuser", "migrate", "dbshell"])
def test_commands_that_go_round_the_ledger_are_unknown(name, capsys):
    assert run_here([name]) == 2
    assert name in capsys.readouterr().err


def test_a_typo_gets_a_suggestion(capsys):
    assert run_here(["serv"]) == 2
    assert "“serve”" in capsys.readouterr().err.replace("「", "“").replace("」", "”")


def test_version_is_janchos_and_makes_no_folder(data):
    assert run(data, "--version").stdout == f"Jancho {VERSION}\n"
    assert not data.exists()


def test_output_is_utf8_whatever_the_console(data):
    assert "“麻雀”" in run(data, "麻雀", PYTHONIOENCODING="ascii").stderr


@pytest.mark.parametrize(
    "url",
    ["nonsense", "postgres://me:secret@127.0.0.1:x/db", "mysql://127.0.0.1/db", "postgres://"],
)
def test_a_malformed_database_url_gets_a_sentence_without_the_password(data, url):
    done = run(data, "record", DATABASE_URL=url)
    assert done.returncode == 1
    assert done.stderr.splitlines()[1].startswith("DATABASE_URL must have the form")
    assert "secret" not in done.stderr


def test_a_missing_driver_gets_a_sentence(data, tmp_path):
    for module in ("psycopg", "psycopg2"):
        (tmp_path / f"{module}.py").write_text("raise ImportError")
    done = run(data, "help", DATABASE_URL="postgres://127.0.0.1/db", PYTHONPATH=str(tmp_path))
    assert done.returncode == 1
    assert done.stderr.splitlines()[1].startswith("PostgreSQL needs the psycopg package")


@pytest.mark.parametrize("command", ["help", "settle"])
def test_a_closed_pipe_ends_quietly(data, command):
    reader, writer = os.pipe()
    os.close(reader)
    games = b'{"points": [42300, 28100, 18600, 11000]}\n' * 100
    done = subprocess.run(
        [*MANAGE, command],
        env=environment(data),
        input=games,
        stdout=writer,
        stderr=subprocess.PIPE,
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
