"""A made-up tournament of last week: three rounds and a final, outside the club's standings."""

from datetime import date, timedelta
from random import Random
from typing import Any

from club.league.models import Award
from club.ledger.rule_sets import default_rule_set
from club.ledger.services import GameEntry, record
from club.members.changes import change_settings, write_transaction
from club.members.models import Account, Member
from club.seasons.awards import set_awards
from club.seasons.finishing import finish
from club.seasons.models import Competition, Cut
from club.server.demo.fixture import fixture
from club.server.demo.play import made_up_game
from club.tournaments.progress import Progress
from club.tournaments.services import cuts, draws, entrants
from club.tournaments.services.penalties import give_penalty
from club.tournaments.services.settings import save_tournament
from scoring.seating import Method
from scoring.standings import TotalAndMarks
from scoring.standings.award_kinds import KINDS

_ENTRANTS, _ROUNDS = 16, 3
_AWARDS = ("highest", "every_nth", "booby")


def furnish(owner: Account, today: date, rng: Random) -> None:
    words, day = fixture("seasons")["tournament"], today - timedelta(days=9)
    regulars = Member.objects.filter(is_guest=False, is_retired=False, merged_into=None)
    players = list(regulars.order_by("pk")[:_ENTRANTS])
    cup = Competition(name=words["name"], first=day, last=day, counts_in_club=False)
    cup.rule_sets, cup.planned_rounds = [default_rule_set().pk], _ROUNDS + 1
    with write_transaction():
        change_settings(owner, has_tournaments=True)
        entrants.enter(save_tournament(cup, owner), list(map(entrants.Entry, players)), owner)
        _play(cup, _ROUNDS, owner, rng)
        give_penalty(cup, rng.choice(players), 2, TotalAndMarks(-10_000), owner, words["penalty"])
        line = cuts.cut_line(cuts.contenders(Progress(cup), 0, _ROUNDS), cup.players)
        chosen = [each.member.pk for each in line.tied[: cup.players - len(line.through)]]
        cuts.make_cut(Progress(cup), Cut(carry="half"), cup.players, owner, chosen)
        _play(cup, 1, owner, rng)
        set_awards(cup, [Award.of_kind(KINDS[key]) for key in _AWARDS], owner)
        finish(cup, owner)


def _play(cup: Competition, rounds: int, owner: Account, rng: Random) -> None:
    rules = cup.rule_set.version_on(cup.first).rules
    draws.draw_rounds(Progress(cup), Method.RARELY, rounds, owner)
    for drawn in Progress(cup).rounds:
        for table in drawn.open_tables:
            game = made_up_game(rules, [1] * cup.players, rng)
            where: dict[str, Any] = {
                "day": cup.first,
                "table": table.number,
                "assignment": table.pk,
            }
            record(
                [GameEntry(players=table.players, game=game, rules=drawn.rule_set, **where)], owner
            )
