"""Who made a change, in words."""

from django.utils.translation import gettext as _

from club.base import hooks
from club.members.models import Change


def actor(change: Change) -> str:
    """Returns the account's name. Without one, the change was made by players or by a command."""
    if change.by:
        return str(change.by.username)
    return _("by players") if change.code in hooks.LOGGED_BY_PLAYERS else _("by a command")


def was_sent_in(change: Change) -> bool:
    """Whether players submitted this game: then the next line of the log is its approval."""
    approval = Change.objects.filter(pk=change.pk + 1, code="submission.approved")
    return change.code == "game.recorded" and approval.exists()
