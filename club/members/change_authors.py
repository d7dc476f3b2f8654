"""Who made a change, in words."""

from django.utils.translation import gettext as _

from club.base import hooks
from club.members.models import Change


def actor(change: Change) -> str:
    """With no account it was a command, unless its code is one that players log."""
    if change.by:
        return str(change.by.username)
    return _("by players") if change.code in hooks.LOGGED_BY_PLAYERS else _("by a command")


def was_sent_in(change: Change) -> bool:
    """Approving a game that players sent in logs its recording, and right after it the approval."""
    approval = Change.objects.filter(pk=change.pk + 1, code="submission.approved")
    return change.code == "game.recorded" and approval.exists()
