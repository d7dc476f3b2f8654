"""The rule behind a file's results."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import zip_longest

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.imports.source import SheetGame, Source
from club.rulebook.event_terms import COMMON_NAMES
from scoring import Game, OwnEvent, Refusal, Rules
from scoring.figures import show_marks, show_points, signed
from scoring.inference import Era, Observed, Question, as_written, infer, with_total_accepted
from scoring.shapes import tenths


@dataclass(frozen=True)
class Inferred:
    era: Era
    games: list[SheetGame]  # that the era's indexes refer to
    is_latest: bool  # for its number of players

    @property
    def questions(self) -> tuple[Question, ...]:
        """Only about a rule that still holds, and that is good enough to be worth the trouble."""
        return self.era.questions if self.is_latest and not self.warnings() else ()

    def warnings(self) -> list[str]:
        misfit = _(
            "No usual rule fits this sheet, and this is only the nearest. "
            "Look at the games that it doesn’t explain before you use it."
        )
        said = [] if self.era.fits else [misfit]
        sentence = _(
            "No usual rule gives your answer for %(points)s together with the sheet’s results. "
            "This one settles that game as %(results)s."
        )
        for game in self.era.unmet:
            points = " / ".join(map(show_points, game.points or ()))
            said.append(sentence % {"points": points, "results": " / ".join(self.by_rule(game))})
        return said

    def by_rule(self, game: Game) -> list[str]:
        """The results that the rule gives a game. There are none for one that it refuses."""
        try:
            return figures_of(as_written(with_total_accepted(game, self.era.rules), self.era.rules))
        except Refusal:
            return []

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


def figures_of(game: Game) -> list[str]:
    """Each player's stated result, with any marks."""
    figures = [signed(own if own % 1 else int(own)) for own in game.stated_results or ()]
    marks = (show_marks(tenths(own)) for own in game.stated_marks or ())
    return [" ".join(filter(None, pair)) for pair in zip_longest(figures, marks)]


def with_points_and_results(source: Source) -> list[SheetGame]:
    return [found for found in source.games if found.game.points and found.game.stated_results]


def infer_rules(source: Source, answers: Sequence[Game] = ()) -> list[Inferred]:
    """The inferred rules. The last is the latest rule of the commoner number of players."""
    games = with_points_and_results(source)
    if not games:
        sentence = gettext_noop("Finding the rule needs games with both table points and results.")
        raise Refusal("no_games", sentence, field="file")
    if all(found.day for found in games):
        games.sort(key=lambda found: str(found.day))
    kinds = [[found for found in games if len(found.names) == players] for players in (3, 4)]
    by_size = [(alike, _eras(alike, answers)) for alike in sorted(kinds, key=len)]
    return [
        Inferred(_with_names(era), alike, is_latest=era is eras[-1])
        for alike, eras in by_size
        for era in eras
    ]


def _eras(games: list[SheetGame], answers: Sequence[Game]) -> list[Era]:
    """Infers with and without marks and takes the better: results may include the marks."""
    readings = [[found.game for found in games]]
    if any(game.stated_marks for game in readings[0]):
        readings.append([game.model_copy(update={"stated_marks": None}) for game in readings[0]])
    days = [found.day for found in games]
    found = (infer(list(map(Observed, reading, days)), answers) for reading in readings)
    return max(found, key=lambda eras: sum(len(era.explained) for era in eras))


def _with_names(era: Era) -> Era:
    """Names the events of the rule, and of its alternatives, in the active language."""

    def named(rules: Rules) -> Rules:
        return rules.changed(
            events=[dict(event) | {"name": _name(event)} for event in rules.events]
        )

    questions = tuple(
        Question(game, tuple(option._replace(rules=named(option.rules)) for option in options))
        for game, options in era.questions
    )
    return replace(era, rules=named(era.rules), questions=questions)


def _name(event: OwnEvent) -> str:
    if event.when and event.when.min_points:
        return _("Top with %(points)s") % {"points": show_points(event.when.min_points)}
    others = {"sinking": _("Fine for sinking"), "bust_fine": _("Fine for going bust")}
    return str((COMMON_NAMES | others)[event.key])
