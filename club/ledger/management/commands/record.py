from typing import Annotated, Any

from pydantic import Field

from club.ledger import door
from club.ledger.json_input import Key
from club.ledger.json_lines import LinesCommand
from club.ledger.models import RuleSet
from club.ledger.played_at import read_played_at
from club.ledger.rule_sets import adopt, default_rule_set
from club.members.journal import writing
from club.members.roster import members_named
from scoring import Game, Rules
from scoring.shapes import Frozen, Whole


class Circumstances(Frozen):
    """The keys that `record` takes besides those of a game."""

    players: Annotated[tuple[str, ...], Field(max_length=99)]
    played_at: str | None = None
    key: Key | None = None
    table: Whole | None = None
    note: str | None = None


class Command(LinesCommand):
    help = "Settle games and write them to the ledger, from JSON Lines on standard input."

    def answer(self, line: dict[str, Any], rules: Rules | RuleSet | None) -> dict[str, Any]:
        given = {key: line.pop(key) for key in Circumstances.model_fields if key in line}
        game, about = Game.parse(line), Circumstances.parse(given)
        with writing() as club:  # A refused game leaves no new member or rule set behind.
            day, time, at = read_played_at(about.played_at, club)
            entry = door.Entry(
                players=[member.pk for member in members_named(about.players, None)],
                game=game,
                rules=adopt(rules, None)
                if isinstance(rules, Rules)
                else rules or default_rule_set(),
                day=day,
                time=time,
                at=at,
                fees_stated="fee_waived" in game.model_fields_set,
                table=about.table,
                note=about.note or "",
                key=about.key,
            )
            revision = door.record([entry], None)[0].revision
        return revision.settlement.as_json() | {"game": revision.game_id, "day": str(revision.day)}
