from django.apps import AppConfig

from club.base import hooks


class LedgerConfig(AppConfig):
    name = "club.ledger"

    def ready(self) -> None:
        from club.ledger import privacy, recent_players, unfinished, verify

        hooks.AUDITS.append(verify)
        hooks.LIKELY_PLAYERS.append(recent_players.recent_players)
        hooks.PRIVACY.append(privacy)
        hooks.UNFINISHED_PLAY.append(unfinished.unfinished)
        hooks.fill_slots("ledger", "floor", "floor_top", "floor_person")
