"""A club may have 20,000 members, so no page may list them all."""

import re

from tests.access.visitors import visitor
from tests.crowd import add_crowd

A_PAGE = 100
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
