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
    "tournament.entered": gettext_noop(
        "Entered %(players)s players in %(season)s, %(count)s of them new."
    ),
    "tournament.entrant_added": gettext_noop("Entered %(member)s in %(season)s."),
    "tournament.entrant_changed": gettext_noop("Changed the entry of %(member)s in %(season)s."),
    "tournament.entrant_removed": gettext_noop("Took %(member)s off the list of %(season)s."),
    "tournament.checked_in": gettext_noop("Checked %(member)s in at %(season)s."),
    "tournament.checked_out": gettext_noop("Took back the check-in of %(member)s at %(season)s."),
    "tournament.check_in_closed": gettext_noop(
        "Closed check-in at %(season)s. Absent: %(players)s."
    ),
    "tournament.withdrew": gettext_noop("Withdrew %(member)s from %(season)s."),
    "tournament.moved_up": gettext_noop("Gave %(member)s a free place in the final of %(season)s."),
    "tournament.drawn": gettext_noop(
        "Drew %(season)s up to round %(last)s, for %(players)s players."
    ),
    "tournament.redrawn": gettext_noop(
        "Drew %(season)s again from round %(first)s, for %(players)s players."
    ),
    "tournament.kept": gettext_noop("Kept the tables of %(season)s as they were drawn."),
    "tournament.refitted": gettext_noop(
        "Changed the seats of those who came or left %(season)s, from round %(first)s."
    ),
    "tournament.taken_back": gettext_noop(
        "Took back the tables of %(season)s from round %(first)s."
    ),
    "tournament.swapped": gettext_noop(
        "Swapped %(member)s and %(partner)s in round %(round)s of %(season)s."
    ),
    "tournament.dropped": gettext_noop("Dropped table %(table)s of round %(round)s of %(season)s."),
    "tournament.undropped": gettext_noop(
        "Opened table %(table)s of round %(round)s of %(season)s again."
    ),
    "tournament.cut": gettext_noop("Cut %(season)s to %(players)s players after round %(round)s."),
    "tournament.cut_taken_back": gettext_noop(
        "Took back the cut of %(season)s after round %(round)s."
    ),
}
