"""Several processes writing to one database."""

import json
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, pairwise
from queue import SimpleQueue
from threading import Event

import pytest

from tests.durability.counter import save, seat_four, set_up
from tests.durability.installation import ask, game_line, send

NEWCOMERS = [f"Player {number}" for number in range(30)]


def test_six_that_start_on_nothing_and_repeat_keys_record_each_game_once(jancho):
    chance = random.Random(1)
    tables = {f"game-{number}": chance.sample(NEWCOMERS, 4) for number in range(20)}
    # Three race for the same key at each step, and three for the same names under other keys.
    orders = [list(tables)] * 3 + [chance.sample(list(tables), len(tables)) for _ in range(3)]
    answers = []
    with jancho.recorders(6) as recorders:
        for recorder, keys in zip(recorders, orders, strict=True):
            send(recorder, "".join(game_line(key, tables[key]) for key in keys))
        for recorder, keys in zip(recorders, orders, strict=True):
            out, errors = recorder.communicate()
            assert (recorder.returncode, errors) == (0, "")
            games = [json.loads(line)["game"] for line in out.splitlines()]
            answers.append(dict(zip(keys, games, strict=True)))

    assert answers == [jancho.games()] * 6
    names = sorted(name for [name] in jancho.rows("SELECT name FROM members_member"))
    assert names == sorted({name for table in tables.values() for name in table})
    assert len(jancho.rows("SELECT id FROM ledger_ruleset")) == 1
    jancho.assert_whole()


@pytest.mark.migrated
def test_a_month_closed_while_others_write_gets_no_game_after_its_close(jancho):
    numbers, outcomes, stop, closings = count(), SimpleQueue(), Event(), 6

    def write(recorder):
        while not stop.wait(0.02):  # Without a pause, SQLite's lock is rarely free for the owner.
            answer = ask(recorder, game_line(f"game-{next(numbers)}", day="2024-04-10"))
            outcomes.put(answer["error"]["code"] if "error" in answer else "recorded")

    def wait_for(outcome):
        while not outcomes.empty():
            outcomes.get()
        assert outcome in (outcomes.get(timeout=60) for _ in range(20))

    with jancho.serving() as server, jancho.recorders(2) as recorders, ThreadPoolExecutor() as pool:
        owner, page = set_up(server), server.url + "months/2024-04/close/"
        writers = [pool.submit(write, recorder) for recorder in recorders]
        try:
            for _ in range(closings):
                wait_for("recorded")
                assert "The month is closed." in owner.post(page, close="")
                posted = jancho.games()
                wait_for("month_closed")
                assert jancho.games() == posted
                owner.post(page, reopen="", reason="A sheet turned up")
        finally:
            stop.set()
        for writer in writers:
            writer.result()

    log = [code for [code] in jancho.rows("SELECT code FROM members_change ORDER BY id")]
    after_closing = [later for code, later in pairwise(log) if code == "month.closed"]
    assert after_closing == ["month.reopened"] * closings
    jancho.assert_whole()


@pytest.mark.migrated
def test_two_servers_with_one_secret_share_the_sign_in_and_save_each_game_once(jancho, tmp_path):
    # On PostgreSQL the second may be on another machine, with only a copy of the secret.
    second = replace(jancho, data=tmp_path / "elsewhere") if jancho.url else jancho
    keys = [f"game-{number}" for number in range(12)]
    with jancho.serving() as one:
        if jancho.url:
            second.data.mkdir()
            shutil.copy(jancho.data / "secret.key", second.data)
        with second.serving() as other, ThreadPoolExecutor(6) as pool:
            slip = seat_four(set_up(one), other)
            saves = [
                pool.submit(save, slip, server, key) for key in keys for server in (one, other)
            ]
            assert all(saved.result() for saved in saves)
    assert sorted(jancho.games()) == sorted(keys)
    jancho.assert_whole()
