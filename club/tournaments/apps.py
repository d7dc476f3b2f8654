from django.apps import AppConfig

from club.base import hooks


class TournamentsConfig(AppConfig):
    name = "club.tournaments"

    def ready(self) -> None:
        from club.members.models import Member
        from club.tournaments import log_wording
        from club.tournaments.entry.actions import check_sent_table

        hooks.LOG_MODELS["partner"] = Member
        hooks.LOG_SENTENCES.update(log_wording.SENTENCES)
        hooks.fill_slots("tournaments", "above_entry", "front", "periods", "game")
        hooks.SUBMISSION_DETAILS.append(check_sent_table)
