"""Registries through which an app calls the apps above it, which it may not import.

Each app adds to these in its `apps.py`, so they are in the order of `INSTALLED_APPS`.
"""

from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any, Protocol


class Audit(Protocol):
    """Checks what an app derives against what was entered, and derives it again."""

    def faults(self) -> Iterable[Any]: ...

    def rebuild(self, by: Any) -> None: ...


AUDITS: list[Audit] = []
PRIVACY: list[ModuleType] = []  # each with `CODES`, `KINDS`, `read` and `apply`
UNFINISHED_PLAY: list[Callable[[Any, Any, Any], Iterable[Any]]] = []  # as `ledger.unfinished` has
SUBMISSION_DETAILS: list[Callable[[Any, Any], Any]] = []  # see `ledger.submissions.entry_of`
GAMES_DRAFTED: list[Callable[[Any], None]] = []  # as the next, before saving; they may refuse
GAMES_RECORDED: list[Callable[[Any], None]] = []  # given pairs of an entry and its revision
GAMES_REVISED: list[Callable[[Any], None]] = []  # given old and new revisions; they may refuse
MERGE_CHECKS: list[Callable[[Any, Any], None]] = []  # given the two members; they may refuse
AFTER_RESTORE: list[Callable[[Any, bool], None]] = []  # given the request and `open_to_room`
TITLES: list[Callable[[int, Any], Iterable[Any]]] = []  # see `league.awards.titles`
LIKELY_PLAYERS: list[Callable[[], Iterable[int]]] = []  # ids that the picker offers first, in order
SEATED_TABLES: list[Callable[[Any], Iterable[Any]]] = []  # see `ledger.entry.initial.table_starts`
EXPECTED_PLAYERS: list[Callable[[Any], Iterable[int]]] = []  # ids with a result to come on a day
GRADE_NAMES: list[Callable[[], list[str]]] = []  # see `league.grades.starting`
LOG_SENTENCES: dict[str, str] = {}  # by the change's code
LOG_DETAILS: dict[str, Callable[[Any], list[str]]] = {}  # by code; given `LogLine.named`
LOG_MODELS: dict[str, Any] = {}  # by the key under which a change's data holds such an id
LOGGED_BY_PLAYERS: set[str] = set()  # codes that players, and no command, log without an account
# The templates that each `{% slot "NAME" %}` renders.
SLOTS: dict[str, list[str]] = {
    "every_page": [],
    "footer": [],
    "front": [],
    "above_entry": [],
    "below_entry": [],
    "below_submit": [],
    "floor": [],  # under the tables, and redrawn with them
    "floor_top": [],  # short links to what the `floor` slot has, which a phone shows far down
    "floor_person": [],  # among what can be done for someone on the floor
    "day": [],
    "game": [],
    "member": [],
    "above_standings": [],
    "periods": [],  # in the choice of a period
    "standings_buttons": [],  # under "More"
    "awards": [],
    "hand_out": [],
    "season_buttons": [],
    "below_season": [],
    "drawn_table": [],
    "qr_code": [],
    "pocket_address": [],  # where a phone gets the pocket score sheet
    "new_password": [],
}


def fill_slots(folder: str, *names: str) -> None:
    """Adds the template `FOLDER/slots/NAME.html` to each slot. An unknown name is a `KeyError`."""
    for name in names:
        SLOTS[name].append(f"{folder}/slots/{name}.html")
