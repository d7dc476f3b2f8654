import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from tqdm import tqdm

from club.base.commands import JanchoCommand
from club.imports import summary
from club.imports.changed_view import comparisons, gone_sentence, respelt_names
from club.imports.choices import CHANGED_ANSWERS
from club.imports.options import (
    add_import_options,
    add_reading_options,
    cells_flag,
    read_options,
    with_flags,
)
from club.imports.plan import Plan, plan_import
from club.imports.reading import read_for_club
from club.imports.services import run_import
from club.ledger.rule_names import rules_named
from club.ledger.rule_sets import default_rule_set
from club.members.changes import import_transaction
from scoring import Refusal
from scoring.figures import show_pt

_SWITCHES = {  # fields of `Choices`
    "accept_unbalanced": gettext_noop("take games that don't add up"),
    "accept_totals": gettext_noop("import although the file's totals differ"),
    "skip_bad_rows": gettext_noop("import the rest if some rows are bad"),
    "small_hours": gettext_noop("move games before the day's end to the evening before"),
}


class Command(JanchoCommand):
    help = gettext_noop("Import the games of sheets or online results: all new ones, or none.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_reading_options(parser)
        add_import_options(parser)
        changed = _("what to do with a row that looks like an edited form of an earlier game")
        parser.add_argument("--changed", choices=CHANGED_ANSWERS, default="", help=changed)
        forget = _("ignore what was said of earlier files of this shape")
        parser.add_argument("--forget", action="store_true", help=forget)
        for key, text in _SWITCHES.items():
            parser.add_argument(f"--{key.replace('_', '-')}", action="store_true", help=_(text))

    def word(self, refusal: Refusal) -> str:
        hint = " " + _("For a table of totals, use import_totals.")
        return super().word(refusal) + hint * (refusal.code == "no_games")

    def handle(self, *args: Any, **options: Any) -> None:
        flags = {key: options[key] for key in (*_SWITCHES, "changed")}
        uploads, choices = read_options(options, same_as=dict(options["same"]), **flags)
        rules = default_rule_set() if options["rules"] is None else rules_named(options["rules"])
        source, choices, recalled, memory = read_for_club(
            uploads, choices, rules, recall=not options["forget"]
        )
        summary.check_has_games(source)
        if recalled:
            said = {"options": " ".join(map(cells_flag, recalled[:10]))}
            self.stderr.write(_("Remembered from an earlier import: %(options)s") % said, str)
        with nullcontext() if options["dry_run"] else import_transaction():
            plan = plan_import(source, choices, rules)
            for line in (*_remarks(plan), *summary.warnings_of(plan), *plan.problems):
                self.stderr.write(str(line), str)
            if not plan.is_ready:
                raise CommandError(_why_not(plan))
            totals = list(_totals(plan))
            if not options["dry_run"]:
                with tqdm(total=len(plan.new), file=sys.stderr, disable=None, delay=1) as bar:
                    run_import(plan, None, bar.update, [x.name for x in uploads], reading=memory)
        self.stdout.write("\n".join([*totals, _outcome(plan, options["dry_run"])]))


def _remarks(plan: Plan) -> Iterator[str]:
    yield from summary.file_as_read(plan.source)
    for sheet in plan.source.sheets:
        for line in summary.sheet_as_read(plan.source, sheet):
            yield f"{sheet.name or _('Layout')}: {line}"
    yield from summary.findings(plan)
    for sentence, *offers in summary.lines_left_out(plan.source):
        flags = " | ".join(cells_flag(each[0]) for each in offers if each)
        yield f"{sentence} ({flags})" if flags else sentence
    if plan.adjustments:
        yield _("Adjustments to add: %(count)s.") % {"count": len(plan.adjustments)}
    yield from map(summary.difference, plan.differences)
    yield from _changes(plan)
    for planned in plan.differing:
        figures = {"own": " ".join(map(show_pt, planned.results)), "where": planned.found.where}
        figures["rule"] = " ".join(map(show_pt, planned.by_rule or ()))
        yield (
            _("%(where)s: the sheet's results (%(own)s) stand, though the rule gives %(rule)s.")
            % figures
        )
    for planned in plan.shared_ties:
        yield _("%(where)s: seats are unknown, so tied players share their place.") % {
            "where": planned.found.where
        }
    for handle, meant in plan.people.untied.values():
        if meant:
            yield _("From now on, “%(name)s” means %(member)s.") % {"name": handle, "member": meant}
    yield from plan.people.remarks(plan.newcomers)


def _changes(plan: Plan) -> Iterator[str]:
    compared = list(comparisons(plan.changed))
    yield from map(str, compared)
    for new, old in respelt_names(compared).items():
        sentence = _("“%(new)s” stands where “%(old)s” did. If they are one person, use --same.")
        yield sentence % {"new": new, "old": old}
    if plan.gone:
        yield f"{gone_sentence(plan)} ({', '.join(f'#{game}' for game in plan.gone[:100])})"


def _totals(plan: Plan) -> Iterator[str]:
    stated = summary.overall_totals(plan)
    for person in plan.by_total:
        remarks = [] if person.member else [_("new guest") if person.is_guest else _("new member")]
        if (check := stated.get(person)) and not check.agrees:
            total = summary.show_figure(check.stated)
            remarks.append(_("the sheet's total is %(total)s") % {"total": total})
        yield "\t".join([person.name, str(person.games), show_pt(person.total), *remarks])


def _why_not(plan: Plan) -> str:
    """Names the options that would help, and none whose result would be nonsense."""
    sentences = list(map(with_flags, plan.questions))
    if plan.choices.skip_bad_rows or not plan.problems:
        return "\n".join(sentences)
    words = [_("Nothing was imported. Bad rows: %(count)s.") % {"count": len(plan.problems)}]
    if plan.is_misread:
        words.append(
            _(
                "Most games don't add up, so the rule or the reading is wrong. "
                "See --rules and --unit."
            )
        )
    elif plan.unbalanced and not plan.choices.accept_unbalanced:
        sentence = _(
            "Games that don't add up: %(count)s. --accept-unbalanced takes them as they are."
        )
        words.append(sentence % {"count": plan.unbalanced})
    if plan.can_skip:
        words.append(_("--skip-bad-rows imports the rest."))
    return "\n".join([*sentences, " ".join(words)])


def _outcome(plan: Plan, is_dry_run: bool) -> str:
    sentence = (
        _("Games to import: %(new)s. Already in the ledger: %(known)s. Rows to skip: %(bad)s.")
        if is_dry_run
        else _("Games imported: %(new)s. Already in the ledger: %(known)s. Rows skipped: %(bad)s.")
    )
    counts = {"new": len(plan.new), "known": plan.known, "bad": len(plan.problems)}
    return " ".join([sentence % counts, *summary.changes_settled(plan)])
