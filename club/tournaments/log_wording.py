"""A change holds its tournament's id under `season`, as every competition's does."""

from django.utils.translation import gettext_noop

SENTENCES = {
    "tournament.added": gettext_noop("Added the tournament %(season)s."),
    "tournament.changed": gettext_noop("Changed the settings of the tournament %(season)s."),
    "tournament.opened": gettext_noop("Added round %(round)s to the tournament %(season)s."),
    "tournament.awards": gettext_noop("Changed the awards of the tournament %(season)s."),
    "tournament.finished": gettext_noop("Finished the tournament %(season)s."),
    "tournament.reopened": gettext_noop("Reopened the tournament %(season)s."),
    "tournament.removed": gettext_noop("Removed the tournament %(season)s."),
}
