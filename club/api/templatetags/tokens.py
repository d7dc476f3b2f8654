from django import template

from club.api.models import Token
from club.ledger.models import Revision
from club.members.models import Account, Change

register = template.Library()


@register.simple_tag
def token_uses(game: int) -> list[tuple[Change, Token]]:
    """The log's lines about what programs did to the game, each with its token."""
    changes = Revision.objects.filter(game=game).values_list("change", flat=True)
    # Writers take turns, so a token's line directly follows the change that it made.
    following = Change.objects.filter(pk__in=[pk + 1 for pk in changes]).order_by("pk")
    uses = [each for each in following if each.code in ("token.recorded", "token.revised")]
    tokens = Token.objects.in_bulk({use.data["token"] for use in uses})
    return [(use, tokens[use.data["token"]]) for use in uses]


@register.simple_tag
def tokens_of(account: Account) -> list[str]:
    """The names of the account's tokens that a new password would revoke."""
    return [token.name for token in Token.objects.still_held_by(account)]
