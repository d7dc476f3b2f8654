"""What importing a file would do, under a rule and beside the ledger. Nothing is written here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from functools import cache, cached_property
from itertools import compress

from django.utils.translation import gettext, gettext_noop

from club.base.dates import Month
from club.base.text import check_line, match_key
from club.imports.accounting.sums import TotalCheck
from club.imports.accounting.totals import settled_figures
from club.imports.changed import ChangedRow, NewAdjustment, match_adjustments, match_games
from club.imports.choices import Choices, ImportProblem, ImportQuestion, noting
from club.imports.erased import seat_erased_members
from club.imports.known import StoredGame, StoredGames
from club.imports.overlap import without_overlap
from club.imports.own_rules import fitted_to
from club.imports.people import People, Person
from club.imports.shapes.layout import ROLES
from club.imports.source import SheetGame, Source
from club.imports.stated import StatedResults
from club.ledger.models import MAX_NOTE, MonthClose, RuleSet
from club.ledger.month_close import check_open
from club.ledger.played_at import check_has_come
from club.members.models import Club
from scoring import Game, Refusal, Rules, Settlement, preset
from scoring.game import SEATS
from scoring.places import ties_by_seat
from scoring.presets import DEFAULT


@dataclass(slots=True)
class PlannedGame:
    found: SheetGame
    day: date
    people: list[Person]
    game: Game
    rules: RuleSet | Rules
    results: tuple[int, ...]
    by_rule: tuple[int, ...] | None  # where the sheet's results differ from the rule's
    shares_a_tie: bool

    @property
    def figures(self) -> Sequence[int | Decimal]:
        """The points, or else the results: what matches the game to one in the ledger."""
        return self.game.points or self.game.stated_results or self.game.places or ()

    @property
    def player_ids(self) -> list[object]:
        """Each player's id, or the `Person` who has none yet."""
        return [each.member.pk if each.member else each for each in self.people]

    @property
    def seats(self) -> list[tuple[str, int | None, int]]:
        points = self.game.points or [None] * len(self.people)
        return list(zip((each.name for each in self.people), points, self.results, strict=True))

    @property
    def events(self) -> list[tuple[str, str]]:
        """Each event's name, and whose it is."""
        game = self.game
        seats = {
            "yakitori": game.yakitori,
            "yakuman": [won.winner for won in game.yakuman],
            "busted_by": game.busted_by.values(),
            "chombo": compress(SEATS, game.chombo or ()),
            "chips": compress(SEATS, game.chips or ()),
        }
        found = [(str(ROLES[role]), seat) for role, held in seats.items() for seat in held]
        if game.events:
            rules = (
                self.rules
                if isinstance(self.rules, Rules)
                else self.rules.version_on(self.day).rules
            )
            names = {each.key: each.name for each in rules.events}
            found += [(names[each.key], each.seat) for each in game.events]
        return [(label, self.people[SEATS.index(seat)].name) for label, seat in found]


@dataclass
class Plan:
    source: Source
    choices: Choices
    people: People
    problems: list[ImportProblem]
    questions: list[ImportQuestion]
    rules: RuleSet | Rules
    new: list[PlannedGame] = field(default_factory=list)
    adjustments: list[NewAdjustment] = field(default_factory=list)  # new ones
    checks: list[TotalCheck] = field(default_factory=list)  # of the file's own totals
    known: int = 0  # games that the ledger has already
    overlap: int = 0  # games that the files have more than once
    unbalanced: int = 0  # accepted or not
    remarks: dict[str, None] = field(default_factory=dict)  # each once, in order
    voided: int = 0  # of the known games: those that were voided here
    changed: list[ChangedRow] = field(default_factory=list)  # if answered "add", also among the new
    gone: list[int] = field(default_factory=list)  # games that an earlier form of the file had

    @cached_property
    def rule_sets(self) -> dict[str, RuleSet]:
        return {each.key: each for each in RuleSet.objects.all()}

    def rules_for(self, name: str, players: int) -> RuleSet | Rules:
        """The club's rule set of that name, else the chosen rule, else any that fits."""
        named = [self.rule_sets.get(match_key(name))] if name else []
        in_use = [each for each in self.rule_sets.values() if not each.is_retired]
        offered = (*named, self.rules, *in_use, preset(DEFAULT))
        return next((each for each in offered if each and each.players == players), self.rules)

    @property
    def replacements(self) -> list[ChangedRow]:
        return [row for row in self.changed if row.answer == "replace"]

    @property
    def new_spellings(self) -> list[Person]:
        """The members for whom a spelling is to be remembered."""
        told = (each for each in self.people if each.member and each.games)
        return [each for each in told if each.has_new_aliases]

    @property
    def has_work(self) -> bool:
        return bool(self.new or self.adjustments or self.replacements or self.new_spellings)

    @property
    def is_ready(self) -> bool:
        return not self.questions and (self.choices.skip_bad_rows or not self.problems)

    @property
    def differences(self) -> list[TotalCheck]:
        return [check for check in self.checks if not check.agrees]

    @property
    def is_misread(self) -> bool:
        """True if so many games don't add up that the reading or the rule must be wrong."""
        return self.unbalanced > max(2, len(self.source.games) / 2)

    @property
    def can_skip(self) -> bool:
        """Whether skipping the bad rows is worth offering."""
        return bool(self.new or self.known or self.changed) and not self.is_misread

    @property
    def newcomers(self) -> list[Person]:
        return [person for person in self.people if person.member is None and person.games]

    @property
    def by_total(self) -> list[Person]:
        return sorted((each for each in self.people if each.games), key=lambda each: -each.total)

    @property
    def differing(self) -> list[PlannedGame]:
        return [planned for planned in self.new if planned.by_rule]

    @property
    def shared_ties(self) -> list[PlannedGame]:
        return [planned for planned in self.new if planned.shares_a_tie]


def plan_import(source: Source, choices: Choices, rules: RuleSet | Rules) -> Plan:
    return _Planner(source, choices, rules).plan()


class _Planner:
    def __init__(self, source: Source, choices: Choices, rules: RuleSet | Rules) -> None:
        people = People(choices.same_as)
        self.result = Plan(source, choices, people, [*source.problems], [*source.questions], rules)
        self.chosen, self.stated = rules, StatedResults()
        self._rules_on = cache(self._find_rules)
        self.notes_figures = any(
            source.totals or each.layout.columns("running", "uma") for each in source.tables
        )
        self.moves: dict[date, date] = {}  # the new day of each evening whose date was edited
        self.today = Club.load().today()
        self.closed = set(MonthClose.objects.filter(is_closed=True).values_list("month", flat=True))

    def plan(self) -> Plan:
        plan = self.result
        if dated := [(found, found.day) for found in plan.source.games if found.day]:
            self._plan_games(dated)
        self._plan_adjustments()
        for person in plan.people if plan.source.guests else ():
            person.is_marked_guest = person.name in plan.source.guests
        for person in plan.people if plan.source.staff else ():
            person.is_marked_staff = person.name in plan.source.staff
        if unanswered := sum(not row.answer for row in plan.changed):
            sentence = gettext("Rows that look like edited forms of earlier ones: %(count)s.")
            plan.questions.append(ImportQuestion("changed", sentence % {"count": unanswered}))
        typed = (x.people for x in plan.new if not (x.found.online or x.found.is_ours))
        if sentence := plan.people.question(typed):  # Handles are asked about by themselves.
            plan.questions.append(ImportQuestion("same", sentence))
        plan.problems.sort(key=lambda each: each.where)
        plan.checks, unexplained = plan.source.account(plan.people.identify)
        plan.questions += unexplained
        if plan.differences and not plan.choices.accept_totals:
            sentence = gettext("Totals in the file that differ from its games: %(count)s.")
            plan.questions.append(
                ImportQuestion("accept_totals", sentence % {"count": len(plan.differences)})
            )
        return plan

    def _plan_games(self, dated: Sequence[tuple[SheetGame, date]]) -> None:
        days = {each for found, day in dated for each in (day, found.written_day) if each}
        # An online game is known by its time, also after the club has moved its day's end.
        margin = timedelta(days=any(found.online for found, _day in dated))
        known = StoredGames(min(days) - margin, max(days) + margin)
        self.stated.learn((found, self._rules(found, day)[1]) for found, day in dated[:200])
        settled = []
        for found, day in dated:
            with noting(found.where, self.result.problems):
                settled.append(self._settle(found, day))
        seat_erased_members(settled, self.result.people, known)
        plan, read, settled = self.result, len(settled), without_overlap(settled)
        plan.overlap, matches = read - len(settled), match_games(settled, known)
        plan.known, plan.voided = len(matches.known), matches.voided
        plan.gone = [] if plan.problems else matches.gone  # A bad row may be such a game's.
        for at, planned in enumerate(settled):
            with noting(planned.found.where, plan.problems):
                if at in matches.edited:
                    self._change(planned, matches.edited[at])
                elif at not in matches.known:
                    self._check_new(planned)
                    plan.new.append(planned)
                for person, result in zip(planned.people, planned.results, strict=True):
                    person.games += 1
                    person.total += result

    def _check_new(self, planned: PlannedGame) -> None:
        check_has_come(planned.day, self.today)
        check_line(planned.found.note, "note", MAX_NOTE)
        self._check_open(planned.day)

    def _check_open(self, day: date) -> None:
        if self.closed and Month.of(day).code in self.closed:
            check_open([day])

    def _ask(self, row: ChangedRow) -> str:
        choices = self.result.choices
        row.answer = choices.changed_rows.get(row.key, choices.changed)
        self.result.changed.append(row)
        return row.answer

    def _change(self, planned: PlannedGame, game: StoredGame) -> None:
        row = ChangedRow(str(game.pk), planned.found.where, planned=planned, game=game.pk)
        self.moves[game.versions[-1].day] = planned.day
        if (answer := self._ask(row)) not in ("add", "replace"):
            return
        row.answer = "keep"  # What it comes to if it is a bad row, and skipped.
        self._check_new(planned)
        if answer == "add":
            self.result.new.append(planned)
        else:
            self._check_open(game.versions[0].day)
        row.answer = answer

    def _plan_adjustments(self) -> None:
        plan, found = self.result, []
        for each in plan.source.adjustments:
            with noting(each.where, self.result.problems):
                found.append((each, plan.people.named(each.name)))
        new, changed = match_adjustments(found, self.moves) if found else ([], [])
        for row in changed:
            if self._ask(row) == "replace":
                row.answer = "keep"  # What it comes to if it is a bad row, and skipped.
                with noting(row.where, plan.problems):
                    check_open(each.day for each in row.old_adjustments)
                    check_open([row.adjustments[0][0].day])
                    row.answer = "replace"
            new += row.adjustments if row.answer in ("add", "replace") else []
        for each, person in new:
            with noting(each.where, self.result.problems):
                self._check_open(each.day)
                plan.adjustments.append((each, person))

    def _rules(self, found: SheetGame, day: date) -> tuple[RuleSet | Rules, Rules]:
        return self._rules_on(found.rule_name, len(found.names), day)

    def _find_rules(self, name: str, players: int, day: date) -> tuple[RuleSet | Rules, Rules]:
        rules = self.result.rules_for(name, players)
        return rules, rules.version_on(day).rules if isinstance(rules, RuleSet) else rules

    def _settle(self, found: SheetGame, day: date) -> PlannedGame:
        chosen, rules = self._rules(found, day)
        people = [self.result.people.named(name) for name in found.names]
        if len(set(people)) < len(people):
            twice = next(each for each in people if people.count(each) > 1)
            raise Refusal("bad_input", gettext_noop("%(name)s is in two seats."), name=twice.name)
        # Three figures that don't add up are a four-player game with one missing.
        is_other_size = len(people) != self.chosen.players and not found.is_ours
        if found.is_ours:
            found, remarks = fitted_to(rules, chosen.name, found)
            self.result.remarks |= dict.fromkeys(remarks)
        game, settlement, by_rule = self._checked(found, rules, is_other_size)
        if found.raw and self.notes_figures:
            found.raw.settled = settled_figures(found.names, game, settlement, rules.start)
        ties = [] if game.seats_known or not game.points else ties_by_seat(game.points, rules)
        is_shared = any(settlement.places[tied[0]] == settlement.places[tied[1]] for tied in ties)
        return PlannedGame(found, day, people, game, chosen, settlement.results, by_rule, is_shared)

    def _checked(
        self, found: SheetGame, rules: Rules, is_other_size: bool
    ) -> tuple[Game, Settlement, tuple[int, ...] | None]:
        try:
            return self.stated.settle(found, found.game, rules)
        except Refusal as refusal:
            if refusal.code not in ("unbalanced", "seat_count"):
                raise
            if is_other_size or refusal.code == "seat_count":
                sentence = gettext_noop(
                    "It has %(found)s players, but the rule is for %(players)s. "
                    "If that is no mistake, add a rule set for %(found)s."
                )
                counts = {"found": len(found.names), "players": self.chosen.players}
                raise Refusal("seat_count", sentence, field="", **counts) from None
            self.result.unbalanced += 1
            if not self.result.choices.accept_unbalanced:
                raise
        return self.stated.settle(found, found.game.model_copy(update={"unbalanced": True}), rules)
