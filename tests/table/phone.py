"""A phone that presses what the pages offer, and made-up hands to press in."""

import json
import re
from html import unescape

from django.utils.html import strip_tags

from club.ledger.rule_sets import add_rule_set, default_rule_set
from club.members.models import Club
from club.table import services
from club.table.forms import ticks_of
from club.table.models import Scorecard
from scoring import preset
from scoring.hands import Hand
from scoring.hands.editing import Edit
from tests.ledger.pages import house_in

ENGLISH = {"Accept-Language": "en"}
NOTEN = {"draw": "exhaustive"}


def ron(winner, discarder, han=3, fu=30, **more):
    return {"wins": [{"winner": winner, "from": discarder, "han": han, "fu": fu}], **more}


def limit(winner, discarder=None, han=5, **more):
    paying = {"from": discarder} if discarder else {}
    return {"wins": [{"winner": winner, **paying, "han": han}], **more}


# East is bust by South's second hand: −7,000, 57,000, 25,000, 25,000.
SHORT_GAME = [limit("S", "E", riichi=["S"]), limit("S", "E", han=8)]


def house(name, **changes):
    rules = preset(name)
    play = rules.play.model_dump() | changes.pop("play", {})
    return add_rule_set(rules.changed(play=play, **changes), None, name=f"Our {name}")


def words(response):
    is_json = response["Content-Type"] == "application/json"
    html = "{verdict} {label}".format(**response.json()) if is_json else response.text
    return " ".join(unescape(strip_tags(html.replace("><", "> <"))).split())


def seats_sent(form):
    """What the seats page sends for `player`, `table` and `rules`, beside the form's other keys."""
    slip = {
        "columns": [{"member": pk} for pk in form["player"]],
        "table": form["table"],
        "rule_set": form.get("rules") or default_rule_set().pk,
        "epoch": str(Club.load().epoch),
    }
    return form | {"slip": json.dumps(slip)}


def field(response, name):
    found = re.search(rf'name="{name}" value="([^"]*)"', response.text)
    return found and unescape(found[1])


class Phone:
    def __init__(self, client, home, players):
        self.client, self.home, self.players = client, home, players

    @property
    def card(self):
        return Scorecard.objects.latest("pk")

    @property
    def points(self):
        return self.card.replayed().state.points

    def get(self, page="", **query):
        address = f"{self.home}{self.card.key}/{page}"
        return self.client.get(address, query, headers=ENGLISH, follow=True)

    def post(self, page, data):
        address = f"{self.home}{self.card.key}/{page}"
        return self.client.post(address, data, headers=ENGLISH, follow=True)

    def send_seats(self, form):
        return self.post("seats/", seats_sent(form))

    def seats_seen(self):
        return house_in(self.get("seats/").text)["seen"]

    def effect_of(self, form):
        return self.send_seats(form | {"do": "preview"}).json()["effect"]

    def start(self, rules=None, hands=(), table=1, do="save", players=None):
        rules = rules or default_rule_set()
        seated = [member.pk for member in (players or self.players)[: rules.players]]
        seated += [None] * (rules.players - len(seated))
        data = seats_sent({"do": do, "rules": rules.pk, "table": table, "player": seated})
        response = self.client.post(f"{self.home}new/", data, headers=ENGLISH)
        for position, hand in enumerate(hands):
            services.apply(self.card, position, Edit(position, Hand.parse(hand), False), None)
        return response

    def scan(self, other):
        """Follows the code that the other phone shows."""
        link = re.search(r'data-link="http://[^/]+([^"]+)"', other.get("code/").text)[1]
        return self.client.get(link, headers=ENGLISH, follow=True)

    def press(self, action, **data):
        return self.post("", {"do": action, "turn": self.card.turn} | data)

    def fill(self, hand, page="hand/"):
        """Returns the preview, and what its button sends. A hand is its JSON, or bare ticks."""
        ticks = hand if "kind" in hand else dict(ticks_of(Hand.parse(hand)).lists())
        data = ticks | {"turn": self.card.turn}
        preview = self.post(page, data)
        return preview, data | {"confirm": field(preview, "confirm") or "nothing"}

    def enter(self, hand, page="hand/"):
        return self.post(page, self.fill(hand, page)[1])

    def record(self, hands=SHORT_GAME, rules=None, **data):
        self.start(rules, hands)
        return self.press("confirm", **data)
