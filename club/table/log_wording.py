from django.utils.translation import gettext_noop

SENTENCES = {
    "hands.started": gettext_noop("Started scoring a game at table %(table)s."),
    "hands.reseated": gettext_noop("Changed the players, table or rule at table %(table)s."),
    "hands.changed": gettext_noop("Changed hand %(hand)s at table %(table)s."),
    "hands.removed": gettext_noop("Took back hand %(hand)s at table %(table)s."),
    "hands.stopped": gettext_noop("Stopped the game at table %(table)s."),
    "hands.abandoned": gettext_noop("Abandoned the game at table %(table)s."),
    "hands.resumed": gettext_noop("Took up the game at table %(table)s again."),
    "hands.corrected": gettext_noop("Corrected the hands of game %(game)s."),
}
