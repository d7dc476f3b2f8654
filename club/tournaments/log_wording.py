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
    "tournament.clock_started": gettext_noop("Started the clock of round %(round)s of %(season)s."),
    "tournament.clock_paused": gettext_noop("Paused the clock of round %(round)s of %(season)s."),
    "tournament.clock_corrected": gettext_noop(
        "Corrected the clock of round %(round)s of %(season)s."
    ),
    "tournament.clock_reset": gettext_noop("Took back the start of round %(round)s of %(season)s."),
    "tournament.extra_time": gettext_noop(
        "Set the extra time of table %(table)s in round %(round)s of %(season)s to %(minutes)s min."
    ),
    "tournament.hidden": gettext_noop("Hid the results of %(season)s from round %(round)s on."),
    "tournament.revealed": gettext_noop("Revealed the lowest %(lines)s of %(season)s."),
    "tournament.unhidden": gettext_noop("Showed the hidden results of %(season)s."),
}
