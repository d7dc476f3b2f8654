from django.apps import AppConfig

from club.base import hooks


class LeagueConfig(AppConfig):
    name = "club.league"

    def ready(self) -> None:
        from club.league.checkpoints import ReplayAudit
        from club.league.ratings import Ratings

        hooks.AUDITS.append(ReplayAudit(Ratings))
