"""The owner's browser, at the entry form of a real server."""

from copy import copy
from types import SimpleNamespace
from urllib.parse import urlencode

from tests.cast import NAMES
from tests.ledger.pages import SlipPage
from tests.server.answers import ANSWERS
from tests.server.running import Visitor

TYPED = ("423", "281", "186", "110")


class _Client:
    """What `SlipPage` needs of Django's test client."""

    def __init__(self, visitor):
        self.visitor = visitor

    def get(self, url, data=None):
        return SimpleNamespace(content=self.visitor.get(url, data).encode())

    def post(self, url, fields):
        return self.get(url, urlencode(fields, doseq=True).encode())


def set_up(server):
    owner = Visitor()
    owner.get(server.link)
    owner.post(server.link, **ANSWERS)
    return owner


def seat_four(owner, server):
    slip = SlipPage(_Client(owner), server.url + "enter/")
    for seat, name in enumerate(NAMES):
        slip.press("member", new_name=name, picking=seat)
    return slip


def save(slip, server, key):
    """Sends a game, and says whether the answer has its receipt. The slip stays as it was."""
    sent = copy(slip)
    sent.path = server.url + "enter/"
    return bool(sent.press("save", TYPED, key=key).fields.get("last_saved", [""])[-1])
