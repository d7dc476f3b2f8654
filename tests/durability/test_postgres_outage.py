"""A PostgreSQL server that drops its connections, takes no new ones, or isn't there."""

import socket
from contextlib import contextmanager
from dataclasses import replace
from urllib.error import HTTPError

import pytest

from tests.durability.counter import save, seat_four, set_up
from tests.durability.installation import ask, assert_sentence, game_line


@pytest.fixture
def outage(on_postgres, postgres_admin):
    """As in a restart of the server, but for this test's database alone."""
    name = on_postgres.rows("SELECT current_database()")[0][0]

    @contextmanager
    def outage():
        postgres_admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        drop = "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = %s"
        assert postgres_admin.execute(drop, [name]).fetchall()
        yield
        postgres_admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")

    return outage


def test_a_server_that_is_down_gets_a_sentence_without_the_password(on_postgres):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"postgres://club:three-dragons@127.0.0.1:{unanswered.getsockname()[1]}/ledger"
        for command in (["record"], ["serve", "--port=0", "--no-browser"]):
            done = replace(on_postgres, url=url).run(*command)
            assert_sentence(done, "The database ledger can't be used")
            assert "three-dragons" not in done.stderr


@pytest.mark.migrated
def test_record_refuses_lines_during_an_outage_and_goes_on_after_it(on_postgres, outage):
    with on_postgres.recorders() as [recorder]:
        ask(recorder, game_line("before"))
        with outage():
            for _ in range(2):
                assert ask(recorder, game_line("during"))["error"]["code"] == "not_saved"
        assert ask(recorder, game_line("during"))["game"] == 2
        assert "Traceback" not in recorder.communicate()[1]
    on_postgres.assert_whole()


@pytest.mark.migrated
def test_the_site_says_that_games_are_safe_and_recovers_by_itself(on_postgres, outage):
    with on_postgres.serving() as server:
        slip = seat_four(set_up(server), server)
        with outage():
            pass
        assert all(save(slip, server, f"game-{each_thread}") for each_thread in range(8))
        with outage(), pytest.raises(HTTPError) as refused:
            save(slip, server, "during")
        with refused.value as page:
            assert "Saved games are safe" in page.read().decode()
        assert save(slip, server, "during")
    assert len(on_postgres.games()) == 9
    on_postgres.assert_whole()
