"""Who made a change, in words."""

from django.utils.translation import gettext as _

from club.base.parts import modules_named
from club.members.models import Change


def actor(change: Change) -> str:
    """With no account it was a command, unless an app's `log_wording` lists it in `BY_PLAYERS`."""
    if change.by:
        return str(change.by.username)
    listed = (getattr(app, "BY_PLAYERS", ()) for app in modules_named("log_wording"))
    return _("by players") if any(change.code in codes for codes in listed) else _("by a command")


def was_sent_in(change: Change) -> bool:
    """Approving a game that players sent in logs its recording, and right after it the approval."""
    approval = Change.objects.filter(pk=change.pk + 1, code="submission.approved")
    return change.code == "game.recorded" and approval.exists()
