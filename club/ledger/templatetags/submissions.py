from django import template

from club.ledger.models import Submission

register = template.Library()


@register.simple_tag
def players_have_sent_games() -> bool:
    return Submission.objects.exists()
