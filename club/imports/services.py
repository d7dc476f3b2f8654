"""Recording a planned import in the ledger."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from club.base.bulk import BATCH, last_id
from club.imports.extras import SheetAdjustment
from club.imports.history import IMPORTED, withdraw_displaced
from club.imports.people import Person
from club.imports.plan import Plan, PlannedGame
from club.imports.replacing import details_in, replacement
from club.ledger import services
from club.ledger.adjustments import adjust, void_adjustment
from club.ledger.models import Adjustment, Revision, RuleSet, RuleVersion
from club.ledger.rule_sets import adopt
from club.members import roster
from club.members.changes import log_change, write_transaction
from club.members.models import MAX_REASON, Account, Alias, Change
from scoring import Rules
from scoring.shapes import is_one_line


def run_import(
    plan: Plan,
    by: Account | None,
    progress: Callable[[int], object],
    files: Sequence[str] = (),
    **about: object,
) -> Change | None:
    """Records the plan. Plan in the same transaction, or another import could add its games.

    `files` are the files' names. `about` is kept in the log with the import, and must hold none.
    """
    if not plan.has_work:
        return None
    replacing = {row.game: row.planned for row in plan.replacements if row.planned}
    games = [*plan.new, *replacing.values()]
    with write_transaction() as club:
        ids, made = _add_people(plan, games, by)
        presets = {id(each.rules): each.rules for each in games if isinstance(each.rules, Rules)}
        versions = {key: adopt(rules, by) for key, rules in presets.items()}
        made |= _adjust_all(plan, ids, by) | {"replaced": len(replacing)}
        about |= {key: value for key, value in made.items() if value}
        names = "".join(filter(is_one_line, " / ".join(files)))
        names = names if len(names) <= MAX_REASON else f"{names[: MAX_REASON - 1]}…"
        change = log_change(IMPORTED, by, names, games=len(games), **about)
        for start in range(0, len(plan.new), BATCH):
            entries = [_entry(each, ids, versions) for each in plan.new[start : start + BATCH]]
            services.record(entries, by, imported_by=change)
            progress(len(entries))
        said, numbers = details_in(plan) if replacing else set(), list(replacing)
        for start in range(0, len(numbers), BATCH):
            olds = Revision.objects.current().filter(game__in=numbers[start : start + BATCH])
            rows = ((old, replacing[old.game_id]) for old in olds)
            pairs = [
                (old, replacement(old, row, _entry(row, ids, versions), said, club))
                for old, row in rows
            ]
            services.supersede(pairs, change)
            withdraw_displaced({pk for old, _new in pairs for pk in old.players}, by)
    return change


def _add_people(
    plan: Plan, games: Iterable[PlannedGame], by: Account | None
) -> tuple[dict[Person, int], dict[str, object]]:
    """Returns everyone's id, and the members and aliases that were added, for an undo."""
    people = dict.fromkeys(person for planned in games for person in planned.people)
    people |= dict.fromkeys([*(person for _each, person in plan.adjustments), *plan.new_spellings])
    last_alias = last_id(Alias)
    ids = {person: member_id(person, by) for person in people}
    aliases = Alias.objects.filter(pk__gt=last_alias).values_list("pk", flat=True)
    return ids, {"members": [ids[x] for x in people if not x.member], "aliases": list(aliases)}


def _entry(
    planned: PlannedGame, ids: Mapping[Person, int], versions: Mapping[int, RuleVersion]
) -> services.GameEntry:
    return services.GameEntry(
        players=[ids[person] for person in planned.people],
        game=planned.game,
        rules=planned.rules if isinstance(planned.rules, RuleSet) else versions[id(planned.rules)],
        day=planned.day,
        time=planned.found.time,
        table=planned.found.table,
        note=planned.found.note,
        fees_stated=planned.found.is_ours,
        is_stored=True,
        key=planned.found.online.as_key() if planned.found.online else None,
    )


def _adjust_all(plan: Plan, ids: Mapping[Person, int], by: Account | None) -> dict[str, object]:
    replaced = [old.pk for row in plan.replacements for old in row.old_adjustments]
    for pk in replaced:
        void_adjustment(pk, by)
    added = [_adjust(each, ids[person], plan, by).pk for each, person in plan.adjustments]
    return {"adjustments": added, "replaced_adjustments": replaced}


def _adjust(found: SheetAdjustment, member: int, plan: Plan, by: Account | None) -> Adjustment:
    rules = plan.rules_for(found.rule_name, found.players or plan.rules.players)
    adjustment = Adjustment(
        member_id=member,
        rule_set=rules if isinstance(rules, RuleSet) else adopt(rules, by).rule_set,
        day=found.day,
        total=found.points,
        marks=found.marks,
    )
    return adjust(adjustment, by, found.reason[:MAX_REASON])


def member_id(person: Person, by: Account | None) -> int:
    member = person.member or roster.add_member(
        person.name, by, is_guest=person.is_guest, is_staff=person.is_marked_staff
    )
    for key, spelling in person.aliases.items():  # So that the next import needs no telling.
        Alias.objects.get_or_create(key=key, defaults={"member": member, "spelling": spelling})
    return member.pk
