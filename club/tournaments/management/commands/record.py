from typing import Annotated, Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext
from pydantic import Field

from club.ledger import services
from club.ledger.json_input import Key
from club.ledger.json_lines import LinesCommand
from club.ledger.models import RuleSet
from club.ledger.named_players import players_named
from club.ledger.past_totals import totals_holding
from club.ledger.played_at import read_played_at
from club.ledger.resends import first_revision, usual_rule_set
from club.ledger.rule_sets import adopt
from club.members.changes import write_transaction
from club.tournaments.services.named_rounds import RoundNumber, for_round, made_by, tournament_rules
from scoring import Game, Rules
from scoring.shapes import Frozen, Whole


class RecordOptions(Frozen):
    """The keys that `record` takes besides those of a game."""

    players: Annotated[tuple[str, ...], Field(max_length=99)]
    played_at: str | None = None
    key: Key | None = None
    table: Whole | None = None
    note: str | None = None
    tournament: str | None = None
    round: RoundNumber | None = None


class Command(LinesCommand):
    help = "Settle games and write them to the ledger, from JSON Lines on standard input."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--no-new-members",
            action="store_true",
            help="refuse a name that no member has, instead of adding a member",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self.may_add = not options["no_new_members"]
        super().handle(*args, **options)

    def answer(self, line: dict[str, Any], rules: Rules | RuleSet | None) -> dict[str, Any]:
        given = {key: line.pop(key) for key in RecordOptions.model_fields if key in line}
        game, about = Game.parse(line), RecordOptions.parse(given)
        with write_transaction() as club:  # A refused game leaves no new member or rule set behind.
            first = first_revision(about.key)
            day, time, at = read_played_at(about.played_at, club, is_resend=bool(first))
            players = players_named(about.players, None, may_add=self.may_add, first=first)
            entry = services.GameEntry(
                players=players.ids,
                new_members=players.added,
                game=game,
                rules=adopt(rules, None)
                if isinstance(rules, Rules)
                else rules or tournament_rules(about.tournament) or usual_rule_set(first),
                day=day,
                time=time,
                at=at,
                fees_stated="fee_waived" in game.model_fields_set,
                table=about.table,
                note=about.note or "",
                key=about.key,
            )
            entry = for_round(entry, about.tournament, about.round, first, None, may_add=True)
            [recorded] = services.record([entry], None)
        if totals_holding(recorded.revision.day, len(players.ids), players.ids).exists():
            warning = gettext("Game %(game)s: a past total covers its day, so it may count twice.")
            self.stderr.write(warning % {"game": recorded.revision.game_id}, str)
        made = {"new_tournament": made_by(recorded.revision)} if about.tournament else {}
        return recorded.revision.settlement.as_json() | {
            "game": recorded.revision.game_id,
            "day": str(recorded.revision.day),
            "new_members": recorded.new_members,
            "twin": recorded.twin,
            **made,
        }
