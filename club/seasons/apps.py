from django.apps import AppConfig

from club.base import hooks


class SeasonsConfig(AppConfig):
    name = "club.seasons"

    def ready(self) -> None:
        from club.seasons import assignments, awards, log_wording, tournament_games

        hooks.GAMES_DRAFTED.append(tournament_games.check_new_games)
        hooks.GAMES_REVISED.append(tournament_games.check_revised_games)
        hooks.GAMES_RECORDED.append(assignments.link_new_games)
        hooks.MERGE_CHECKS.append(tournament_games.check_no_shared_round)
        hooks.TITLES.append(awards.titles)
        hooks.LOG_SENTENCES.update(log_wording.SENTENCES)
        hooks.LOG_MODELS.update(log_wording.NAMED)
        hooks.fill_slots("seasons", "periods", "front", "game")
