"""Pairing rows that match no game with games that match no row: each may be an edited form.

The surest likeness is tried first. What could be chance, as when the same four people finish in
the same order a week later, counts only if the game has gone missing from a sheet seen before.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from datetime import date
from itertools import combinations, islice
from math import gcd
from operator import itemgetter

from club.imports.known import Scores, StoredGame, Version

Keys = Callable[[Version], Iterable[Hashable]]
Test = Callable[[Version, StoredGame], bool]

_ODDS = 200  # against figures being equal by chance, from which they mean the same game
_SURE_RUN = 3  # games in a row whose repetition is no chance, whatever their figures
_MOST_TRIED = 20  # games for one row and likeness


def _all_but(count: int, version: Version) -> list[Scores]:
    return [frozenset(each) for each in combinations(version.scores, len(version.scores) - count)]


def _order(version: Version) -> list[object]:
    ranked = sorted(version.scores, key=lambda each: (each[1], hash(each[0])))
    return [player for player, _figure in (ranked if version.kind == "places" else ranked[::-1])]


def _is_telling(version: Version, among: int = 1, compared: int = 3) -> bool:
    """Whether the figures are fine enough that none of `among` games would have them by chance.

    No more than `compared` of them count, and never the last, which follows from the others.
    """
    least, *others = (round(figure * 10) for figure in version.figures)
    gaps = [each - least for each in others]
    steps = gaps[-1] // (gcd(*gaps) or 1)
    return bool(steps ** min(compared, len(gaps)) > _ODDS * (among + 4))


def _distance(row: Version, game: StoredGame) -> tuple[float, int]:
    """How far apart the scores are, and the days."""
    stored = game.versions[0]
    figures = dict(stored.scores)
    moved = sum(abs(figure - figures.get(player, figure)) for player, figure in row.scores)
    return moved, abs((row.day - stored.day).days)


def _at_other_time(row: Version, game: StoredGame) -> bool:
    return row.time is not None and all(x.time not in (None, row.time) for x in game.versions)


def _is_in_other_figures(row: Version, game: StoredGame) -> bool:
    """True if one has only table points and the other only results, in the same order."""
    stored = game.versions[0]
    kinds = {row.kind, *(each.kind for each in game.versions)}
    if kinds != {"points", "stated_results"} or any(x.kind == row.kind for x in game.versions):
        return False
    theirs = dict(stored.scores)
    if theirs.keys() != row.table or (row.online and game.is_online):
        return False
    pairs = combinations(row.scores, 2)
    return all((a - b) * (theirs[one] - theirs[other]) >= 0 for (one, a), (other, b) in pairs)


class Pairing:
    """`pairs` has the game that each row resembles. `sizes` counts each import's games."""

    def __init__(
        self,
        rows: Mapping[int, Version],
        games: Sequence[StoredGame],
        matched: Collection[StoredGame],
        sizes: Mapping[int, int],
    ) -> None:
        self.rows, self.games = dict(rows), dict.fromkeys(games)
        self.matched, self.sizes = matched, sizes
        self.pairs: dict[int, StoredGame] = {}
        self._pair_alike()
        self._pair_missing()

    def _pair_alike(self) -> None:
        """Likenesses that hold whatever else the file has."""
        played = Counter(game.versions[0].table for game in self.games)

        def is_no_mere_order(row: Version, game: StoredGame) -> bool:
            return row.kind != "places"

        def is_moved(row: Version, game: StoredGame) -> bool:
            return bool(game.imported_by) and _is_telling(row, played[row.table])

        self._pair(lambda x: [(x.day, x.scores)], lambda row, game: True)
        self._pair_evenings()
        self._pair(lambda x: [x.scores], is_moved)
        # Two players swapped, one name mended, several names mended.
        self._pair(lambda x: [(x.day, x.table, x.figures)], is_no_mere_order)
        self._pair(lambda x: [(x.day, each) for each in _all_but(1, x)], is_no_mere_order)
        self._pair(lambda x: [(x.day, x.figures)], lambda row, game: _is_telling(row))
        # Points moved from one player to another.
        # From here on, a row with other scores takes a voided game's place and doubles nothing.
        self.games = {game: None for game in self.games if not game.is_void}
        self._pair(lambda x: [(x.day, x.table, y) for y in _all_but(2, x)], is_no_mere_order)

    def _pair_missing(self) -> None:
        """Likenesses that hold for games which an earlier form of this sheet seems to have had."""
        seen = [game for game in (*self.matched, *self.pairs.values()) if game.imported_by]
        since = min((game.versions[0].day for game in seen), default=date.max)
        shares = Counter(game.imported_by for game in seen)
        whole = {pk for pk, count in shares.items() if 2 * count >= self.sizes.get(pk, 0)}

        def has_gone(game: StoredGame) -> bool:
            is_within = bool(game.imported_by) and game.versions[0].day >= since
            return is_within or game.imported_by in whole

        missing = Counter(game.versions[0].table for game in self.games if has_gone(game))

        def shares_most(row: Version, game: StoredGame) -> bool:
            return len(row.table - game.versions[0].table) < 2 and is_telling(row, game)

        def is_telling(row: Version, game: StoredGame) -> bool:
            return has_gone(game) and _is_telling(row, missing[game.versions[0].table], compared=2)

        def is_of_the_day(row: Version, game: StoredGame) -> bool:
            return bool(seen and game.imported_by)

        self._pair(lambda x: [x.scores], lambda row, game: has_gone(game))
        self._pair(lambda x: [(x.day, each) for each in _all_but(1, x)], is_of_the_day)
        self._pair(lambda x: [(x.day, x.table, y) for y in _all_but(2, x)], is_of_the_day)
        self._pair(lambda x: [x.figures], is_telling)
        self._pair(lambda x: [(x.table, each) for each in _all_but(2, x)], is_telling)
        self._pair(lambda x: [(x.day, *each) for each in x.scores], shares_most)
        self._pair(lambda x: [(x.day, x.table)], is_of_the_day)
        self._pair_recounted()
        self._pair(lambda x: [(x.day, x.table)], _is_in_other_figures)

    def _pair(self, keys: Keys, test: Test) -> None:
        if not (self.rows and self.games):
            return
        by_key: defaultdict[Hashable, deque[StoredGame]] = defaultdict(deque)
        for game in sorted(self.games, key=lambda each: each.is_void):
            for key in {key for each in (*game.versions, *game.replaced) for key in keys(each)}:
                by_key[key].append(game)

        def nearest(row: Version) -> tuple[tuple[float, ...], StoredGame] | None:
            fitting = (
                ((game.is_void, *_distance(row, game), game.pk), game)
                for key in keys(row)
                if key in by_key
                for game in self._still_free(by_key[key])
                if test(row, game) and not self._is_another(row, game)
            )
            return min(fitting, key=itemgetter(0), default=None)

        # The closest first, or a new row could take the game of the edited row below it.
        close = [(found[0][:-1], at) for at, row in self.rows.items() if (found := nearest(row))]
        for _distances, at in sorted(close):
            if found := nearest(self.rows[at]):
                self._take(at, found[1])

    def _still_free(self, games: deque[StoredGame]) -> Iterable[StoredGame]:
        while games and games[0] not in self.games:
            games.popleft()
        return filter(self.games.__contains__, islice(games, _MOST_TRIED))

    @staticmethod
    def _is_another(row: Version, game: StoredGame) -> bool:
        """Two times tell two games apart, unless the scores are the very same."""
        if row.online and game.is_online:  # A service doesn't edit its figures.
            alike = (each.online for each in game.versions if each.figures == row.figures)
            return not any(each and row.online.may_be_misdated(each) for each in alike)
        if not _at_other_time(row, game):
            return False
        # A service gives the time at which a game began, and a person enters it afterwards.
        if (row.online or game.is_online) and _is_in_other_figures(row, game):
            return False
        return not _is_telling(row) or all(each.scores != row.scores for each in game.versions)

    def _take(self, at: int, game: StoredGame) -> None:
        self.pairs[at] = game
        del self.rows[at], self.games[game]

    def _pair_evenings(self) -> None:
        """An import's whole evening, game for game, under another date."""
        evenings: defaultdict[tuple[int, date], list[StoredGame]] = defaultdict(list)
        for game in sorted(self.games, key=lambda each: each.pk):
            if game.imported_by:
                evenings[game.imported_by, game.versions[-1].day].append(game)
        starts: defaultdict[Scores, list[int]] = defaultdict(list)
        days = Counter(row.day for row in self.rows.values())
        for at, row in self.rows.items():
            starts[row.scores].append(at)
        latest = max(self.sizes, default=0)
        for (imported_by, _day), games in evenings.items():
            begun = (at for each in games[0].versions for at in starts.get(each.scores, ()))
            for start in islice(filter(self.rows.__contains__, begun), _MOST_TRIED):
                is_all = imported_by == latest and days[self.rows[start].day] == len(games)
                if (is_all or len(games) >= _SURE_RUN) and self._repeats(start, games):
                    for at, game in enumerate(games, start):
                        self._take(at, game)
                    break

    def _repeats(self, start: int, games: Sequence[StoredGame]) -> bool:
        return all(
            (row := self.rows.get(at))
            and row.day == self.rows[start].day
            and any(row.scores == each.scores for each in game.versions)
            and not self._is_another(row, game)
            for at, game in enumerate(games, start)
        )

    def _pair_recounted(self) -> None:
        """A table's games of a day with the same finishing orders, as after a change of uma."""
        tables: defaultdict[Hashable, tuple[list[int], list[StoredGame]]]
        tables = defaultdict(lambda: ([], []))
        for game in sorted(self.games, key=lambda each: each.pk):
            tables[game.versions[0].day, game.versions[0].table][1].append(game)
        for at, row in self.rows.items():
            tables[row.day, row.table][0].append(at)
        for places, games in tables.values():
            both = list(zip(places, games, strict=False))
            if all(self._is_recounted(self.rows[at], game) for at, game in both):
                for at, game in both:
                    self._take(at, game)

    @staticmethod
    def _is_recounted(row: Version, game: StoredGame) -> bool:
        stored = game.versions[0]
        may_be = bool(game.imported_by) or row.kind != stored.kind
        may_be &= not (row.online and game.is_online)
        return may_be and _order(row) == _order(stored) and not _at_other_time(row, game)
