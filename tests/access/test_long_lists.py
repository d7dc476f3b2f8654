"""A club may have 20,000 members, so no page may list them all."""

import re
from datetime import date
from functools import partial

from club.ledger.rule_sets import default_rule_set
from club.ledger.services import GameEntry, record
from club.members.changes import change_settings
from club.members.models import Club
from scoring import Game
from tests.access.visitors import visitor
from tests.cast import POINTS
from tests.crowd import add_crowd, loading

A_PAGE = 100
VERIFY = "backups:check"
# With no server to ask, the pocket sheet carries more. tests/pocket holds its own limit.
OFFLINE = {"pocket:sheet", "pocket:file", "pocket:players_sheet", "pocket:players_file"}


def test_no_page_names_more_than_a_page_of_members(furnish):
    addresses, client, named = furnish(), visitor("owner"), {}
    add_crowd(3 * A_PAGE)
    for name, address in addresses:
        response = client.get(address, follow=True)
        if name not in OFFLINE and "attachment" not in response.get("Content-Disposition", ""):
            named[name] = len(set(re.findall(rb"crowd\d{4}", response.getvalue())))
    assert {name: count for name, count in named.items() if count > A_PAGE} == {}
    assert named["seating:draw"] > 0


def test_with_no_extras_no_page_loads_everybody_after_a_game(furnish, play):
    addresses, client, most = furnish(), visitor("owner"), {}
    extras = [field.name for field in Club._meta.fields if field.name.startswith("has_")]
    change_settings(None, keeps_hands=False, **dict.fromkeys(extras, False))
    ids, rules = [each.pk for each in add_crowd(4 * A_PAGE)], default_rule_set()
    entry = partial(GameEntry, game=Game(points=POINTS), rules=rules)
    days = (date(2026, 5, 1 + n % 28) for n in range(A_PAGE))
    record([entry(players=ids[n::A_PAGE], day=day) for n, day in enumerate(days)], None)
    for name, address in addresses:
        for _reading in range(2):  # The first may rank everybody.
            with loading() as loaded:
                response = client.get(address, follow=True)
            most[name] = len(loaded) * ("attachment" not in response.get("Content-Disposition", ""))
            if most[name] < len(ids):
                break
            play(day=date(2026, 5, 28))
    assert {name for name, count in most.items() if count >= len(ids)} <= {VERIFY, *OFFLINE}
    assert most["league:standings"] >= A_PAGE
