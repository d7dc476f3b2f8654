from django.apps import AppConfig
from django.utils.translation import gettext_noop

from club.base import hooks


class PublishingConfig(AppConfig):
    name = "club.publishing"

    def ready(self) -> None:
        hooks.fill_slots("publishing", "pocket_address")
        hooks.LOG_SENTENCES.update(
            {
                "publishing.set": gettext_noop("Set where the standings are published."),
                "publishing.stopped": gettext_noop("Stopped publishing the standings."),
                "publishing.moved": gettext_noop("Gave the published standings a new address."),
            }
        )
