"""Refusing a button that was pressed on an outdated page. For fields, see `base.edit_form`."""

from django.db import DatabaseError
from django.http import HttpRequest
from django.utils.translation import gettext_noop

from club.base.database import is_corruption
from club.members.models import Change, Club
from scoring import Refusal

SEEN = "seen_change"
_CLUB_AND_LAST_CHANGE = (
    'SELECT *, (SELECT COALESCE(MAX(id), 0) FROM "members_change") AS last_change '
    'FROM "members_club" WHERE id = 1'
)


def club_and_last_change() -> tuple[Club, int | None]:
    """In one query, so that no form shows older settings than the line that it counts as seen."""
    try:
        for club in Club.objects.raw(_CLUB_AND_LAST_CHANGE):
            return club, vars(club).pop("last_change")
    except DatabaseError as error:
        if not is_corruption(error):  # A database with a damaged log must still offer its restore.
            raise
    return Club.load(), None


def check_unchanged(request: HttpRequest, *codes: str, **ids: object) -> None:
    """Refuses if the log has gained such a line since the form's `{% seen_change %}` was shown.

    A code matches all that begin with it. Call this under the write lock, as in a `once` view.
    """
    seen = request.POST.get(SEEN, "")
    if not (seen.isdecimal() and len(seen) < 19):
        return
    since = Change.objects.filter(pk__gt=int(seen))
    about = since.filter(**{f"data__{key}": value for key, value in ids.items()})
    if any(about.filter(code__startswith=code).exists() for code in codes):
        sentence = gettext_noop(
            "This was changed after you opened the page, so nothing was done. "
            "See how it stands now, before you try again."
        )
        raise Refusal("stale", sentence)
