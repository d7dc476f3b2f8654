from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from club.base.templatetags.jancho import figure
from club.ledger.models import Revision
from club.members.roster import members_by_id
from club.table import recorded, totals
from club.table.chart import points_chart
from club.table.models import Scorecard
from club.table.reseating import Reseating
from club.table.wording import first_lost, hand_name, told
from scoring.figures import show_points, signed
from scoring.hands import replay
from scoring.table.rates import rates

register = template.Library()
_ALWAYS_FITS = 3  # characters


@register.filter
def change(points: int) -> SafeString:
    return figure(signed(points), points)


@register.filter
def fitted(name: str, names: Sequence[str]) -> SafeString:
    """For a narrow place. What is cut first is the beginning that it shares with another name."""
    others = tuple(other for other in names if other != name)
    shared = sum(
        any(other.startswith(name[: end + 1]) for other in others) for end in range(len(name))
    )
    if shared < _ALWAYS_FITS:
        return format_html('<span class="fitted"><span>{}</span></span>', name)
    cut = len(name[: min(shared, len(name) - 1)].rstrip("(（[【 　"))
    parts = '<span class="fitted"><span class="shared">{}</span><span>{}</span></span>'
    return format_html(parts, name[:cut], name[cut:])


@register.simple_tag(takes_context=True)
def to(context: template.Context, name: str, *args: object, **query: Any) -> str:
    """The address of one of these pages, by the way that the visitor came."""
    return str(context["visit"].url(name, *args, **query))


@register.simple_tag
def reseating_shown(change: Reseating, names: Sequence[str]) -> dict[str, Any]:
    """Rows of a label, how it stands and how it would stand: the players, then the round."""
    pairs = zip(names, change.points, strict=True)
    rows = [(name, *map(show_points, points)) for name, points in pairs]
    states = (change.before.state, change.after.played.state)
    rounds = (_("The game is over") if state.finished else hand_name(state) for state in states)
    rows.append((_("Next hand"), *rounds))
    return {"rows": rows, "broken": first_lost(change.before, change.after)}


@register.simple_tag
def hands_of_game(revision: Revision) -> dict[str, Any] | None:
    cards = Scorecard.objects.select_related("rule_version")
    card = cards.filter(key=revision.game.key or "").first()
    if card is None or not card.confirmed_hands:
        return None
    played = replay(card.confirmed_hands, card.rules)
    players = recorded.players_in(revision, card, played.state)
    members = members_by_id(players or card.players)
    names = [members[pk].label for pk in players or card.players]
    earlier = card.earlier.select_related("change__by").order_by("-pk")
    return {
        "card": card,
        "names": names,
        "hands": told(played, names),
        "chart": points_chart(played, names),
        "agrees": recorded.agrees(revision, played.state),
        "can_correct": bool(players) and not revision.void,
        "earlier": [(each.change, told(replay(each.hands, card.rules), names)) for each in earlier],
    }


@register.simple_tag
def rates_of(member: int, players: int) -> dict[str, Any] | None:
    games, counts = totals.of_member(member, players)
    figures = [(_(label), text) for label, text in rates(counts).items()]
    return {"games": games, "hands": counts.hands, "figures": figures} if games else None
