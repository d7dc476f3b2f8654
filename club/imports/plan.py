"""What importing a file would do, under a rule and beside the ledger. Nothing is written here."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from django.utils.translation import gettext_noop

from club.base.dates import Month
from club.base.text import error_message, match_key
from club.imports.balance import UNITS
from club.imports.choices import Choices, ImportProblem
from club.imports.known import StoredGames, figures_key, signature
from club.imports.people import People, Person
from club.imports.source import SheetGame, Source
from club.imports.stated import StatedResults
from club.ledger.models import MonthClose, RuleSet
from club.ledger.month_close import check_open
from club.ledger.played_at import check_has_come
from club.ledger.privacy import days_of_erasure
from club.ledger.redaction import Erasure, Spelling
from club.members.models import Club, Member
from scoring import Game, Refusal, Rules, Settlement
from scoring.figures import POINTS_PER_PT, STEP
from scoring.places import ties_by_seat
from scoring.shapes import tenths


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
        return self.game.points or self.game.stated_results or ()

    @property
    def seats(self) -> list[tuple[str, int | None, int]]:
        points = self.game.points or [None] * len(self.people)
        return list(zip((each.name for each in self.people), points, self.results, strict=True))


@dataclass
class Plan:
    source: Source
    choices: Choices
    people: People
    problems: list[ImportProblem]
    new: list[PlannedGame] = field(default_factory=list)
    known: int = 0  # games that the ledger has already
    unbalanced: int = 0  # accepted or not
    # New games, each with the game in the ledger that it resembles.
    perhaps_edited: list[tuple[PlannedGame, int]] = field(default_factory=list)
    perhaps_renamed: list[tuple[PlannedGame, int]] = field(default_factory=list)

    @property
    def is_ready(self) -> bool:
        return not self.source.questions and (self.choices.skip_bad_rows or not self.problems)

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


def start_of(rules: RuleSet | Rules) -> int:
    return (rules.newest_first[0].rules if isinstance(rules, RuleSet) else rules).start


def plan_import(source: Source, choices: Choices, rules: RuleSet | Rules) -> Plan:
    return _Planner(source, choices, rules).plan()


class _Planner:
    def __init__(self, source: Source, choices: Choices, rules: RuleSet | Rules) -> None:
        self.result = Plan(source, choices, People(choices.same_as), list(source.problems))
        self.chosen, self.stated = rules, StatedResults()
        self.rule_sets = {each.key: each for each in RuleSet.objects.all()}
        self.rules_found: dict[tuple[str, int, date], tuple[RuleSet | Rules, Rules]] = {}
        self.offsets = {id(source.sheets[at]): scale.offset for at, scale in source.scales.items()}
        self.today = Club.load().today()
        self.closed = set(MonthClose.objects.filter(is_closed=True).values_list("month", flat=True))

    def plan(self) -> Plan:
        plan = self.result
        dated = [(found, found.day) for found in plan.source.games if found.day]
        if not dated:
            return plan
        known = StoredGames(min(day for _found, day in dated), max(day for _found, day in dated))
        self.stated.learn((found, self._rules(found, day)[1]) for found, day in dated[:200])
        settled = []
        for found, day in dated:
            with self._noting_problem(found):
                settled.append(self._settle(found, day))
        seat_erased_members(settled, plan.people, known)
        for planned in settled:
            with self._noting_problem(planned.found):
                self._add(planned, known)
        self._find_resemblances(known)
        positions = {id(sheet): at for at, sheet in enumerate(plan.source.sheets)}
        plan.problems.sort(key=lambda each: (positions[id(each.where.sheet)], each.where.line))
        self._compare_totals()
        return plan

    @contextmanager
    def _noting_problem(self, found: SheetGame) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.result.problems.append(ImportProblem(found.where, error_message(refusal)))

    def _find_resemblances(self, known: StoredGames) -> None:
        plan, by_figures = self.result, known.left_over_by_figures()
        for planned in plan.new if by_figures else ():
            ids = [each.member.pk for each in planned.people if each.member]
            if game := known.left_over(planned.day, ids):
                plan.perhaps_edited.append((planned, game))
            elif game := by_figures.get(figures_key(planned.day, planned.figures)):
                plan.perhaps_renamed.append((planned, game))

    def _rules(self, found: SheetGame, day: date) -> tuple[RuleSet | Rules, Rules]:
        asked = (found.rule_name, len(found.names), day)
        if asked not in self.rules_found:
            self.rules_found[asked] = self._find_rules(*asked)
        return self.rules_found[asked]

    def _find_rules(self, name: str, players: int, day: date) -> tuple[RuleSet | Rules, Rules]:
        """The row's own rule set if the club has it, else the chosen rule, else any that fits."""
        named = [self.rule_sets.get(match_key(name))] if name else []
        in_use = [each for each in self.rule_sets.values() if not each.is_retired]
        fitting = (
            each for each in (*named, self.chosen, *in_use) if each and each.players == players
        )
        rules = next(fitting, self.chosen)
        return rules, rules.version_on(day).rules if isinstance(rules, RuleSet) else rules

    def _settle(self, found: SheetGame, day: date) -> PlannedGame:
        chosen, rules = self._rules(found, day)
        people = [self.result.people.named(name) for name in found.names]
        if len(set(people)) < len(people):
            twice = next(each for each in people if people.count(each) > 1)
            raise Refusal("bad_input", gettext_noop("%(name)s is in two seats."), name=twice.name)
        # Three figures that don't add up are a four-player game with one missing.
        is_other_size = len(people) != self.chosen.players and not found.where.sheet.is_ours
        game, settlement, by_rule = self._checked(found, rules, is_other_size)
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

    def _add(self, planned: PlannedGame, known: StoredGames) -> None:
        game, plan = planned.game, self.result
        ids = [each.member.pk if each.member else each for each in planned.people]
        if known.take(signature(planned.day, ids, planned.figures)):
            plan.known += 1
        else:
            check_has_come(planned.day, self.today)
            if Month.of(planned.day).code in self.closed:
                check_open([planned.day])
            plan.new.append(planned)
        offset = self.offsets[id(planned.found.where.sheet)]
        results, points, stated = planned.results, game.points, game.stated_results
        for seat, person in enumerate(planned.people):
            person.games += 1
            person.total += results[seat]
            person.table_points += points[seat] - offset if points else 0
            person.written += tenths(stated[seat]) * STEP if stated else 0

    def _compare_totals(self) -> None:
        """Sets each person's `sheet_total`, if every sheet that is used has totals."""
        source = self.result.source
        used = {at: sheet for at, sheet in enumerate(source.sheets) if sheet.is_used}
        if not all(sheet.totals for sheet in used.values()):
            return
        for at, sheet in used.items():
            scale, is_results = (
                source.scales[at],
                bool(sheet.layout and "result" in sheet.layout.roles),
            )
            for name, total in sheet.totals.items():
                try:
                    person = self.result.people.named(name)
                except Refusal:
                    continue
                per_unit = POINTS_PER_PT // scale.per_pt if is_results else UNITS.get(scale.unit, 1)
                person.sheet_total = (person.sheet_total or 0) + round(total * per_unit)
                person.sums_points = not is_results


def seat_erased_members(games: Sequence[PlannedGame], people: People, known: StoredGames) -> None:
    """Puts the erased member in place of the name, so that no game is doubled and no name returns.

    A name that is theirs in one game is theirs in the file's other games up to the day of the
    erasure, unless another member bore it by then. After that day it is someone new.
    """
    meant: dict[Person, Member] = {}
    for game in games:
        ids = [person.member.pk if person.member else None for person in game.people]
        for seat, member in known.erased_seats(game.day, ids, game.figures).items():
            meant[game.people[seat]] = member
            game.people[seat] = people.of_member(member)
    if not meant:
        return
    last_days = days_of_erasure()
    for game in games:
        for seat, person in enumerate(game.people):
            if person not in meant:
                continue
            member = meant[person]
            day, last_number = last_days.get(member.pk) or (known.last_day_of(member), member.pk)
            is_free = person.member is None or person.member.pk > last_number
            if is_free and game.day <= day and people.of_member(member) not in game.people:
                game.people[seat] = people.of_member(member)
                erasure = Erasure(frozenset(), (Spelling(person.name, "name"),))
                game.found = replace(game.found, note=erasure.redact(game.found.note))
