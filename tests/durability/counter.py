"""The owner's browser, at the entry form of a real server."""

import json
from copy import copy
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request

import pytest

from tests.cast import NAMES
from tests.ledger.pages import SlipPage
from tests.server.answers import ANSWERS
from tests.server.running import Visitor, csrf_token_in

TYPED = ("423", "281", "186", "110")


class _Client:
    """What `SlipPage` needs of Django's test client."""

    def __init__(self, visitor):
        self.visitor, self.token = visitor, ""

    def get(self, url):
        page = self.visitor.get(url)
        self.token = csrf_token_in(page)
        return SimpleNamespace(content=page.encode())

    def post(self, url, fields, headers=None):
        sent = Request(url, headers={"X-CSRFToken": self.token} | (headers or {}))
        return SimpleNamespace(content=self.visitor.get(sent, urlencode(fields).encode()))


def set_up(server):
    owner = Visitor()
    owner.get(server.link)
    owner.post(server.link, **ANSWERS)
    return owner


def open_slip(owner, server):
    return SlipPage(_Client(owner), server.url + "enter/")


def seat_four(owner, server):
    slip = open_slip(owner, server)
    for column, name in zip(slip.slip["columns"], NAMES, strict=True):
        added = slip.client.post(
            server.url + "members/add-player/", {"kind": "member", "name": name}
        )
        column |= json.loads(added.content)["exact"]
    return slip


def save(slip, server, key):
    """Sends the same game as ever, and says whether it was saved. The slip stays as it was."""
    sent = copy(slip)
    sent.path = server.url + "enter/"
    answer = sent.save(TYPED, key=key)
    if answer["state"] == "refused":
        answer = sent.save(TYPED, key=key, confirmed=sent.confirming(TYPED))
    return answer["state"] == "saved"


def why_not_saved(slip, server, key):
    """The sentence of an answer after which the outbox keeps the game, and tries again."""
    with pytest.raises(HTTPError) as failed:
        save(slip, server, key)
    with failed.value as answer:
        assert answer.status == 503
        return answer.read().decode()
