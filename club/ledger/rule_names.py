"""What `--rules` and a line's own "rules" mean."""

from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext_noop

from club.base.database import prepare_database
from club.base.text import check_line, match_key
from club.ledger.models import RuleSet
from scoring import Refusal, Rules, preset, read_rules
from scoring.presets import PRESETS
from scoring.rule_file import MAX_FILE_BYTES

_MAX_PATH = 1000


def has_database() -> bool:
    return connection.vendor != "sqlite" or Path(settings.DATABASES["default"]["NAME"]).exists()


def rules_named(name: str) -> Rules | RuleSet:
    """A preset, a .toml file or one of the club's rule sets. Only the last needs the database."""
    check_line(name, "rules", _MAX_PATH)
    if match_key(name) in PRESETS:
        return preset(match_key(name))
    if name.lower().endswith(".toml"):
        return _read_file(name)
    own = []
    if has_database():
        prepare_database()
        own = list(RuleSet.objects.all())
    for rule_set in own:
        if rule_set.key == match_key(name):
            return rule_set
    sentence = gettext_noop("No rule is named “%(name)s”. Give a .toml file, or one of: %(names)s.")
    names = ", ".join([*(rule_set.name for rule_set in own), *PRESETS])
    raise Refusal("bad_input", sentence, field="rules", name=name[:80], names=names)


def _read_file(name: str) -> Rules:
    try:
        with Path(name).open("rb") as file:
            return read_rules(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        sentence = gettext_noop("The rule file %(name)s can't be read: %(detail)s.")
        raise Refusal("bad_input", sentence, name=name, detail=error.strerror) from None
