"""Reading a pasted entry list: what each column holds, and who each row is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from club.base.text import check_name, error_message, match_key, member_key
from club.imports.cells import is_blank, is_error, number_in, plain
from club.imports.roster.headings import meaning_of
from club.members.models import MAX_NAME, Member
from club.members.roster import (
    check_new_number,
    find_by_number,
    find_member,
    is_known_as,
    number_key,
)
from club.seasons.models import MAX_COUNTRY, MAX_TEAM_NAME
from club.tournaments.pasting.cells import pasted_rows
from club.tournaments.services.entrants import MAX_NUMBER, Entry
from scoring import Refusal
from scoring.figures import POINTS_PER_PT

ROLES = {
    "": gettext_lazy("Not used"),
    "number": gettext_lazy("Entry no."),
    "name": gettext_lazy("Name"),
    "reading": gettext_lazy("Reading"),
    "country": gettext_lazy("Country or club"),
    "team": gettext_lazy("Team"),
    "handicap": gettext_lazy("Handicap, in pt"),
    "member_number": gettext_lazy("Member number"),
}
# Besides those that a roster has.
_HEADINGS = {
    "number": r"#|no\.?|nr\.?|(entr(y|ant)|player|start)?(number|no\.?)"
    r"|(選手|参加者?|受付|エントリー)?(番号|no\.?)|ゼッケン",
    "name": r"player'?s?(name)?|entrants?|(参加者|プレイヤー)(氏?名)?|選手(氏名)?",
    "country": r"countryorclub|nation|club|所属(団体|クラブ)?|クラブ|国・所属",
    "team": r"team(name)?|チーム名?",
    "handicap": r"handicap|hcp|ハンデ(ィ(キャップ)?)?",
}
_FROM_ROSTER = dict.fromkeys(("name", "surname", "given"), "name") | {
    "reading": "reading",
    "country": "country",
    "number": "member_number",
}
MOST_HANDICAP = 999  # pt: more is a figure in table points
_TITLE_ROWS = 10
_MOST_COLUMNS = 30
_MOST_ROWS = 500
_TOTAL = re.compile(r"(合?計|total|以上)\W*\d*[名人]?|\d+[名人]")


@dataclass
class Line:
    number: int  # in the pasted text
    name: str
    member: Member | None = None  # with none, it will be a new guest
    details: dict[str, Any] = field(default_factory=dict)
    problem: str = ""

    @property
    def member_number(self) -> str:
        return str(self.details.get("member_number", ""))

    @property
    def entry(self) -> Entry:
        return Entry(self.member or self.name, self.details)


class EntryList:
    """The rows under the headings, if there are any, and a guess at the role of each column."""

    def __init__(self, text: str) -> None:
        rows, is_spaced = pasted_rows(text)
        if is_spaced and "name" not in map(_role, rows[0]):  # The spaces are within names.
            rows = [_number_and_name(line) for line in text.splitlines()]
        headed = (at for at, row in enumerate(rows[:_TITLE_ROWS]) if "name" in map(_role, row))
        top = next(headed, -1)
        used = [at for at, column in enumerate(zip(*rows[top + 1 :], strict=True)) if any(column)]
        if len(used) > _MOST_COLUMNS:
            sentence = gettext_noop("Paste at most %(most)s columns.")
            raise Refusal("too_big", sentence, field="text", most=_MOST_COLUMNS)
        self.rows = {
            number: [row[at] for at in used]
            for number, row in enumerate(rows[top + 1 :], start=top + 2)
            if any(row) and (top < 0 or row != rows[top])
        }
        if len(self.rows) > _MOST_ROWS:
            sentence = gettext_noop("Paste at most %(most)s rows.")
            raise Refusal("too_big", sentence, field="text", most=_MOST_ROWS)
        self.columns = list(zip(*self.rows.values(), strict=True))
        self.headings = [rows[top][at] if top >= 0 else "" for at in used]
        self.roles = self._by_heading() if top >= 0 else self._by_content()

    def lines(self, roles: Sequence[str]) -> list[Line]:
        """Leaves out rows with no name, such as spare numbers, and a count at the foot."""
        lines: list[Line] = []
        for number, row in self.rows.items():
            cells = list(zip(roles, row, strict=True))
            name = " ".join(cell for role, cell in cells if role == "name" and cell)
            if is_blank(name) or any(_TOTAL.fullmatch(match_key(c)) for c in (row[0], name)):
                continue
            lines.append(line := Line(number, name))
            try:
                check_name(name, "text", MAX_NAME)
                line.details = {r: _value(r, c) for r, c in cells if r not in ("", "name") and c}
                line.member = _member(_value("name", name), line.member_number)
                if not line.member:
                    check_new_number(line.member_number)
                _check_is_new(line, lines[:-1])
            except Refusal as refusal:
                line.problem = error_message(refusal)
        return lines

    def sample(self, at: int) -> str:
        """A column's heading and first cells, by which the organiser knows it."""
        cells = [self.headings[at], *self.columns[at][:2]]
        return Truncator(", ".join(filter(None, cells))).chars(30)

    def _by_heading(self) -> list[str]:
        """A name can be in two columns. For anything else, the first column stands."""
        roles = list(map(_role, self.headings))
        return [r if r == "name" or r not in roles[:at] else "" for at, r in enumerate(roles)]

    def _by_content(self) -> list[str]:
        """The first column of words has the names, and figures before it are the numbers."""
        is_words = [2 * sum(map(_is_words, c)) > sum(map(bool, c)) for c in self.columns]
        at = is_words.index(True) if True in is_words else -1
        return [{at: "name", at - 1: "number"}.get(n, "") for n in range(len(self.columns))]


def _role(heading: str) -> str:
    bare = re.sub(r"\(.*\)|, ?in pt|:$", "", plain(heading))
    own = (role for role, words in _HEADINGS.items() if re.fullmatch(words, member_key(bare)))
    return next(own, _FROM_ROSTER.get(meaning_of(heading), ""))


def _is_words(cell: str) -> bool:
    return bool(cell) and number_in(cell) is None


def _number_and_name(line: str) -> list[str]:
    found = re.fullmatch(r"(\d+)[.．)）]?\s+(.+)", line.strip())
    return [found[1], found[2]] if found else ["", line.strip()]


def _value(role: str, cell: str) -> Any:
    if is_error(cell):
        raise Refusal("bad_input", gettext_noop("“%(text)s” is a formula’s error."), text=cell)
    if role not in ("number", "handicap"):
        check_name(
            cell, "text", {"team": MAX_TEAM_NAME, "country": MAX_COUNTRY}.get(role, MAX_NAME)
        )
        return "" if is_blank(cell) else cell
    amount = Decimal(0) if is_blank(cell) else number_in(cell)
    if role == "number":
        if amount is None or amount % 1 or not 1 <= amount <= MAX_NUMBER:
            sentence = gettext_noop("“%(text)s” is not a number from 1 to %(most)s.")
            raise Refusal("bad_input", sentence, text=cell[:20], most=MAX_NUMBER)
        return int(amount)
    if amount is None or amount * 10 % 1 or abs(amount) > MOST_HANDICAP:
        sentence = gettext_noop("“%(text)s” is not a handicap in pt, such as 10 or -7.5.")
        raise Refusal("bad_input", sentence, text=cell[:20])
    return int(amount * POINTS_PER_PT)


def _member(name: str, number: str) -> Member | None:
    """A number on the roster only tells those of one name apart."""
    holder = find_by_number(number) if number else None
    return holder if holder and is_known_as(holder.pk, name) else find_member(name)


def _check_is_new(line: Line, earlier: list[Line]) -> None:
    who = line.member or member_key(line.name)
    guests_number = None if line.member else number_key(line.member_number)
    for other in earlier:
        if who == (other.member or member_key(other.name)):
            line.problem = _(
                "The same person is on line %(line)s. For another of that name, add a word."
            ) % {"line": other.number}
        elif other.details.get("number") == line.details.get("number", 0) or (
            guests_number and not other.member and guests_number == number_key(other.member_number)
        ):
            line.problem = _("Line %(line)s has the same number.") % {"line": other.number}
