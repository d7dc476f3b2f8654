"""Which member each row of a roster is: the one with its number, or else the one with its name."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from club.base.text import match_key, member_key
from club.imports.roster.reading import Row
from club.members.models import Alias, Member
from club.members.roster import number_key

NEW = "new"  # as an answer, beside members' ids


@dataclass
class Match:
    row: Row
    member: Member | None = None  # None for someone new
    keeps_number: bool = False  # the row's is only another form of theirs, or an earlier one
    may_rename: bool = False
    question: str = ""
    choices: list[Member] = field(default_factory=list)
    answer: str = ""  # empty while the question is open
    problem: str = ""

    @property
    def name(self) -> str:
        return str(self.row.values.get("name") or "")

    @property
    def number(self) -> str:
        return str(self.row.values.get("number") or "")


def bare(number: str) -> str:
    """The number as Excel would leave it: 007 and 7.0 are both 7."""
    key = (number_key(number) or "").removesuffix(".0")
    return key.lstrip("0") or key[:1] if key.isdecimal() else key


class _Known:
    """The members whom these rows could mean. No others are loaded."""

    def __init__(self, matches: Sequence[Match]) -> None:
        names = {member_key(each.name) for each in matches}
        numbers = {number_key(each.number) for each in matches} - {None}
        members = Member.objects.filter(is_withdrawn=False).select_related("merged_into", "group")
        self.by_number = members.in_bulk(numbers, field_name="number_key")
        self.by_name: defaultdict[str, list[Member]] = defaultdict(list)
        for member in {*members.filter(key__in=names), *members.filter(name_key__in=names)}:
            for key in {member_key(member.label), member.name_key}:
                self.by_name[key].append(member)
        aliases = Alias.objects.filter(key__in=names).select_related("member__merged_into")
        self.by_alias = {alias.key: alias.member for alias in aliases}
        self.padded: defaultdict[str, list[Member]] = defaultdict(list)
        if any(each.row.was_figure for each in matches):
            for member in members.filter(number_key__startswith="0"):
                self.padded[bare(member.number)].append(member.current)

    def named(self, name: str) -> list[Member]:
        """Everyone of this name, or else whoever once had it."""
        key = member_key(name)
        found = self.by_name.get(key) or filter(None, [self.by_alias.get(key)])
        return sorted({each.current for each in found}, key=lambda each: each.pk)


def match_rows(rows: Sequence[Row], answers: Mapping[int, str]) -> list[Match]:
    """`answers` are by line. Numbers go first, so that no name takes a numbered row's member."""
    matches = [Match(row) for row in rows]
    known = _Known(matches)
    for match in matches:
        _by_number(match, known)
    taken = {match.member for match in matches}
    rest = [match for match in matches if not (match.member or match.problem)]
    namesakes = Counter(member_key(match.name) for match in rest)
    for match in rest:
        _by_name(match, known, taken, is_repeated=namesakes[member_key(match.name)] > 1)
        choices = {str(each.pk): each for each in match.choices}
        if match.question and (answer := answers.get(match.row.line, "")) in (NEW, *choices):
            match.answer, match.member = answer, choices.get(answer)
            match.keeps_number = bool(match.member and _lost_zeros(match, match.member))
    return matches


def _lost_zeros(match: Match, member: Member) -> bool:
    return bool(match.number) and number_key(match.number) == bare(member.number)


def _by_number(match: Match, known: _Known) -> None:
    holder, named = known.by_number.get(number_key(match.number)), known.named(match.name)
    same = [each for each in named if _lost_zeros(match, each)]
    if holder and (holder.current in named or not named):
        match.member, match.keeps_number = holder.current, True
        match.may_rename = not holder.merged_into_id
    elif len(same) == 1:
        match.member, match.keeps_number = same[0], True
    elif holder:
        sentence = _("The number %(number)s is %(holder)s’s, but %(name)s is another member.")
        names = {"holder": holder.current.label, "name": match.name}
        match.problem = sentence % {"number": match.number, **names}


def _by_name(match: Match, known: _Known, taken: set[Member | None], is_repeated: bool) -> None:
    named = known.named(match.name)
    free = [each for each in named if each not in taken]
    exact = [each for each in free if match_key(each.label) == match_key(match.name)]
    if exact and not match.number:
        match.member = exact[0]
    elif len(free) == 1 and not is_repeated and (len(named) == 1 or not free[0].number):
        match.member = free[0]
        if match.number and match.member.number:  # They are taken to be one, but it can be denied.
            match.question = _("A member of this name has another number.")
            match.choices, match.answer = free, str(free[0].pk)
    elif free:
        match.question, match.choices = _("Several people have this name."), free
    elif match.row.was_figure:
        padded = known.padded.get(number_key(match.number) or "", [])
        if choices := [each for each in padded if each not in taken]:
            match.question = _("Excel may have dropped the zeros of another member’s number.")
            match.choices, match.may_rename = choices, True
