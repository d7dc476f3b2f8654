from django.utils.translation import gettext_noop

SENTENCES = {
    "seating.drawn": gettext_noop(
        "Drew the tables of %(day)s up to round %(last)s, for %(players)s players."
    ),
    "seating.redrawn": gettext_noop(
        "Drew the tables of %(day)s again from round %(first)s, for %(players)s players."
    ),
    "seating.present": gettext_noop("Changed who is here on %(day)s: %(players)s players."),
    "seating.taken_back": gettext_noop("Took back the tables of %(day)s from round %(first)s."),
    "seating.linked": gettext_noop(
        "Linked table %(table)s of round %(round)s on %(day)s to game %(game)s."
    ),
    "seating.dropped": gettext_noop("Dropped table %(table)s of round %(round)s on %(day)s."),
    "seating.opened": gettext_noop(
        "Marked table %(table)s of round %(round)s on %(day)s as not played yet."
    ),
}
