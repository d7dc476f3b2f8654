from django.apps import AppConfig
from django.utils.translation import gettext_noop

from club.base import hooks


class PocketConfig(AppConfig):
    name = "club.pocket"

    def ready(self) -> None:
        from club.pocket.taken import TAKEN

        hooks.LOG_SENTENCES[TAKEN] = gettext_noop("Took in an evening from a pocket score sheet.")
