from django.apps import AppConfig

from club.base import hooks


class BoardConfig(AppConfig):
    name = "club.board"

    def ready(self) -> None:
        hooks.fill_slots("board", "season_buttons", "standings_buttons")
