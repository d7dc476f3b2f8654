from django.apps import AppConfig

from club.base import hooks


class LeagueConfig(AppConfig):
    name = "club.league"

    def ready(self) -> None:
        from club.league.ratings import Ratings
        from club.league.replaying import ReplayAudit

        hooks.AUDITS.append(ReplayAudit(Ratings))
