from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.commands import JanchoCommand
from club.base.dates import parse_day
from club.imports.files import MAX_FILE_BYTES
from club.imports.options import CODECS, FLAGS, add_import_options, add_text_options
from club.imports.totals.headings import IGNORED
from club.imports.totals.plan import TotalsPlan
from club.imports.totals.reading import Answers
from club.ledger.rule_names import rules_named
from club.ledger.rule_sets import default_rule_set
from club.members.changes import import_transaction
from club.members.models import Club
from scoring.figures import show_marks, show_pt
from scoring.standings.past import FIGURE_KEYS

_FLAGS = FLAGS | {
    "year": FLAGS["day"],
    "changed": "--changed replace",
    "with_games": "--with-games add|skip",
}


class Command(JanchoCommand):
    help = gettext_noop("Import a table of past totals, by year or by evening: all of it, or none.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", help=_("an .xlsx, .xls, .ods, CSV or TSV file"))
        add("--date", metavar="YYYY-MM-DD", help=_("any day of the table's year"))
        changed = _("what to do where a member has another past total for those days")
        add("--changed", choices=("replace", "add"), default="", help=changed)
        with_games = _("what to do with a total whose member has games in those days")
        add("--with-games", choices=("add", "skip"), default="", help=with_games)
        ignore = _("leave out this column or sheet; can be repeated")
        add("--ignore", action="append", default=[], metavar="HEADING", help=ignore)
        column = _("what a heading means: %(keys)s") % {"keys": ", ".join(FIGURE_KEYS)}
        add(
            "--column",
            metavar=("HEADING", "KEY"),
            help=column,
            nargs=2,
            action="append",
            default=[],
        )
        add_import_options(parser)
        add_text_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        answers = _answers(options)
        with Path(options["file"]).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        with nullcontext() if options["dry_run"] else import_transaction():
            rules = rules_named(options["rules"]) if options["rules"] else default_rule_set()
            plan = TotalsPlan(data, answers, rules, Club.load())
            for line in _remarks(plan):
                self.stderr.write(line, str)
            if not plan.is_ready:
                raise CommandError("\n".join([_("Nothing was imported."), *_obstacles(plan)]))
            if not options["dry_run"]:
                plan.save(None)
        self.stdout.write("\n".join([*_totals(plan), _outcome(plan, options["dry_run"])]))


def _answers(options: dict[str, Any]) -> Answers:
    if any(key not in FIGURE_KEYS for _heading, key in options["column"]):
        raise CommandError(_("--column takes one of: %(keys)s.") % {"keys": ", ".join(FIGURE_KEYS)})
    return Answers(
        day=None if options["date"] is None else parse_day(options["date"]),
        date_order=options["date_order"] or "",
        encoding=CODECS.get(options["encoding"], ""),
        meanings=dict(options["column"]) | dict.fromkeys(options["ignore"], IGNORED),
        same_as=dict(options["same"]),
        changed=options["changed"],
        with_games=options["with_games"],
    )


def _remarks(plan: TotalsPlan) -> Iterator[str]:
    if plan.periods:
        yield _("Totals of: %(periods)s") % {"periods": " / ".join(plan.periods)}
    yield from plan.reading.remarks
    yield from plan.people.remarks(plan.newcomers)


def _obstacles(plan: TotalsPlan) -> Iterator[str]:
    for heading in plan.reading.unknown:
        sentence = _("The heading “%(heading)s” is not understood.") % {"heading": heading}
        yield f"{sentence} (--ignore HEADING, --column HEADING KEY)"
    yield from map(str, plan.problems)
    for key, question in plan.questions.items():
        may_add = key == "changed" and not plan.must_replace
        yield f"{question} ({_FLAGS[key]}{'|add' * may_add})"


def _totals(plan: TotalsPlan) -> Iterator[str]:
    for person, tally in plan.by_person:
        games = str(tally.games) if tally.has_all_games else "–"
        more = [show_marks(tally.marks)] * bool(tally.marks)
        more += [] if person.member else [_("new member")]
        yield "\t".join([person.name, games, show_pt(tally.total), *more])


def _outcome(plan: TotalsPlan, is_dry_run: bool) -> str:
    sentence = (
        _("Totals to import: %(new)s. Already there: %(known)s. To void: %(voided)s.")
        if is_dry_run
        else _("Totals imported: %(new)s. Already there: %(known)s. Voided: %(voided)s.")
    )
    counts = {"new": len(plan.new), "known": len(plan.known), "voided": len(plan.replaced)}
    skipped = len(plan.read) - len(plan.new) - len(plan.known)
    return sentence % counts + (" " + _("Skipped: %(count)s.") % {"count": skipped}) * bool(skipped)
