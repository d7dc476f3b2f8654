"""Keeping a tournament's games and penalties out of the club's own figures, or letting them in."""

from club.ledger.adjustments import set_stays_out
from club.ledger.services import successor, supersede
from club.members.changes import log_change, write_transaction
from club.members.models import Account
from club.seasons.models import Competition
from club.seasons.own_rounds import own_games, own_penalties, round_of_games
from club.seasons.tournament_games import stays_out


def apply_counting(tournament: Competition, by: Account | None) -> None:
    """Makes them follow its `counts_in_club` and `hidden_from`. Call it when those are saved."""
    with write_transaction():
        rounds, games = round_of_games(tournament), list(own_games(tournament).counted())
        for is_out, code in ((True, "game.kept_out"), (False, "game.let_in")):
            pairs = [
                (old, successor(old, stays_out=is_out))
                for old in games
                if old.stays_out != is_out == stays_out(tournament, rounds[old.game_id])
            ]
            if pairs:
                supersede(pairs, log_change(code, by, games=len(pairs), season=tournament.pk))
        for penalty in own_penalties(tournament).select_related("member"):
            if penalty.stays_out != stays_out(tournament, penalty.round):
                set_stays_out(penalty, not penalty.stays_out)
