from django.apps import AppConfig
from django.core.signals import got_request_exception
from django.db.models.signals import post_save

from club.base import hooks
from club.base.database import before_migration, database_ready


class ServerConfig(AppConfig):
    name = "club.server"

    def ready(self) -> None:
        from club.ledger.erasing import erased
        from club.server.backups.automatic import after_failed_request, back_up_before_migration
        from club.server.backups.privacy import erasures, keeping

        before_migration.connect(back_up_before_migration)
        got_request_exception.connect(after_failed_request)
        database_ready.connect(keeping.reconcile)
        erased.connect(erasures.after_erasing)
        post_save.connect(keeping.after_logging, "members.Change")
        hooks.fill_slots("server", "qr_code")
