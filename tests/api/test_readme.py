"""The examples under “For programmers”, run as they are printed."""

import doctest
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from club.ledger.models import Game

ROOT = Path(__file__).parents[2]
READMES = ("README.md", "README.ja.md")


def example(readme, start):
    blocks = re.findall(r"```\w+\n(.*?)```", (ROOT / readme).read_text("utf-8"), re.DOTALL)
    [found] = [block for block in blocks if block.startswith(start)]
    return found


@pytest.mark.parametrize("readme", READMES)
def test_the_library_example_gives_what_it_shows(readme):
    test = doctest.DocTestParser().get_doctest(example(readme, ">>> "), {}, readme, readme, 0)
    assert doctest.DocTestRunner().run(test) == (0, 3)


@pytest.mark.skipif(os.name != "posix" or not shutil.which("curl"), reason="needs sh and curl")
def test_the_curl_example_records_one_game(live_server, transactional_db, writer):
    for readme in READMES:
        typed, _, shown = example(readme, "$ curl http://localhost:8000/").strip().rpartition("\n")
        command = typed.removeprefix("$ ").replace("http://localhost:8000", live_server.url)
        environment = {"PATH": os.environ["PATH"], "TOKEN": writer.secret}
        done = subprocess.run(command, shell=True, env=environment, capture_output=True, check=True)
        assert done.stdout.decode().startswith(shown.removesuffix("...}"))
    assert Game.objects.count() == 1
