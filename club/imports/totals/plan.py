"""What importing a file's totals would do to the ledger, and doing it."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from club.base.text import error_message
from club.imports.people import People, Person
from club.imports.services import member_id
from club.imports.totals.dating import Days
from club.imports.totals.lines import Problem
from club.imports.totals.reading import Answers, Reading, ReadTotal
from club.league.past import period_of
from club.league.periods import Period
from club.ledger import past_totals
from club.ledger.models import PastTotal, RuleSet
from club.ledger.month_close import check_open
from club.ledger.rule_sets import adopt, version_holding
from club.members.changes import write_transaction
from club.members.models import Account, Club, Member
from scoring import Refusal, Rules
from scoring.standings.past import past_tally
from scoring.standings.tally import Tally, sum_of


class Planned(NamedTuple):
    person: Person
    read: ReadTotal

    @property
    def member_id(self) -> int | None:
        return self.person.member.pk if self.person.member else None


class TotalsPlan:
    """Make it in the same transaction as `save`, or another import could add the same totals."""

    def __init__(self, data: bytes, answers: Answers, rules: Rules | RuleSet, club: Club) -> None:
        self.answers, self.given = answers, rules
        if isinstance(rules, RuleSet):
            self.rule_set: RuleSet | None = rules
            rules = rules.version_on(answers.day or club.today()).rules
        else:
            version = version_holding(rules)
            self.rule_set = version.rule_set if version else None
        self.players = rules.players
        self.reading = Reading(data, answers, rules, club)
        self.problems = self.reading.problems
        self.asked = self.reading.questions  # answered or not, by the field of `Answers`
        self.people = People(answers.same_as)
        self.read = list(self._with_people())
        self.known, self.new, self.earlier = self._compared()
        self.with_games = self._with_games()
        if answers.with_games == "skip":
            self._skip(self.with_games)
        self._ask()

    @property
    def questions(self) -> dict[str, str]:
        """Those that are still open."""
        is_answered = {
            "with_games": self.answers.with_games,
            "changed": self.replaced or (self.answers.changed and not self.must_replace),
        }
        return {key: text for key, text in self.asked.items() if not is_answered.get(key)}

    @property
    def is_ready(self) -> bool:
        return not (self.problems or self.questions or self.reading.unknown)

    @property
    def replaced(self) -> list[PastTotal]:
        return self.earlier if self.answers.changed == "replace" else []

    @cached_property
    def by_person(self) -> list[tuple[Person, Tally]]:
        """What the file gives each person, best first."""
        tallies = defaultdict(list)
        for person, read in self.read:
            tallies[person].append(past_tally(read.figures, self.players, read.parts))
        sums = ((person, sum_of(own)) for person, own in tallies.items())
        return sorted(sums, key=lambda pair: -pair[1].total)

    @property
    def newcomers(self) -> list[Person]:
        return [person for person in self.people if not person.member]

    @property
    def period(self) -> Period:
        days = [day for each in self.read for day in each.read.days]
        return period_of(min(days), max(days))

    @property
    def periods(self) -> list[str]:
        days = sorted({each.read.days for each in self.read if not each.read.parts})
        return [period_of(*pair).label for pair in days]

    @property
    def digest(self) -> str:
        """Stands for what would be saved, so that nothing is saved that was not previewed."""
        new = [(each.person.name, *each.read[2:]) for each in self.new]
        text = repr((new, [each.pk for each in self.replaced], str(self.rule_set)))
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def save(self, by: Account | None) -> None:
        with write_transaction():
            past_totals.void_totals([each.pk for each in self.replaced], by)
            if not self.new:
                return
            given = self.given
            rule_set = given if isinstance(given, RuleSet) else adopt(given, by).rule_set
            ids = {who: member_id(who, by) for who in dict.fromkeys(x.person for x in self.new)}
            members = Member.objects.in_bulk(ids.values())
            totals = [_total(x.read, members[ids[x.person]], rule_set) for x in self.new]
            past_totals.add_totals(totals, by)

    def _with_people(self) -> Iterator[Planned]:
        taken: dict[Person, list[Days]] = defaultdict(list)
        for read in self.reading.totals:
            try:
                person = self.people.named(read.name)
            except Refusal as refusal:
                self._note(read, error_message(refusal))
                continue
            if not read.parts and any(_overlap(read.days, days) for days in taken[person]):
                self._note(read, _("This member has another total for some of the same days."))
            taken[person] += [read.days] * (not read.parts)
            yield Planned(person, read)

    def _note(self, read: ReadTotal, sentence: str) -> None:
        if (problem := Problem(read.where, sentence, read.name)) not in self.problems:
            self.problems.append(problem)

    def _compared(self) -> tuple[list[Planned], list[Planned], list[PastTotal]]:
        """The totals that are stored already, the others, and the stored ones that they upset."""
        stored: dict[int | None, list[PastTotal]] = defaultdict(list)
        by_days: dict[tuple[int | None, Days], list[PastTotal]] = defaultdict(list)
        for total in PastTotal.objects.standing().filter(rule_set__players=self.players):
            stored[total.member.current_id].append(total)
            by_days[total.member.current_id, total.days].append(total)
        known, new, same = list[Planned](), list[Planned](), set[PastTotal]()
        for each in self.read:
            # Whatever their rule, so that the same file under another can't count twice.
            figures, alike = (
                (each.read.figures, each.read.parts),
                by_days[each.member_id, each.read.days],
            )
            twins = [total for total in alike if (total.figures, total.parts) == figures]
            (known if twins else new).append(each)
            same.update(twins)
        earlier = {
            total
            for each in new
            for total in stored[each.member_id]
            if total not in same and _overlap(each.read.days, total.days)
        }
        tables = {total.change_id for total in same | earlier}
        others = (x for own in stored.values() for x in own if x.change_id in tables)
        earlier.update(_moved([total for total in others if total not in same], new))
        return known, new, sorted(earlier, key=lambda total: total.pk)

    def _with_games(self) -> list[Planned]:
        kind = RuleSet(players=self.players)
        drafts = [(x, _total(x.read, x.person.member, kind)) for x in self.new if x.person.member]
        found = set(map(id, past_totals.with_games_too(draft for _each, draft in drafts)))
        return [each for each, draft in drafts if id(draft) in found]

    def _skip(self, skipped: Sequence[Planned]) -> None:
        """Counts for several evenings together go with any one of them."""
        gone, people = set(map(id, skipped)), {each.person for each in skipped}
        self.new = [
            x for x in self.new if id(x) not in gone and not (x.read.parts and x.person in people)
        ]
        kept = {each.member_id for each in self.new}
        left = {each.member_id for each in skipped} - kept
        self.earlier = [total for total in self.earlier if total.member.current_id not in left]

    def _ask(self) -> None:
        periods = defaultdict[Days, set[Person]](set)
        for person, read in self.read:
            periods[read.days].add(person)
        if sentence := self.people.question(periods.values()):
            self.asked["same"] = sentence
        if self.with_games:
            sentence = _(
                "Games are already entered for %(totals)s. If the totals include those games, "
                "they would count twice."
            )
            named = ((each.person.name, each.read.days) for each in self.with_games)
            self.asked["with_games"] = sentence % {"totals": _listed(named)}
        if self.earlier:
            sentence = _("There are past totals already that differ from these: %(totals)s.")
            named = ((x.member.current.label, x.days) for x in self.earlier)
            self.asked["changed"] = sentence % {"totals": _listed(named)}
        days = [x.read.days for x in self.new] + [x.days for x in self.replaced]
        try:
            check_open(first for first, last in days if first.replace(day=1) == last.replace(day=1))
        except Refusal as refusal:
            self.problems.append(Problem("", error_message(refusal)))

    @property
    def must_replace(self) -> bool:
        """Whether a new total has the very member, days and rule of a stored one."""
        new = {(each.member_id, each.read.days) for each in self.new}
        return any(
            (x.member.current_id, x.days) in new and x.rule_set == self.rule_set
            for x in self.earlier
        )


def _total(read: ReadTotal, member: Member, rule_set: RuleSet) -> PastTotal:
    (first, last), figures = read.days, {"figures": read.figures, "parts": read.parts}
    return PastTotal(member=member, rule_set=rule_set, first=first, last=last, **figures)


def _overlap(one: Days, other: Days) -> bool:
    return one[0] <= other[1] and other[0] <= one[1]


def _moved(absent: Iterable[PastTotal], new: Sequence[Planned]) -> Iterator[PastTotal]:
    """Those of an earlier import that the file now has under another date or another name."""
    figures = defaultdict(list)
    for each in new:
        for key in (each.member_id, each.read.days):
            figures[key].append(each.read.figures)
    for total in absent:
        keys = (total.member.current_id, total.days)
        if any(total.figures in figures[key] for key in keys):
            yield total


def _listed(totals: Iterable[tuple[str, Days]], most: int = 6) -> str:
    named = [f"{name} ({period_of(*days).label})" for name, days in totals]
    return " / ".join(named[:most] + ["…"] * (len(named) > most))
