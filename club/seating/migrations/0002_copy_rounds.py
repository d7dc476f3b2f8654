"""Evenings become rounds. Each table keeps the game that used to be matched to it when read."""

from collections import defaultdict
from typing import Any

from django.db import migrations


def matched(tables: list[tuple[set[int], int]], games: dict[int, set[int]]) -> dict[int, int]:
    """Games by a table's position: first those of the same players, then with one stand-in.

    A table is its players, and the id of the last game before it was drawn.
    """
    found: dict[int, int] = {}
    for strangers in (0, 1):
        for game, players in games.items():
            for position, (drawn, after) in enumerate(tables):
                is_free = position not in found and game not in found.values()
                if game > after and len(players ^ drawn) == 2 * strangers and is_free:
                    found[position] = game
    return found


def copy_rounds(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model)._base_manager.using(schema_editor.connection.alias)

    merged = dict(rows("members.Member").exclude(merged_into=None).values_list("pk", "merged_into"))
    for evening in rows("seating.Evening"):
        kept = ("day", "by_month", "teams_apart", "seed", "change_id")
        shared = {name: getattr(evening, name) for name in kept}
        shared |= {"competition_id": evening.season_id, "present": evening.players}
        tables, lineups = [], []
        for old in evening.rounds.order_by("number"):
            own = {name: getattr(old, name) for name in ("number", "rule_set_id", "method")}
            new = rows("seasons.Round").create(resting=old.resting, **shared, **own)
            for number, players in enumerate(old.tables, start=1):
                tables.append({"round": new, "number": number, "players": players})
                lineups.append(({merged.get(pk, pk) for pk in players}, old.after_game))
        if not tables:
            rule_set = rows("ledger.RuleSet").earliest("pk")
            rows("seasons.Round").create(number=1, rule_set=rule_set, **shared)
        games = defaultdict(set)
        for result in rows("ledger.Result").filter(day=evening.day).order_by("game"):
            games[result.game_id].add(result.member_id)
        found = matched(lineups, games)
        for position, table in enumerate(tables):
            game = found.get(position)
            rows("seasons.TableAssignment").create(game_id=game, **table)


class Migration(migrations.Migration):
    dependencies = [("seating", "0001_initial"), ("seasons", "0005_rounds")]

    operations = [migrations.RunPython(copy_rounds)]
