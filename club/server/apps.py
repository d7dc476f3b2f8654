from django.apps import AppConfig

from club.base.database import before_migration


class ServerConfig(AppConfig):
    name = "club.server"

    def ready(self) -> None:
        from club.server.backups.automatic import back_up_before_migration

        before_migration.connect(back_up_before_migration)
