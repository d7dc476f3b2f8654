import re
from datetime import UTC, datetime

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext

from club.ledger import door
from club.members.journal import change_settings
from club.members.models import Change
from club.members.roster import change_member
from club.office.wording import KINDS, SENTENCES
from tests.cast import NAMES


def sentences(client, **query):
    return [line.sentence for line in client.get("/log/", query).context["lines"]]


def test_every_code_in_the_source_has_a_sentence_and_a_kind():
    starts = tuple(start for _label, codes in KINDS.values() for start in codes)
    source = "".join(file.read_text("utf-8") for file in settings.PACKAGE_DIR.rglob("*.py"))
    logged = set(re.findall(r'\blog\(\s*"([a-z_.]+)"', source))
    assert len(logged) > 15
    assert logged <= set(SENTENCES)
    assert [code for code in SENTENCES if not code.startswith(starts)] == []


def test_changes_are_worded_with_todays_names_newest_first(as_staff, owner, play, players):
    game = play()
    door.set_void(game.game_id, True, 1, owner, "twice")
    change_member(players[0], owner, name="佐藤花")
    change_settings(owner, min_games=5, rank_by="average", three_player=True)
    assert sentences(as_staff)[:3] == [
        "Changed the settings: Minimum games for a month (0 → 5) / Rank members by "
        "(Total → Average) / We play three-player games (off → on).",
        "Changed 佐藤花: Name.",
        f"Voided game {game.game_id} (佐藤花 / 鈴木 / 髙橋 / 田中).",
    ]


def test_it_is_filtered_by_kind_account_member_and_business_day(as_staff, owner, play, players):
    play(names=("伊藤", *NAMES[1:]))
    door.set_void(play().game_id, True, 1, owner)
    Change.objects.filter(code="game.voided").update(at=datetime(2026, 4, 10, 17, tzinfo=UTC))
    [voided] = sentences(as_staff, kind="revisions")
    assert sentences(as_staff, kind="games", by=owner.pk) == [voided]
    assert sentences(as_staff, first="2026-04-10", last="2026-04-10") == [voided]
    assert [text.split()[0] for text in sentences(as_staff, member=players[0].pk)] == [
        "Voided",
        "Entered",
        "Added",
    ]


@pytest.mark.parametrize("name", ["kind", "by", "member", "first", "before"])
@pytest.mark.parametrize("junk", ["x", "9" * 30, "\0"])
def test_a_bad_filter_is_no_server_error(as_staff, name, junk):
    assert as_staff.get("/log/", {name: junk}).status_code == 200


def test_pages_follow_on_and_queries_do_not_grow(as_staff, play):
    def first_page():
        with CaptureQueriesContext(connection) as captured:
            context = as_staff.get("/log/").context
        return len(captured), context

    play()
    few, _context = first_page()
    for _ in range(45):
        play()
    many, context = first_page()
    assert many <= few
    assert (
        len(context["lines"]) + len(sentences(as_staff, before=context["older"]))
        == Change.objects.count()
    )
