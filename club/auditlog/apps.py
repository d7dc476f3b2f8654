from django.apps import AppConfig

from club.base import hooks


class AuditlogConfig(AppConfig):
    name = "club.auditlog"

    def ready(self) -> None:
        from club.auditlog import sentences

        hooks.LOG_SENTENCES.update(sentences.SENTENCES)
        hooks.LOG_MODELS.update(sentences.NAMED)
