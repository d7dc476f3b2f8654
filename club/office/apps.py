from django.apps import AppConfig

from club.base import hooks


class OfficeConfig(AppConfig):
    name = "club.office"

    def ready(self) -> None:
        from club.office import sentences

        hooks.LOG_SENTENCES.update(sentences.SENTENCES)
        hooks.LOG_MODELS.update(sentences.NAMED)
