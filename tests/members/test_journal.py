import pytest
from django.db import OperationalError, connection

from club.members.changes import change_settings
from club.members.models import Club
from scoring import Refusal


@pytest.mark.skipif(connection.vendor == "sqlite", reason="There is no connection to break.")
def test_a_commit_whose_answer_is_lost_is_not_called_unsaved(transactional_db, monkeypatch):
    commit = connection.commit

    def unanswered():
        commit()
        raise OperationalError("server closed the connection unexpectedly")

    with monkeypatch.context() as patch:
        patch.setattr(connection, "commit", unanswered)
        with pytest.raises(Refusal, match="may or may not have been saved"):
            change_settings(None, min_games=7)
    assert Club.load().min_games == 7
