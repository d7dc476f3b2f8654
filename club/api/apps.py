from django.apps import AppConfig

from club.base import hooks


class ApiConfig(AppConfig):
    name = "club.api"

    def ready(self) -> None:
        from club.api import log_wording, privacy, tokens
        from club.members.accounts import password_replaced

        hooks.PRIVACY.append(privacy)
        hooks.LOG_SENTENCES.update(log_wording.SENTENCES)
        hooks.LOG_MODELS.update(log_wording.NAMED)
        hooks.fill_slots("api", "game", "new_password")
        password_replaced.connect(tokens.after_new_password)
