from django.apps import AppConfig

from club.base import hooks


class MembersConfig(AppConfig):
    name = "club.members"

    def ready(self) -> None:
        from club.members import privacy

        hooks.PRIVACY.append(privacy)
        hooks.fill_slots("members", "day")
