"""Commands that answer each line of JSON with a line of JSON."""

import io
import json
import sys
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any, TextIO

from django.core.management.base import CommandError, CommandParser
from django.utils.translation import gettext, gettext_noop

from club.base.commands import JanchoCommand
from club.base.database import prepare_database
from club.base.text import error_message
from club.ledger.json_input import JsonErrorMessages, inline_rules, read_object
from club.ledger.models import RuleSet
from club.ledger.rule_names import has_database, rules_named
from club.members.models import Club
from scoring import Refusal, Rules, preset
from scoring.presets import DEFAULT

MAX_LINE = 65_536
_SENTENCES = JsonErrorMessages(
    not_utf8=gettext_noop("The line is not UTF-8 text. Save it with the encoding UTF-8."),
    not_json=gettext_noop("The line is not valid JSON: %(detail)s."),
    not_an_object=gettext_noop("Each line must be one JSON object."),
)


class LinesCommand(JanchoCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--rules", help="one of the club's rule sets, a preset's name or a .toml file"
        )

    def answer(self, line: dict[str, Any], rules: Rules | RuleSet | None) -> dict[str, Any]:
        """Returns one line's output. `rules` is None if the line and the command name none."""
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        named = cache(rules_named)
        default = None if options["rules"] is None else named(options["rules"])
        refused = []
        source = io.TextIOWrapper(sys.stdin.buffer, "utf-8", errors="surrogateescape")
        for number, text in _numbered_lines(source):
            try:
                line = _parse(text)
                own = line.pop("rules", None)
                rules = named(own) if isinstance(own, str) else inline_rules(own) or default
                answer = self.answer(line, rules)
            except Refusal as refusal:
                refused.append(number)
                answer = {"error": {"code": refusal.code, "message": error_message(refusal)}}
            # A refusal may quote half of a surrogate pair, which UTF-8 can't carry.
            self.stdout.write(
                json.dumps(answer, ensure_ascii=False).encode(errors="replace").decode()
            )
            self.stdout.flush()
        source.detach()
        if refused:
            sentence = gettext("Lines refused: %(count)s. The first is line %(first)s.")
            raise CommandError(sentence % {"count": len(refused), "first": refused[0]})


class CalculatingCommand(LinesCommand):
    """Records nothing, and opens the database only for one of the club's own rule sets."""

    needs_database = False

    def in_force(self, rules: Rules | RuleSet | None) -> Rules:
        rules = rules or self._default_rules
        if isinstance(rules, RuleSet):
            return rules.version_on(Club.load().today()).rules
        return rules

    @cached_property
    def _default_rules(self) -> Rules | RuleSet:
        if not has_database():
            return preset(DEFAULT)
        prepare_database()
        return RuleSet.objects.filter(is_default=True).first() or preset(DEFAULT)


def _numbered_lines(source: TextIO) -> Iterator[tuple[int, str]]:
    """Yields the lines that aren't blank, with their numbers. An over-long one is cut short."""
    for number, text in enumerate(iter(lambda: source.readline(MAX_LINE + 1), ""), start=1):
        rest = text
        while len(rest) > MAX_LINE and not rest.endswith("\n"):
            rest = source.readline(MAX_LINE + 1)
        if text.lstrip("\ufeff").strip() or len(text) > MAX_LINE:
            yield number, text.removesuffix("\n")


def _parse(text: str) -> dict[str, Any]:
    if len(text) > MAX_LINE:
        sentence = gettext_noop("A line can have at most %(limit)s characters.")
        raise Refusal("bad_input", sentence, limit=f"{MAX_LINE:,}")
    return read_object(text, _SENTENCES)
