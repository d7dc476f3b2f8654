from django.apps import AppConfig
from django.utils.translation import gettext_noop

from club.base import hooks


class LeagueConfig(AppConfig):
    name = "club.league"

    def ready(self) -> None:
        from club.league.checkpoints import ReplayAudit
        from club.league.grades.ladders import LADDER_SET
        from club.league.grades.replay import Grades
        from club.league.grades.starting import grade_names
        from club.league.ratings import Ratings

        hooks.AUDITS += [ReplayAudit(Ratings), ReplayAudit(Grades)]
        hooks.GRADE_NAMES.append(grade_names)
        hooks.fill_slots("league", "awards", "hand_out", "standings_buttons")
        hooks.LOG_SENTENCES["club.month_awards"] = gettext_noop("Set the awards from %(month)s on.")
        hooks.LOG_SENTENCES["club.year_awards"] = gettext_noop("Set the awards from %(year)s on.")
        hooks.LOG_SENTENCES[LADDER_SET] = gettext_noop(
            "Changed the ladder of grades for %(players)s players."
        )
