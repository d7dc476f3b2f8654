from django.apps import AppConfig

from club.base import hooks


class TableConfig(AppConfig):
    name = "club.table"

    def ready(self) -> None:
        from club.table import ledger_hooks, log_wording, verify

        hooks.AUDITS.append(verify)
        hooks.UNFINISHED_PLAY.append(ledger_hooks.unfinished)
        hooks.SUBMISSION_DETAILS.append(ledger_hooks.as_played)
        hooks.LOG_SENTENCES.update(log_wording.SENTENCES)
        hooks.LOGGED_BY_PLAYERS.update(log_wording.SENTENCES)
        hooks.fill_slots("table", "below_entry", "below_submit", "game", "member")
