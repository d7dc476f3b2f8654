from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "club.api"

    def ready(self) -> None:
        from club.api.tokens import after_new_password
        from club.members.accounts import password_replaced

        password_replaced.connect(after_new_password)
