from django.apps import AppConfig
from django.utils.translation import gettext_noop

from club.base import hooks


class FloorConfig(AppConfig):
    name = "club.floor"

    def ready(self) -> None:
        from club.floor import initial, unfinished
        from club.floor.services import results

        hooks.GAMES_RECORDED.append(results.link_new_games)
        hooks.SEATED_TABLES.append(initial.seated_tables)
        hooks.EXPECTED_PLAYERS.append(unfinished.expected_players)
        hooks.UNFINISHED_PLAY.append(unfinished.awaited_games)
        hooks.LOG_SENTENCES["floor.set_up"] = gettext_noop(
            "Set up the floor’s tables and their rules. Tables: %(tables)s."
        )
        hooks.LOG_SENTENCES["floor.rule_changed"] = gettext_noop(
            "Changed the rule of table %(number)s to %(rule_set)s."
        )
