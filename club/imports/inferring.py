"""The rule behind a file's results."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.imports.source import SheetGame, Source
from scoring import Refusal
from scoring.inference import Era, Observed, infer


@dataclass(frozen=True)
class Inferred:
    era: Era
    games: list[SheetGame]  # that the era's indexes refer to

    @property
    def unexplained(self) -> list[SheetGame]:
        return [self.games[at] for at in self.era.unexplained]

    def headline(self, show_day: Callable[[date], str] = str) -> str:
        era = self.era
        counts = {
            "explained": len(era.explained),
            "games": len(era.explained) + len(era.unexplained),
        }
        if era.first and era.last:
            sentence = _(
                "From %(first)s to %(last)s, this rule explains %(explained)s of %(games)s games."
            )
            return sentence % (counts | {"first": show_day(era.first), "last": show_day(era.last)})
        first = self.games[min([*era.explained, *era.unexplained])].where
        sentence = _("From %(where)s on, this rule explains %(explained)s of %(games)s games.")
        return sentence % (counts | {"where": first})


def with_points_and_results(source: Source) -> list[SheetGame]:
    return [found for found in source.games if found.game.points and found.game.stated_results]


def infer_rules(source: Source) -> list[Inferred]:
    """The inferred rules. The last is the latest rule of the commoner number of players."""
    games = with_points_and_results(source)
    if not games:
        sentence = gettext_noop("Finding the rule needs games with both table points and results.")
        raise Refusal("no_games", sentence, field="file")
    if all(found.day for found in games):
        games.sort(key=lambda found: str(found.day))
    kinds = [[found for found in games if len(found.names) == players] for players in (3, 4)]
    return [Inferred(era, alike) for alike in sorted(kinds, key=len) for era in _eras(alike)]


def _eras(games: list[SheetGame]) -> list[Era]:
    """Infers with and without marks and takes the better: results may include the marks."""
    readings = [[found.game for found in games]]
    if any(game.stated_marks for game in readings[0]):
        readings.append([game.model_copy(update={"stated_marks": None}) for game in readings[0]])
    days = [found.day for found in games]
    found = (infer(list(map(Observed, reading, days))) for reading in readings)
    return max(found, key=lambda eras: sum(len(era.explained) for era in eras))
