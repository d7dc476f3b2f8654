"""A season that is followed from game to game must equal one that is tabulated from nothing."""

from random import Random

import pytest

from club.members.roster import add_member
from club.seasons import following
from club.seasons.models import Competition
from club.seasons.selectors import tabulation
from tests.league.test_ranked_lines import Evening


@pytest.mark.parametrize(
    "settings",
    [{"columns": "month", "min_games": 2}, {"counting": "best", "best": 2, "whole_tables": True}],
)
def test_it_follows_every_kind_of_change(spring, settings, monkeypatch):
    season, evening, afresh = spring(**settings), Evening(3), []
    monkeypatch.setattr(following, "tabulation", lambda x: afresh.append(x) or tabulation(x))
    evening.play()
    for step in range(40):
        if step % 10 == 5:
            evening.members.append(add_member(f"guest{step}", None, is_guest=True))
        Random(step).choice([evening.play, evening.step])()
        assert following.followed(season.pk) == tabulation(Competition.objects.get(pk=season.pk))
    assert len(afresh) < 25
