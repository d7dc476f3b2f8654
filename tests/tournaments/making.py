"""Makes tournaments and their rounds directly, with made-up players."""

from club.ledger.rule_sets import default_rule_set
from club.ledger.services import GameEntry, record
from club.members.changes import change_settings, log_change, write_transaction
from club.members.models import Club
from club.seasons.models import Competition
from club.tournaments.services.settings import save_tournament
from tests.roster import members_named


def make_tournament(entrants=8, name="Cup", **settings):
    """A tournament of today. `entrants` are names, or how many: P01, P02 and so on."""
    if isinstance(entrants, int):
        entrants = [f"P{number:02}" for number in range(1, entrants + 1)]
    change_settings(None, has_tournaments=True)
    today = Club.load().today()
    usual = {"first": today, "last": today, "rule_sets": [default_rule_set().pk]}
    tournament = save_tournament(Competition(name=name, **usual | settings), None)
    for number, member in enumerate(members_named(entrants, None), start=1):
        tournament.entrants.create(member=member, number=number)
    return tournament


def seat_round(tournament, *tables):
    """Adds the next round, and returns its tables. Each is given as its entrants' numbers."""
    ids = dict(tournament.entrants.values_list("number", "member"))
    with write_transaction():
        drawn = tournament.own_rounds.create(
            day=tournament.first,
            number=tournament.own_rounds.count() + 1,
            rule_set=tournament.rule_set,
            change=log_change("tournament.changed", None, season=tournament.pk),
        )
        return [
            drawn.tables.create(number=number, players=[ids[each] for each in seated])
            for number, seated in enumerate(tables, start=1)
        ]


def table_entry(table, game, players=None, **more):
    """A table's game, on its round's day. `players` are in seat order, by default as drawn."""
    drawn = table.round
    usual = {"rules": drawn.rule_set, "table": table.number, "day": drawn.day}
    players = players or table.players
    return GameEntry(
        players=players, game=game, assignment=table.pk, for_tournament=True, **usual | more
    )


def record_table(table, game, by, players=None, **more):
    return record([table_entry(table, game, players, **more)], by)[0]
