"""Which of a file's games the ledger has already, however they got there."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from django.db.models import F

from club.ledger.models import Revision
from club.members.models import Member

Signature = tuple[date, frozenset[tuple[object, float]]]


def signature(day: date, players: Sequence[object], figures: Iterable[Any]) -> Signature:
    """Who scored what on which day. Seats and events may have been mended since."""
    return day, frozenset(zip(players, map(float, figures), strict=True))


class Known:
    """Each game in the ledger answers for one row, so two equal rows stay two games."""

    def __init__(self, first: date, last: date) -> None:
        remaining = dict(Member.objects.exclude(merged_into=None).values_list("pk", "merged_into"))
        undone = Revision.objects.filter(
            change__code="game.import_undone", number=F("game__current")
        )
        # Old revisions count too: a game corrected or voided here must not come back as it was.
        revisions = Revision.objects.filter(day__range=(first, last)).exclude(
            game__in=undone.values("game")
        )
        self._games: defaultdict[Signature, list[int]] = defaultdict(list)
        self._tables: defaultdict[tuple[date, frozenset[int]], set[int]] = defaultdict(set)
        self._taken: set[int] = set()
        for game, day, ids, entered in revisions.values_list("game", "day", "players", "entered"):
            players = [remaining.get(pk, pk) for pk in ids]
            self._tables[day, frozenset(players)].add(game)
            for key in ("points", "stated_results"):
                if key in entered:
                    self._games[signature(day, players, entered[key])].append(game)

    def take(self, wanted: Signature) -> bool:
        for game in self._games.get(wanted, ()):
            if game not in self._taken:
                self._taken.add(game)
                return True
        return False

    def left_over(self, day: date, players: Iterable[int]) -> int | None:
        """A game of these people on this day that no row answered for: perhaps a row was edited."""
        return min(self._tables.get((day, frozenset(players)), set()) - self._taken, default=None)

    def left_over_by_figures(self) -> dict[tuple[date, tuple[float, ...]], int]:
        """The games that no row answered for, whoever played them: perhaps a name differs."""
        return {
            (day, tuple(sorted(figure for _player, figure in scores))): game
            for (day, scores), games in self._games.items()
            for game in games
            if game not in self._taken
        }
