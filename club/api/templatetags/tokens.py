from django import template

from club.api.models import Token
from club.ledger.models import Revision
from club.members.models import Change

register = template.Library()


@register.simple_tag
def token_uses(game: int) -> list[tuple[int, Token]]:
    """The numbers of the game's revisions that came through the API, each with its token."""
    changes = Revision.objects.filter(game=game).values_list("change", flat=True)
    # Writers take turns, so a token's line directly follows the change that it made.
    following = Change.objects.filter(pk__in=[pk + 1 for pk in changes], code="token.used")
    uses = [change.data for change in following.order_by("pk")]
    tokens = Token.objects.in_bulk({use["token"] for use in uses})
    return [(use["revision"], tokens[use["token"]]) for use in uses]
