from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from club.ledger.models import Result, Revision


def test_it_says_what_differs_and_mends_what_is_derived(play):
    play()
    Result.objects.filter(seat=0).update(total=0)
    out = StringIO()
    with pytest.raises(CommandError, match="--rebuild"):
        call_command("verify", stdout=out)
    assert "result of 佐藤: total is 0 but should be 62300" in out.getvalue()
    call_command("verify", "--rebuild", stdout=out)
    assert out.getvalue().endswith("Games checked: 1.\n")


def test_a_damaged_game_needs_a_backup(play):
    play()
    Revision.objects.update(table=9)
    for options in ([], ["--rebuild"]):
        with pytest.raises(CommandError, match="Restore a backup"):
            call_command("verify", *options, stdout=StringIO())
