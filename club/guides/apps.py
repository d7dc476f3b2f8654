from django.apps import AppConfig

from club.base import hooks


class GuidesConfig(AppConfig):
    name = "club.guides"

    def ready(self) -> None:
        hooks.fill_slots("guides", "footer")
