"""Which of a file's games the ledger has already, however they got there."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import QuerySet

from club.base.bulk import BATCH
from club.imports.history import IMPORTED, UNDONE, undone_imports
from club.imports.online.occasions import Occasion
from club.ledger.models import Revision
from club.ledger.spellings import former_members
from club.members.models import Change, Member
from scoring.game import SEATS

_FIGURES = ("points", "stated_results", "places")
_COLUMNS = ("game", "game__key", "change", "void", "day", "time", "players", "entered")
# What a row can say besides its figures.
DETAILS = ("chips", "chombo", "yakitori", "yakuman", "busted_by", "events")

Scores = frozenset[tuple[object, float]]  # each player, with their figure
Figures = tuple[date, tuple[float, ...]]


def scores_of(players: Sequence[object], figures: Iterable[Any]) -> Scores:
    return frozenset(zip(players, map(float, figures), strict=True))


def figures_key(day: date, figures: Iterable[Any]) -> Figures:
    return day, tuple(sorted(map(float, figures)))


class Version(NamedTuple):
    """A game as a row or a revision has it. Who scored what on which day identifies it."""

    day: date
    time: int | None
    scores: Scores
    kind: str  # of figure: the key in a `scoring.Game`
    online: Occasion | None = None

    @property
    def table(self) -> frozenset[object]:
        return frozenset(player for player, _figure in self.scores)

    @property
    def figures(self) -> tuple[float, ...]:
        return tuple(sorted(figure for _player, figure in self.scores))


@dataclass(eq=False, slots=True)
class StoredGame:
    pk: int
    is_void: bool
    imported_by: int = 0  # the id of the latest import that added or replaced it
    # Newest first, back to that import's. A game corrected here must not come back as it was.
    versions: list[Version] = field(default_factory=list)
    entries: list[tuple[list[int], dict[str, Any]]] = field(default_factory=list)  # of the same
    replaced: list[Version] = field(default_factory=list)  # by an import

    @property
    def is_online(self) -> bool:
        return any(each.online for each in self.versions)

    def says(self, players: Sequence[object], row: Mapping[str, Any], keys: Iterable[str]) -> bool:
        """Whether it has, or had, the row's details. Results count only where both state them."""
        return any(
            all(
                _by_player(key, row, players) == _by_player(key, entered, seated)
                for key in keys
                if key in DETAILS or (key in row and key in entered)
            )
            for seated, entered in self.entries
        )


def _by_player(key: str, entered: Mapping[str, Any], players: Sequence[object]) -> set[object]:
    """One of a game's details, in a form that doesn't depend on the seats."""
    held, who = entered.get(key, ()), dict(zip(SEATS, players, strict=False))
    if not held:
        return set()
    if key == "yakitori":
        return {who[seat] for seat in held}
    if key == "busted_by":
        return {(who[bust], who[buster]) for bust, buster in held.items()}
    if key == "yakuman":
        return {(who[x["winner"]], who.get(x.get("from")), x.get("multiple")) for x in held}
    if key == "events":
        return {(x["key"], who[x["seat"]], who.get(x.get("from")), x.get("count")) for x in held}
    return set(scores_of(players, held))


class StoredGames:
    """The ledger's games in a period. Each matches one row only, so equal rows stay two games."""

    def __init__(self, first: date, last: date) -> None:
        self._remaining = dict(
            Member.objects.exclude(merged_into=None).values_list("pk", "merged_into")
        )
        self._erased = {member.pk: member for member in former_members()}
        self.withdrawn = dict(Member.objects.filter(is_withdrawn=True).values_list("name", "pk"))
        self._with_erased: defaultdict[Figures, list[dict[Any, float]]] = defaultdict(list)
        codes = dict(Change.objects.filter(code__in=(IMPORTED, UNDONE)).values_list("pk", "code"))
        self._imports = {pk for pk, code in codes.items() if code == IMPORTED}
        self._undone = undone_imports()
        self._taken_back = self._undone | codes.keys() - self._imports
        self._period = Revision.objects.filter(day__range=(first, last))
        self.games = list(self._read(Revision.objects.filter(game__in=self._period.values("game"))))
        self.taken: set[StoredGame] = set()
        self._by_scores: defaultdict[tuple[date, Scores], list[StoredGame]] = defaultdict(list)
        for game in sorted(self.games, key=lambda each: each.is_void):
            for version in game.versions:
                self._by_scores[version.day, version.scores].append(game)

    def _read(self, revisions: QuerySet[Revision]) -> Iterator[StoredGame]:
        """The games of these revisions, less those that an undo voided."""
        rows = revisions.order_by("game", "-number").values_list(*_COLUMNS)
        for pk, history in groupby(rows.iterator(), itemgetter(0)):
            game = None
            for _pk, game_key, change, is_void, day, time, ids, entered in history:
                game = game or StoredGame(pk, is_void)
                players = [self._remaining.get(each, each) for each in ids]
                online = Occasion.stored(game_key, day, time)
                versions = [
                    Version(day, time, scores_of(players, entered[key]), key, online)
                    for key in _FIGURES
                    if key in entered
                ]
                for each in versions if self._erased.keys() & players else ():
                    self._with_erased[day, each.figures].append(dict(each.scores))
                if game.imported_by:
                    game.replaced += versions
                elif change not in self._taken_back or not game.versions:
                    game.versions += versions
                    game.entries.append((players, entered))
                    if change in self._imports and change not in self._undone:
                        game.imported_by = change
            # The last change seen is the one that added the game.
            if game and not (game.is_void and change in self._undone):
                yield game

    def at_other_times(self, tables: Collection[frozenset[object]]) -> Iterator[StoredGame]:
        """The games that these sets of players have outside the period, among which one may be."""
        others = Revision.objects.exclude(game__in=self._period.values("game"))
        ids = sorted(
            {
                game
                for game, players in others.values_list("game", "players").iterator()
                if frozenset(map(self._remaining.get, players, players)) in tables
            }
        )
        for start in range(0, len(ids), BATCH):
            yield from self._read(Revision.objects.filter(game__in=ids[start : start + BATCH]))

    def like(self, day: date, scores: Scores) -> Iterator[StoredGame]:
        """The games with this day and these scores that no row has taken, counted ones first."""
        return (game for game in self._by_scores.get((day, scores), ()) if game not in self.taken)

    def erased_seats(
        self, day: date, players: Sequence[int | None], figures: Sequence[Any]
    ) -> dict[int, Member]:
        """The erased members by seat, if the row matches a stored game but for their names."""
        if not self._with_erased or (day, scores_of(players, figures)) in self._by_scores:
            return {}
        for scores in self._with_erased.get(figures_key(day, figures), ()):
            absent = [pk for pk in scores if pk not in players]
            seats = {}
            for seat, (player, figure) in enumerate(zip(players, map(float, figures), strict=True)):
                if player in scores and scores[player] == figure:
                    continue
                pk = next((pk for pk in absent if scores[pk] == figure), 0)
                if player in scores or pk not in self._erased:
                    break
                absent.remove(pk)
                seats[seat] = self._erased[pk]
            else:
                return seats
        return {}

    def last_day_of(self, erased: Member) -> date:
        games = self._with_erased.items()
        return max(day for (day, _), tables in games if any(erased.pk in each for each in tables))
