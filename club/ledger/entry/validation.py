"""Validating the entry form: what is wrong, what is missing, and the result so far."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from functools import partial
from typing import Any, TypeVar

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.dates import parse_day, parse_time, show_time
from club.base.text import check_line, error_message
from club.ledger import services
from club.ledger.drafts import version_for
from club.ledger.entry import cells, events, scores
from club.ledger.entry.form_data import GameFormData
from club.ledger.entry.players import FormPlayers
from club.ledger.entry.questions import Questions, ask
from club.ledger.fees.rates import RateHistory
from club.ledger.models import MAX_NOTE, Revision
from club.ledger.month_close import check_open
from club.members.access import ClubRequest
from scoring import Game, Refusal, Settlement, settle
from scoring.checks import STICK, check_new, shortfall
from scoring.figures import show_points
from scoring.game import MAX_CHIPS, MAX_COUNT, MAX_POINTS, SEATS
from scoring.settlement import without_marks

Value = TypeVar("Value")


def _instant(milliseconds: int | None) -> datetime:
    """Converts a browser's timestamp, capped at now, since a device's clock may be ahead."""
    now = timezone.now()
    return min(now, datetime.fromtimestamp(milliseconds / 1000, UTC)) if milliseconds else now


class GameValidation:
    """Turns form data into a game, collecting errors. `kept` is the revision being corrected."""

    def __init__(
        self, request: ClubRequest, form_data: GameFormData, kept: Revision | None = None
    ) -> None:
        self.form_data, self.kept, self.club = form_data, kept, request.club
        self.players = FormPlayers(request, form_data)
        self.errors: dict[str, str] = {}  # by the field's name in the form
        self.missing = ""  # the next thing to type or answer
        self.wrong_total = ""
        self.scores: scores.RowScores | None = None
        self.filled: int | None = None  # the column whose points were worked out
        self.questions = Questions()
        self.game: Game | None = None
        self.settlement: Settlement | None = None

        self.saved_on = self.club.day_and_time(_instant(form_data.saved_at))[0]
        self.day = self._try(self._day) or self.saved_on
        self.time = self._try(self._time)
        self._try(partial(check_open, [self.day]))
        self._try(partial(check_line, form_data.note, "note", MAX_NOTE))
        self.version = version_for(self.players.rule_set, self.day, kept)
        self.rules, self._rates = self.version.rules, RateHistory()
        self.seated = self._seated()
        with self._noting_refusal():
            self._read_game()
        self.missing = self.players.problem(self.seated) or self.missing

    @property
    def sticks_missing(self) -> int:
        """How many more sticks on the table would make the total right."""
        if not (self.game and self.game.points):
            return 0
        sticks, rest = divmod(shortfall(self.game.points, self.game.deposits, self.rules), STICK)
        return 0 if rest else max(sticks, 0)

    @property
    def entry(self) -> services.GameEntry | None:
        """The game to save, or None if anything is wrong or missing. See also `confirmations`."""
        if self.game is None or self.errors or self.missing:
            return None
        form_data = self.form_data
        members = [self.players.members[column] for column in self.seated]
        return services.GameEntry(
            players=[member.pk for member in members if member],
            game=self.game,
            rules=self.players.rule_set,
            day=self.day,
            time=self.time,
            at=None
            if self.kept
            else _instant((form_data.day and form_data.played_at) or form_data.saved_at),
            table=form_data.table,
            assignment=form_data.assignment,
            filled=None if self.filled is None else self.seated.index(self.filled),
            note=form_data.note,
            key=form_data.key or None,
            fees_stated=True,
        )

    @contextmanager
    def _noting_refusal(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.errors[refusal.field] = error_message(refusal)

    def _try(self, read: Callable[[], Value]) -> Value | None:
        with self._noting_refusal():
            return read()
        return None

    def _day(self) -> date:
        day = parse_day(self.form_data.day) if self.form_data.day else self.saved_on
        if day > self.club.today() and not (self.kept and self.kept.day == day):
            raise Refusal("bad_input", gettext_noop("That day has not come yet."), field="day")
        return day

    def _time(self) -> int | None:
        typed = self.form_data.time
        if self.kept and typed == show_time(self.kept.time):
            return self.kept.time  # The form shows no seconds, and they order the day's games.
        return parse_time(typed, self.club.day_ends_at) if typed else None

    def _seated(self) -> list[int]:
        """The columns that played, in seat order."""
        form_data, size = self.form_data, len(self.form_data.columns)
        if size <= self.rules.players:
            return [(index + (form_data.dealer or 0)) % size for index in range(size)]
        cell = {"stated": "result", "places": "place"}.get(form_data.mode, "points")
        typed = [index for index, column in enumerate(form_data.columns) if getattr(column, cell)]
        if form_data.mode == "points" and len(typed) == self.rules.players - 1:
            self.questions.fourth = [index for index in range(size) if index not in typed]
        return sorted(typed + [each for each in self.questions.fourth if each == form_data.fourth])

    def _cells(self, name: str, read: Callable[[str, str], Value]) -> list[Value | None]:
        """Parses one field of each seated player, in seat order. A blank gives None."""
        texts = {
            f"columns.{i}.{name}": getattr(self.form_data.columns[i], name) for i in self.seated
        }
        return [
            self._try(partial(read, text, field)) if text else None for field, text in texts.items()
        ]

    def _read_game(self) -> None:
        errors_before = len(self.errors)
        sticks = self._try(
            partial(cells.read_count, self.form_data.sticks, "sticks", 0, MAX_POINTS // STICK)
        )
        data: dict[str, Any] = {"deposits": (sticks or 0) * STICK}
        data |= self._points(data["deposits"]) | self._places() | self._stated() | self._events()
        if len(self.errors) > errors_before or not self._complete(data):
            return
        events.check_in_rule(self.form_data, self.rules)
        self.game = ask(self.questions, self.form_data, self.seated, Game.parse(data), self.rules)
        if self.questions.has_open_tie:
            self.missing = _("Say who sat nearer the first dealer.")
        try:
            self.settlement = settle(self.game, self.rules)
        except Refusal as refusal:
            if refusal.code != "unbalanced":
                raise
            self.wrong_total = error_message(refusal)
            self.game = self.game.model_copy(update={"unbalanced": True})
            self.settlement = settle(self.game, self.rules)
        check_new(self.game, self.rules, self.kept.played if self.kept else None)

    def _points(self, deposits: int) -> dict[str, list[Any]]:
        if not self.form_data.has_points:
            return {}
        typed = self._cells("points", partial(scores.read_score, rules=self.rules))
        # On a sheet with too many boxes filled, each is read by itself.
        extra = [None] * (len(typed) != self.rules.players)
        self.scores = scores.read_row(
            typed + extra, deposits, self.rules, in_full=bool(self.form_data.in_full)
        )
        return {"points": self.scores.points[: len(typed)]}

    def _places(self) -> dict[str, list[Any]]:
        if self.form_data.mode != "places":
            return {}
        read = partial(cells.read_count, least=1, most=self.rules.players)
        return {"places": self._cells("place", read)}

    def _stated(self) -> dict[str, list[Any]]:
        form_data, rules = self.form_data, self.rules
        if not form_data.has_results:
            return {}
        figures = {"stated_results": self._cells("result", cells.read_figure)}
        if rules.marks_apart or form_data.with_marks:
            marks = self._cells("marks", partial(cells.read_figure, marks=True))
            if (rules.marks_apart and not self.kept) or any(each is not None for each in marks):
                figures["stated_marks"] = marks
        return figures

    def _events(self) -> dict[str, Any]:
        letters = dict(zip(self.seated, SEATS, strict=False))
        columns = self.form_data.columns
        chips = self._cells("chips", partial(cells.read_count, least=-MAX_CHIPS, most=MAX_CHIPS))
        chombo = self._cells("chombo", partial(cells.read_count, least=0, most=MAX_COUNT))
        return {
            "seats_known": self.form_data.dealer is not None and len(columns) == self.rules.players,
            "yakitori": [letters[i] for i in letters if columns[i].yakitori],
            "fee_waived": [letters[i] for i in letters if self._pays_no_fee(i)],
            "chips": [count or 0 for count in chips],
            "chombo": [count or 0 for count in chombo],
        } | events.listed_events(self.form_data, letters, self._try)

    def _pays_no_fee(self, column: int) -> bool:
        ticked, member = self.form_data.columns[column].no_fee, self.players.members[column]
        is_waived = bool(member and member.pays_no_fee) if ticked is None else ticked
        return is_waived and self._rates.may_charge(self.version, self.day, self.kept)

    def _complete(self, data: dict[str, Any]) -> bool:
        """Returns whether the game is complete, after working out one blank among the points."""
        points = data.get("points", [])
        is_short = len(self.seated) < self.rules.players
        if "places" in data and (is_short or None in data["places"]):
            self.missing = _("Tap the players in the order in which they finished.")
        elif len(self.seated) != self.rules.players:
            sentence = _("Fill in %(players)s players, and leave those who sat out blank.")
            self.missing = sentence % {"players": self.rules.players}
        elif points.count(None) > 1:
            self.missing = _("Type the points. One may be left blank.")
        elif None in data.get("stated_results", []) + data.get("stated_marks", []):
            self.missing = _("Fill in the figures of every player.")
        elif not events.columns_with_events(self.form_data) <= set(self.seated):
            self.missing = _("An event names someone who sat out.")
        elif None in points:
            self._fill(points, data["deposits"])
        if not self.missing and self.rules.mark_value and any(data.get("stated_marks", ())):
            self._take_out_marks(data)
        return not self.missing

    def _take_out_marks(self, data: dict[str, Any]) -> None:
        """Removes the marks from results that include them, as Jancho's own “+62.3 ○3” does."""
        self.questions.asks_about_marks = True
        if self.form_data.marks_included == "yes":
            marks = data["stated_marks"]
            data["stated_results"] = without_marks(data["stated_results"], marks, self.rules)
        elif not self.form_data.marks_included:
            self.missing = _("Say whether the figures include the marks.")

    def _fill(self, points: list[int | None], deposits: int) -> None:
        rest = shortfall((held or 0 for held in points), deposits, self.rules)
        # Filling in defeats the total check, so an unlikely value has to be typed.
        if self.rules.start and not -self.rules.start <= rest <= self.rules.table_total:
            sentence = _("That leaves %(points)s for the last player. If it is right, type it.")
            self.missing = sentence % {"points": show_points(rest)}
            return
        seat = points.index(None)
        points[seat], self.filled = rest, self.seated[seat]
