from datetime import datetime, time

from club.members.models import Club
from club.table import confirming, services
from club.table.extras import Extras
from club.table.models import Scorecard
from scoring.hands import Hand
from scoring.hands.editing import Edit

PAGES = ("games", "start", "game", "seats", "next_hand", "hand", "code")
ROLES = {f"table:{page}": "staff" for page in PAGES}
ROLES |= {f"table:linked_{page}": "anyone" for page in (*PAGES, "join")}


def furnish(text, cast):
    """The link's routes get a dead token here: tests/table opens them with the real one."""

    def with_one_hand():
        seats = services.TableSetup(1, cast.rules, [member.pk for member in cast.members])
        card = services.start(seats, cast.by)
        services.apply(card, 0, Edit(0, Hand(draw="abortive"), replaces=False), cast.by)
        return card

    recorded = with_one_hand()
    services.stop(recorded, 1, cast.by)
    noon = datetime.combine(cast.day, time(12), Club.load().zone)
    Scorecard.objects.update(played_at=noon)  # The standings open on the latest month.
    confirming.confirm(recorded, 2, Extras(), cast.by)
    return {"table key": with_one_hand().key, "table token": "dead", "table code": "wrong"}
