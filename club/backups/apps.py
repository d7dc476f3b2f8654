from django.apps import AppConfig
from django.core.signals import got_request_exception
from django.db.models.signals import post_save

from club.base.database import before_migration, database_ready


class BackupsConfig(AppConfig):
    name = "club.backups"

    def ready(self) -> None:
        from club.backups.automatic import after_failed_request, back_up_before_migration
        from club.backups.privacy import erasures, keeping
        from club.ledger.erasing import erased

        before_migration.connect(back_up_before_migration)
        got_request_exception.connect(after_failed_request)
        database_ready.connect(keeping.reconcile)
        erased.connect(erasures.after_erasing)
        post_save.connect(keeping.after_logging, "members.Change")
