from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.commands import JanchoCommand
from club.imports.files import MAX_FILE_BYTES
from club.imports.roster.headings import LABELS
from club.imports.roster.plan import Answers, RosterPlan
from club.imports.roster.reading import NO_HEADINGS, at_line, read_roster
from club.members.changes import import_transaction

_MOST_OBSTACLES = 50


class Command(JanchoCommand):
    help = gettext_noop("Import a roster of members: all of it, or none.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", help=_("an .xlsx, .xls, .ods, CSV or TSV file"))
        add("--dry-run", action="store_true", help=_("only say what would be imported"))
        column = _("what a heading means: %(keys)s") % {"keys": ", ".join(LABELS)}
        add("--column", nargs=2, action="append", metavar=("HEADING", "KEY"), help=column)
        add("--clear-empty", action="store_true", help=_("an empty cell clears what is stored"))
        past = _("changes of group, guest and staff hold for the past too")
        add("--all-years", action="store_true", help=past)

    def handle(self, *args: Any, **options: Any) -> None:
        meanings = dict(options["column"] or ())
        if not set(meanings.values()) <= LABELS.keys():
            raise CommandError(_("--column takes one of: %(keys)s.") % {"keys": ", ".join(LABELS)})
        with Path(options["file"]).open("rb") as file:
            reading = read_roster(file.read(MAX_FILE_BYTES + 1), meanings)
        if reading.is_bare_list:  # Nobody would see a heading become a member.
            raise CommandError(_(NO_HEADINGS))
        answers = Answers(clears_empty=options["clear_empty"], all_years=options["all_years"])
        with nullcontext() if options["dry_run"] else import_transaction():
            plan = RosterPlan(reading, answers)
            for remark in plan.remarks():
                self.stderr.write(remark, str)
            if not plan.is_ready:
                obstacles = [*plan.problems, *_questions(plan)][:_MOST_OBSTACLES]
                raise CommandError("\n".join([_("Nothing was imported."), *obstacles]))
            report = [*_report(plan, options["dry_run"])]
            if not options["dry_run"]:
                plan.save(None)
        self.stdout.write("\n".join(report))


def _questions(plan: RosterPlan) -> Iterator[str]:
    advice = _("Is it %(names)s? Import the file on the page, which lets you choose.")
    for match in plan.open_questions:
        names = " / ".join(f"{each.label} {each.number}".strip() for each in match.choices)
        yield at_line(match.row.line, f"{match.question} {advice % {'names': names}}")


def _report(plan: RosterPlan, is_dry_run: bool) -> Iterator[str]:
    for entry in plan.new:
        yield f"+ {entry.label} {entry.details.get('number', '')}".rstrip()
    for entry in plan.changed:
        changes = (f"{label}: {before} → {after}" for label, before, after in entry.differences)
        yield f"* {entry.label} ({', '.join(changes)})"
    counts = {"new": len(plan.new), "changed": len(plan.changed), "same": len(plan.unchanged)}
    yield _("New: %(new)s. Changed: %(changed)s. Unchanged: %(same)s.") % counts
    if is_dry_run:
        yield _("This was a dry run, so nothing was saved.")
