from django.apps import AppConfig

from club.base import hooks


class SeatingConfig(AppConfig):
    name = "club.seating"

    def ready(self) -> None:
        from club.seating import log_wording

        hooks.LOG_SENTENCES.update(log_wording.SENTENCES)
        hooks.fill_slots("seating", "above_entry", "above_standings", "day", "front")
