"""This app's lines in the log."""

from django.db.models import Model
from django.utils.translation import gettext_noop

SENTENCES = {"rules.notes_written": gettext_noop("Changed the notes on the page of %(rule_set)s.")}
NAMED: dict[str, type[Model]] = {}
