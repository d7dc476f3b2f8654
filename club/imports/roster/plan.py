"""What a roster would add and change, and saving that: all of it, or nothing."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.text import check_name, error_message, match_key, member_key
from club.imports.roster.headings import LABELS, meaning_of
from club.imports.roster.matching import Match, match_rows
from club.imports.roster.reading import TICKS, Reading, at_line
from club.league.grades import starting
from club.members import groups, roster, status
from club.members.changes import write_transaction
from club.members.models import MAX_GROUP_NAME, MAX_NAME, Account, Group, Member
from scoring import Refusal

_FIELDS = {key: f"is_{key}" if key in TICKS else key for key in LABELS}
_BLANK = Member()
_TAGGED = re.compile(r"(.+?) ?[(（]([^(（]+)[)）]")


@dataclass(frozen=True)
class Answers:
    who: Mapping[int, str] = field(default_factory=dict)  # by line: see `match_rows`
    clears_empty: bool = False  # otherwise an empty cell leaves what is stored
    all_years: bool = False  # ended years take the changes of group, guest and staff too


class Difference(NamedTuple):
    label: str
    before: str
    after: str


@dataclass
class Entry:
    """One row, with the fields of `Member` that it sets. A group may not be saved yet."""

    line: int
    member: Member | None
    details: dict[str, Any]
    grade_names: Sequence[str]

    @property
    def label(self) -> str:
        """As it will be."""
        if self.member and "name" not in self.details:
            return self.member.label
        return Member(name=self.details["name"], tag=self.details.get("tag", "")).label

    @property
    def differences(self) -> list[Difference]:
        """For someone new, all but the name."""
        shown = []
        for key, name in _FIELDS.items():
            if name in self.details and (self.member or key != "name"):
                before = getattr(self.member, "label" if key == "name" else name, None)
                after = self.details[name]
                if key == "starting_grade":
                    names = dict(enumerate(self.grade_names))
                    before, after = before and names.get(before), names[after]
                shown.append(Difference(str(LABELS[key]), _text(before), _text(after)))
        return shown


def _text(value: object) -> str:
    return ("○" if value else "×") if isinstance(value, bool) else str(value or "–")


class RosterPlan:
    def __init__(self, reading: Reading, answers: Answers) -> None:
        self.reading, self.answers = reading, answers
        self.groups, self.problems = groups.groups_by_key(), list(reading.problems)
        self.grade_names, self.grades = starting.grade_names(), starting.positions_by_key()
        self.kept_cells = 0  # empty ones, which leave a stored value
        matches = match_rows(reading.rows, answers.who)
        self.questions = [each for each in matches if each.question]
        self.open_questions = [each for each in self.questions if not each.answer]
        entries = [*self._entries([x for x in matches if x.answer or not x.question])]
        self.new = [each for each in entries if not each.member]
        self.changed = [each for each in entries if each.member and each.details]
        self.unchanged = [each for each in entries if not each.details]
        self._tell_apart()
        self.new_groups = [group for group in self.groups.values() if not group.pk]
        try:
            groups.check_room_for(len(self.new_groups))
        except Refusal as refusal:
            self.problems.append(error_message(refusal))

    @property
    def is_ready(self) -> bool:
        return not (self.problems or self.open_questions)

    @property
    def digest(self) -> str:
        """Equal only for plans that do the same, so that what is saved is what was shown."""
        steps = [
            (x.member and x.member.pk, x.label, x.differences) for x in self.new + self.changed
        ]
        return hashlib.sha256(repr([steps, self.answers.all_years]).encode()).hexdigest()[:16]

    def remarks(self) -> Iterator[str]:
        if self.reading.unknown and self.reading.keys:
            yield _("Columns left out: %(names)s.") % {"names": ", ".join(self.reading.unknown)}
        if sheets := self.reading.other_sheets:
            yield _("Sheets left out: %(names)s.") % {"names": ", ".join(sheets)}
        if "starting_grade" in self.reading.keys and not self.grades:
            yield _(
                "The column of grades is left out. Switch grades on in the settings to keep it."
            )
        if self.new_groups:
            yield _("New groups: %(names)s.") % {"names": ", ".join(map(str, self.new_groups))}
        if count := self.kept_cells:
            yield _("Empty cells that leave a stored value as it is: %(count)s.") % {"count": count}

    def save(self, by: Account | None) -> None:
        with write_transaction():
            for group in self.new_groups:
                group.pk = groups.add_group(group.name, by).pk
                group.refresh_from_db()
            changes = [
                (x.member, x.details, self._in_past_too(x)) for x in self.changed if x.member
            ]
            roster.change_members(changes, by)
            roster.add_members([entry.details for entry in self.new], by)

    def _in_past_too(self, entry: Entry) -> set[str]:
        """A group that the roster brings describes the past too, for those who had none."""
        past = status.COLUMNS.keys() & entry.details if self.answers.all_years else set()
        had_none = entry.member and not entry.member.group_id
        return (
            past | {"group"} if had_none and entry.details.get("group") in self.new_groups else past
        )

    def _entries(self, matches: list[Match]) -> Iterator[Entry]:
        first: dict[object, Match] = {}  # by member, and by number
        for match in matches:
            number = None if match.keeps_number else roster.number_key(match.number)
            earlier = [first.setdefault(key, match) for key in (match.member, number) if key]
            twin = next((each for each in earlier if each is not match), None)
            if twin and twin.row.values == match.row.values and match.number:
                continue
            try:
                if problem := match.problem or _clash(match, twin):
                    self.problems.append(at_line(match.row.line, problem))
                else:
                    yield Entry(
                        match.row.line, match.member, self._details(match), self.grade_names
                    )
            except Refusal as refusal:
                self.problems.append(at_line(match.row.line, error_message(refusal)))

    def _details(self, match: Match) -> dict[str, Any]:
        values, stored = dict(match.row.values), match.member or _BLANK
        if (flag := meaning_of(values.get("group") or "")) in TICKS:  # a group called "Staff"
            values.setdefault(flag, True)
        values.pop("name", None)
        if not self.grades:
            values.pop("starting_grade", None)
        elif grade := values.get("starting_grade"):
            values["starting_grade"] = self._grade(grade)
        details = _name(match)
        for key, value in values.items():
            name = _FIELDS[key]
            if value is None and getattr(stored, name) and not self.answers.clears_empty:
                self.kept_cells += 1
            elif not (key == "number" and match.keeps_number):
                new = self._group(value) if key == "group" else value or getattr(_BLANK, name)
                if new != getattr(stored, name):
                    details[name] = new
        roster.check_details(details)
        return details

    def _grade(self, name: str) -> int:
        if starting.name_key(name) not in self.grades:
            sentence = gettext_noop("The ladder has no grade called “%(name)s”.")
            raise Refusal("bad_input", sentence, name=name[:MAX_NAME])
        return self.grades[starting.name_key(name)]

    def _group(self, name: str | None) -> Group | None:
        if name and match_key(name) not in self.groups:
            check_name(name, "group", MAX_GROUP_NAME)
            self.groups[match_key(name)] = Group(name=name)
        return self.groups.get(match_key(name or ""))

    def _tell_apart(self) -> None:
        """New people of one name get their number after it, as no two can share a label."""
        named = [each for each in self.changed + self.new if "name" in each.details]
        uses = Counter(member_key(each.label) for each in named)
        held = Member.objects.filter(is_withdrawn=False, name_key__in=uses)
        uses.update(held.values_list("name_key", flat=True))
        for entry in self.new:
            if uses[member_key(entry.label)] > 1 and "number" in entry.details:
                entry.details.setdefault("tag", entry.details["number"])
        keys = [member_key(each.label) for each in named]
        taken = set(Member.objects.filter(key__in=keys).values_list("key", flat=True))
        for entry, key in zip(named, keys, strict=True):
            if key in taken:
                sentence = _("Two people would be called %(name)s. Give each a number.")
                self.problems.append(at_line(entry.line, sentence % {"name": entry.label}))
            taken.add(key)


def _clash(match: Match, twin: Match | None) -> str:
    if twin:
        sentence = _("Row %(row)s has the same number, or is the same person.")
        return sentence % {"row": twin.row.line}
    return "" if match.member or member_key(match.name) else _("There is no name.")


def _name(match: Match) -> dict[str, Any]:
    """Spaces and widths make no new name. Only a row's number can give a member another."""
    if member := match.member:
        is_same = member_key(match.name) in ("", member.name_key, member_key(member.label))
        return {} if is_same or not match.may_rename else {"name": match.name, "tag": ""}
    if len(match.name) > MAX_NAME and (parts := _TAGGED.fullmatch(match.name)):
        return {"name": parts[1], "tag": parts[2]}
    return {"name": match.name}
