"""Every route of the API, by every method, for every token and every kind of visitor."""

import json
import re

import pytest
from django.db import transaction
from django.test import Client

from club.api.tokens import make_token, revoke
from club.base.errors import API_ROOT
from club.ledger.models import Revision
from club.members.accounts import add_account, change_access
from club.members.models import Change, Member
from club.seasons.models import Competition
from tests.access.apps.api import OPERATIONS
from tests.access.routes import ROLES, routes
from tests.access.test_routes import STRICT, Inline, is_turned_away, without_trace
from tests.access.visitors import REACH, visitor
from tests.cast import PASSWORD, POINTS

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
PATTERNS = sorted({str(route.pattern) for _name, route in routes(of_api=True)})
EVERY_METHOD = [f"{method} {pattern}" for pattern in PATTERNS for method in METHODS]
ALLOWED = {"none": {"none"}, "read": {"none", "read"}, "write": {"none", "read", "write"}}
pytestmark = pytest.mark.usefixtures("no_rate_limit")


def holder(access, owner, **options):
    _token, secret = make_token(f"a {access} token", access, owner)
    return Client(headers={"Authorization": f"Bearer {secret}"}, **options)


def walk(client, operations):
    """Makes a sound request of each operation, and undoes it."""
    game = Revision.objects.counted().order_by("pk").first()
    samples = {
        "game": game.game_id,
        "change": game.change_id,
        "member": Member.objects.exclude(merged_into=None).first().pk,
        "rule_set": game.rule_version.rule_set_id,
        "season": Competition.objects.listed().first().pk,
        "tournament": Competition.objects.tournaments().last().pk,
    }
    entry, seen = {"points": POINTS, "players": game.players}, {"revision": game.number}
    bodies = {"settle": {"points": POINTS}, "games": entry, "games/<game>": entry | seen}
    for method, pattern in map(str.split, operations):
        address = API_ROOT + re.sub("<(.*?)>", lambda found: str(samples[found[1]]), pattern)
        with transaction.atomic():
            response = client.generic(method, address, json.dumps(bodies.get(pattern, seen)))
            transaction.set_rollback(True)
        yield f"{method} {pattern}", response


def assert_reach(client, access, operations=OPERATIONS):
    walked = dict(walk(client, operations))
    assert OPERATIONS.keys() <= walked.keys()
    for operation, response in walked.items():
        if operation not in OPERATIONS:
            assert response.status_code == 405, operation
        elif OPERATIONS[operation] in ALLOWED[access]:
            assert response.status_code in (200, 201), (operation, response.text)
        else:
            assert response.status_code == (401 if access == "none" else 403), operation
        assert not response.cookies, operation
        if operation != "GET docs":
            assert response["Content-Security-Policy"] == STRICT, operation
            assert response["Content-Type"].startswith("application/json"), operation
    assert walked["GET docs"]["Content-Security-Policy"] == f"{STRICT}; img-src 'self' data:"
    assert Inline(walked["GET docs"].text).found == []


def test_only_routes_under_the_api_go_by_tokens_and_no_page_is_there(furnish):
    assert [name for name, _route in routes(of_api=True) if not name.startswith("api:v1:")] == []
    assert [address for _name, address in furnish() if address.startswith(API_ROOT)] == []


def test_a_token_reaches_just_its_operations_with_no_csrf_token(furnish, owner):
    furnish(viewing="sign_in")
    assert_reach(Client(), "none", EVERY_METHOD)
    for access in ("read", "write"):
        assert_reach(holder(access, owner, enforce_csrf_checks=True), access, EVERY_METHOD)


def test_no_cookie_opens_the_api_or_adds_to_a_token(furnish, owner):
    furnish()
    for kind in REACH:
        assert_reach(visitor(kind), "none")
    signed_in = holder("read", owner)
    signed_in.force_login(owner)
    assert_reach(signed_in, "read")


def test_a_token_that_has_stopped_reaches_nothing(furnish, owner):
    furnish()
    makers = [add_account(name, PASSWORD, "owner", owner) for name in "abcd"]
    made = [make_token(maker.username, "write", maker) for maker in makers]
    revoke(made[0][0], owner)
    change_access(makers[1], owner, role="staff", is_active=True)
    for maker in makers[2:]:
        change_access(maker, owner, role="owner", is_active=False)
    change_access(makers[3], owner, role="owner", is_active=True)
    for secret in [*(secret for _token, secret in made), made[0][0].digest, ""]:
        assert_reach(Client(headers={"Authorization": f"Bearer {secret}"}), "none")


def test_a_token_opens_no_page(furnish, owner):
    addresses, client = furnish(viewing="link"), holder("write", owner)
    for name, address in addresses:
        response = without_trace(client, "GET", address)
        assert is_turned_away(response) != (ROLES[name] == "anyone"), address


def test_no_operation_takes_an_oversized_body(owner):
    client, before = holder("write", owner), Change.objects.count()
    for pattern in PATTERNS:
        address = API_ROOT + re.sub("<.*?>", "1", pattern)
        response = client.generic("POST", address, "{}" + " " * 65_535)
        assert (response.status_code, response.json()["error"]["code"]) == (413, "too_big")
    assert Change.objects.count() == before


def read_by(client):
    reading = [operation for operation, least in OPERATIONS.items() if least == "read"]
    return "".join(response.text for _operation, response in walk(client, reading))


def test_a_read_token_reads_no_hidden_name_and_nothing_of_the_staffs(furnish, owner):
    furnish(nicknames_only=True)
    secrets = ["NAME", "TAG", "READING", "NOTE", "REASON", "ACCOUNT", "YAKUMAN"]
    secrets += ['"fees"', '"fee"', '"top_fee"', '"pays_no_fee"', '"by"', '"key"']
    as_staff, as_viewer = (read_by(holder(access, owner)) for access in ("write", "read"))
    assert [word for word in secrets if word not in as_staff] == []
    assert [word for word in secrets if word in as_viewer] == []
    assert "NICK0" in as_viewer
    assert "TOKEN" not in as_staff


def test_typed_text_comes_out_as_it_went_in(furnish, owner):
    furnish(text := "<b>\"'&")
    read = read_by(holder("write", owner))
    for kind in ("CLUB", "ACCOUNT", "RULES", "NAME", "NICK", "NOTE", "REASON", "YAKUMAN", "TEAM"):
        assert json.dumps(text + kind).strip('"') in read
