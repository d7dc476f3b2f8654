from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.base.commands import JanchoCommand
from club.imports.inferring import infer_rules
from club.imports.options import FLAGS, add_reading_options, read_options
from club.imports.source import check_has_games, read_source
from scoring import preset, write_rules
from scoring.presets import DEFAULT


class Command(JanchoCommand):
    help = gettext_noop("Print the rule file that best explains a sheet with points and results.")
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_reading_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        data, choices = read_options(options)
        source = read_source(data, choices, preset(DEFAULT).start, day_ends_at=0)
        check_has_games(source)
        found = infer_rules(source)
        lines = list(map(str, source.problems))
        if len(found) > 1:
            lines += [f"{each.sentence} ({FLAGS[each.choice]})" for each in source.questions]
        for inferred in found:
            lines.append(inferred.headline())
            lines += [
                _("%(where)s is not explained.") % {"where": each.where}
                for each in inferred.unexplained
            ]
            if undecided := inferred.era.undecided:
                lines.append(
                    _("The games can't decide: %(keys)s.") % {"keys": ", ".join(undecided)}
                )
        self.stderr.write("\n".join(lines), str)
        # Earlier rules are comments, so that the output is always one rule file.
        for inferred in found[:-1]:
            text = f"{inferred.headline()}\n{write_rules(inferred.era.rules)}"
            self.stdout.write("".join(f"# {line}\n" for line in text.splitlines()) + "\n")
        self.stdout.write(
            f"# {' '.join(found[-1].headline().splitlines())}\n{write_rules(found[-1].era.rules)}"
        )
