"""Rows that look like edited forms of what the ledger has, and what the owner says of each."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from club.imports.choices import Where
from club.imports.extras import SheetAdjustment
from club.imports.history import IMPORTED, imported_adjustments, standing_imports, undone_imports
from club.imports.known import DETAILS, StoredGame, StoredGames, Version, scores_of
from club.imports.online.matching import take_online
from club.imports.people import Person
from club.imports.resemblance import Pairing
from club.ledger.models import Adjustment
from club.members.models import Change

if TYPE_CHECKING:
    from club.imports.plan import PlannedGame

NewAdjustment = tuple[SheetAdjustment, Person]


@dataclass
class ChangedRow:
    """A game's row and the game that it resembles, or a row of adjustments and the old ones."""

    key: str  # names it in `Choices.changed_rows`
    where: Where
    answer: str = ""
    planned: "PlannedGame | None" = None
    game: int = 0
    adjustments: list[NewAdjustment] = field(default_factory=list)
    old_adjustments: list[Adjustment] = field(default_factory=list)


class Matches(NamedTuple):
    known: set[int]  # the rows, by their index
    edited: dict[int, StoredGame]
    voided: int  # known rows whose games were voided here
    gone: list[int]  # counted games that an earlier form of the file had, and no row resembles


def match_games(rows: Sequence["PlannedGame"], stored: StoredGames) -> Matches:
    if not rows or not (stored.games or any(each.member for x in rows for each in x.people)):
        return Matches(set(), {}, 0, [])
    versions = dict(enumerate(map(_version, rows)))
    known = _take_equal(rows, versions, stored)
    unknown = {at: version for at, version in versions.items() if at not in known}
    left = [game for game in stored.games if game not in stored.taken]
    sizes = {change.pk: change.data.get("games", 0) for change in standing_imports()}
    is_ours = rows[0].found.is_ours
    candidates = [*left]
    if unknown and (sizes or is_ours):
        candidates += stored.at_other_times({each.table for each in unknown.values()})
    for game in (*candidates, *stored.taken) if is_ours else ():
        if not (game.imported_by or game.is_void):
            game.imported_by = -1  # Our workbook is a copy of any game that counts.
    edited = Pairing(unknown, candidates, stored.taken, sizes).pairs
    accounted = {*stored.taken, *edited.values()}
    imports = {game.imported_by for game in accounted if not game.is_online} & sizes.keys()
    gone = [x.pk for x in left if x.imported_by in imports and not (x.is_void or x in accounted)]
    return Matches(known, edited, sum(game.is_void for game in stored.taken), gone)


def _version(row: "PlannedGame") -> Version:
    game = row.game
    kind = "points" if game.points else "stated_results" if game.stated_results else "places"
    return Version(
        row.day, row.found.time, scores_of(row.player_ids, row.figures), kind, row.found.online
    )


def _take_equal(
    rows: Sequence["PlannedGame"], versions: Mapping[int, Version], stored: StoredGames
) -> set[int]:
    """Gives each row a game with its day and scores, and with its details if both are a sheet's."""
    in_sheets = [row.found.game for row in rows if row.found.raw]
    keys = [key for key in (*DETAILS, "stated_marks") if any(getattr(x, key) for x in in_sheets)]
    # Beside marks, the results that are stored depend on the rule.
    if "stated_marks" not in keys and any(x.points and x.stated_results for x in in_sheets):
        keys.append("stated_results")
    known = take_online(rows, stored)

    def is_same(row: "PlannedGame", game: StoredGame) -> bool:
        if row.found.online and game.is_online:  # Or it would have been taken by now.
            return False
        if not (keys and row.found.raw and game.imported_by) or game.is_void:
            return True
        return game.says(row.player_ids, row.game.as_json(), keys)

    # What a game is now comes first, or another's earlier version could take its row.
    for is_strict in (True, False):
        for at, version in versions.items():
            row = rows[at]
            # The first release left a game in the small hours on the day that its timestamp shows.
            for day in filter(None, () if at in known else (row.day, row.found.written_day)):
                games = (
                    game
                    for game in stored.like(day, version.scores)
                    if not (is_strict and len(game.entries) > 1 and _has_moved_on(game, version))
                    and is_same(row, game)
                )
                if game := next(games, None):
                    stored.taken.add(game)
                    known.add(at)
                    break
    return known


def _has_moved_on(game: StoredGame, row: Version) -> bool:
    now = next(each for each in game.versions if each.scores == row.scores or each.kind == row.kind)
    return (now.day, now.scores) != (row.day, row.scores)


def match_adjustments(
    found: Sequence[NewAdjustment], moves: Mapping[date, date]
) -> tuple[list[NewAdjustment], list[ChangedRow]]:
    """The new adjustments, and the rows that resemble an import's. `moves` gives games' new days.

    Each in the ledger answers for one of the same member, day and amount, also if voided here.
    """
    imported = imported_adjustments()
    stored: defaultdict[object, list[Adjustment]] = defaultdict(list)
    for each in _adjustments_that_answer(imported):
        stored[each.member.current_id, each.day, each.total, each.marks].append(each)
    unknown = []
    for new, person in found:
        if same := stored[person.member and person.member.pk, new.day, new.points, new.marks]:
            same.pop(0)
        else:
            unknown.append((new, person))
    rows: dict[tuple[str, date], ChangedRow] = {}
    labels = {(new.reason, new.day) for new, _person in unknown}
    for old in sorted((x for same in stored.values() for x in same), key=lambda x: x.pk):
        days = (old.day, moves.get(old.day))
        label = next((x for day in days if (x := (old.change.reason, day)) in labels), None)
        if label and old.pk in imported and not old.voided_id:
            alike = [each for each in unknown if (each[0].reason, each[0].day) == label]
            row = ChangedRow(f"adjustment-{old.pk}", alike[0][0].where, adjustments=alike)
            rows.setdefault((alike[0][0].reason, alike[0][0].day), row).old_adjustments.append(old)
    return [x for x in unknown if (x[0].reason, x[0].day) not in rows], list(rows.values())


def _adjustments_that_answer(imported: Mapping[int, int]) -> list[Adjustment]:
    """Standing ones first. Not those that an import or an undo voided."""
    undone = undone_imports()
    taken_back = {pk for pk, owner in imported.items() if owner in undone}
    for change in Change.objects.filter(code=IMPORTED):
        taken_back.update(change.data.get("replaced_adjustments", ()))
    stored = Adjustment.objects.select_related("member__merged_into", "change").order_by("pk")
    answering = (each for each in stored if each.pk not in taken_back)
    return sorted(answering, key=lambda each: bool(each.voided_id))
