"""From a slip to a game: what is wrong, what is missing, and the result so far."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from typing import Any, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.dates import parse_day, parse_time, show_time
from club.base.text import check_line, say
from club.ledger import door
from club.ledger.entry import cells
from club.ledger.entry.questions import Questions, ask
from club.ledger.entry.slip import Slip
from club.ledger.models import MAX_NOTE, Revision
from club.members.models import Club
from scoring import Game, Refusal, Settlement, settle
from scoring.checks import STICK, shortfall
from scoring.figures import show_points
from scoring.game import MAX_CHIPS, MAX_COUNT, MAX_POINTS, MAX_YAKUMAN_NAME, SEATS

Value = TypeVar("Value")


def total_of(game: Game) -> str:
    """Stands for a wrong total in the checkbox that accepts it."""
    sums = (game.points, [game.deposits], game.stated_results, game.stated_marks)
    return "/".join(f"{sum(figures or ()):.1f}" for figures in sums)


class Reading:
    """`kept` is the revision that the slip corrects."""

    def __init__(self, slip: Slip, club: Club, kept: Revision | None = None) -> None:
        self.slip, self.kept = slip, kept
        self.errors: dict[str, str] = {}  # by field
        self.missing = ""  # the next thing to type
        self.wrong_total = ""
        self.filled: int | None = None  # the column whose points were worked out
        self.questions = Questions()
        self.game: Game | None = None
        self.settlement: Settlement | None = None

        self.today = club.today()
        self.day = self._try(self._day) or self.today
        self.time = self._try(partial(self._time, club))
        self._try(partial(check_line, slip.note, "note", MAX_NOTE))
        self.version = door.version_for(slip.rule_set, self.day, kept)
        self.rules = self.version.rules
        self.seated = self._seated()
        with self._noting_refusal():
            self._read_game()
        if not all(slip.columns[column].member for column in self.seated):
            self.missing = _("Choose the players.")

    @property
    def is_accepted(self) -> bool:
        return self.game is not None and self.slip.accepted == total_of(self.game)

    @property
    def sticks_missing(self) -> int:
        """How many more sticks on the table would make the total right."""
        if not (self.game and self.game.points):
            return 0
        sticks, rest = divmod(shortfall(self.game.points, self.game.deposits, self.rules), STICK)
        return 0 if rest else max(sticks, 0)

    @property
    def entry(self) -> door.Entry | None:
        """None until the slip can be saved."""
        unaccepted = self.wrong_total and not self.is_accepted
        if self.game is None or self.errors or self.missing or unaccepted:
            return None
        members = [self.slip.columns[column].member for column in self.seated]
        return door.Entry(
            players=[member.pk for member in members if member],
            game=self.game,
            rules=self.slip.rule_set,
            day=self.day,
            time=self.time,
            table=self.slip.table,
            filled=None if self.filled is None else self.seated.index(self.filled),
            note=self.slip.note,
            key=self.slip.key,
            fees_stated=True,
        )

    def refuse(self, refusal: Refusal) -> None:
        self.errors[refusal.field] = say(refusal)

    @contextmanager
    def _noting_refusal(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.refuse(refusal)

    def _try(self, read: Callable[[], Value]) -> Value | None:
        with self._noting_refusal():
            return read()
        return None

    def _day(self) -> date:
        day = parse_day(self.slip.day)
        if day > self.today and not (self.kept and self.kept.day == day):
            raise Refusal("bad_input", gettext_noop("That day has not come yet."), field="day")
        return day

    def _time(self, club: Club) -> int | None:
        if self.kept and self.slip.time == show_time(self.kept.time):
            return self.kept.time  # The form shows no seconds, and they order the day's games.
        return parse_time(self.slip.time, club.day_ends_at) if self.slip.time else None

    def _seated(self) -> list[int]:
        """The columns that played, in seat order."""
        columns = self.slip.columns
        if len(columns) > self.rules.players:
            cell = "points" if self.slip.has_points else "result"
            return [index for index, column in enumerate(columns) if getattr(column, cell)]
        return [(index + (self.slip.dealer or 0)) % len(columns) for index in range(len(columns))]

    def _cells(self, name: str, read: Callable[[str, str], Value]) -> list[Value | None]:
        """By seat, with None for a blank."""
        texts = {f"{name}{i}": getattr(self.slip.columns[i], name) for i in self.seated}
        return [
            self._try(partial(read, text, field)) if text else None for field, text in texts.items()
        ]

    def _read_game(self) -> None:
        errors_before = len(self.errors)
        sticks = self._try(
            partial(cells.read_count, self.slip.sticks, "sticks", 0, MAX_POINTS // STICK)
        )
        data: dict[str, Any] = {"deposits": (sticks or 0) * STICK}
        data |= self._figures() | self._events()
        if len(self.errors) > errors_before or not self._complete(data):
            return
        self.questions, game = ask(self.slip, self.seated, Game.parse(data), self.rules)
        if self.questions.has_open_tie:
            self.missing = _("Say who sat nearer the first dealer.")
        self.game = game
        try:
            self.settlement = settle(game, self.rules)
        except Refusal as refusal:
            if refusal.code != "unbalanced":
                raise
            self.wrong_total = say(refusal)
            self.game = game.model_copy(update={"unbalanced": True})
            self.settlement = settle(self.game, self.rules)

    def _figures(self) -> dict[str, list[Any]]:
        figures: dict[str, list[Any]] = {}
        if self.slip.has_points:
            figures["points"] = self._cells("points", partial(cells.read_points, rules=self.rules))
        if self.slip.has_results:
            figures["stated_results"] = self._cells("result", cells.read_figure)
            marks = self._cells("marks", partial(cells.read_figure, marks=True))
            is_needed = self.rules.marks_apart and not self.kept
            if is_needed or any(figure is not None for figure in marks):
                figures["stated_marks"] = marks
        return figures

    def _events(self) -> dict[str, Any]:
        letters = dict(zip(self.seated, SEATS, strict=False))
        columns = self.slip.columns
        chips = self._cells("chips", partial(cells.read_count, least=-MAX_CHIPS, most=MAX_CHIPS))
        chombo = self._cells("chombo", partial(cells.read_count, least=0, most=MAX_COUNT))
        return {
            "seats_known": self.slip.dealer is not None and len(columns) == self.rules.players,
            "yakitori": [letters[i] for i in letters if columns[i].yakitori],
            "fee_waived": [
                letters[i] for i in letters if columns[i].no_fee and self.rules.charges_fees
            ],
            "chips": [count or 0 for count in chips],
            "chombo": [count or 0 for count in chombo],
            "yakuman": [self._yakuman(number, letters) for number in range(len(self.slip.yakuman))],
        }

    def _yakuman(self, number: int, letters: dict[int, str]) -> dict[str, Any]:
        row, field = self.slip.yakuman[number], f"yakuman{number}"
        self._try(partial(check_line, row.name, field, MAX_YAKUMAN_NAME))
        return {
            "winner": letters.get(row.winner),
            "from": None if row.discarder is None else letters.get(row.discarder),
            "multiple": self._try(
                partial(cells.read_count, row.multiple or "1", field, 1, MAX_COUNT)
            ),
            "name": row.name,
        }

    def _complete(self, data: dict[str, Any]) -> bool:
        """Works out one blank among the points, and otherwise says what is missing."""
        points = data.get("points", [])
        if len(self.seated) != self.rules.players:
            sentence = _("Fill in %(players)s players, and leave those who sat out blank.")
            self.missing = sentence % {"players": self.rules.players}
        elif points.count(None) > 1:
            self.missing = _("Type the points. One may be left blank.")
        elif None in data.get("stated_results", []) + data.get("stated_marks", []):
            self.missing = _("Fill in the figures of every player.")
        elif self._has_event_without_player():
            self.missing = _("An event names someone who sat out.")
        elif None in points:
            self._fill(points, data["deposits"])
        return not self.missing

    def _has_event_without_player(self) -> bool:
        named = [i for i, c in enumerate(self.slip.columns) if c.yakitori or c.chips or c.chombo]
        in_yakuman = [i for row in self.slip.yakuman for i in (row.winner, row.discarder)]
        return not {*named, *in_yakuman} <= {*self.seated, None}

    def _fill(self, points: list[int | None], deposits: int) -> None:
        rest = shortfall((held or 0 for held in points), deposits, self.rules)
        # Filling in defeats the total check, so an unlikely value has to be typed.
        if self.rules.start and not -self.rules.start <= rest <= self.rules.table_total:
            sentence = _("That leaves %(points)s for the last player. If it is right, type it.")
            self.missing = sentence % {"points": show_points(rest)}
            return
        seat = points.index(None)
        points[seat], self.filled = rest, self.seated[seat]
