"""Users have no gettext, so the compiled catalogues are committed, and must match the source."""

import re
import shutil
from collections import defaultdict

import polib
import pytest

from scripts.translate import APPS, catalogue_of, messages_in


def entries(app):
    return polib.pofile(str(catalogue_of(app)))


def translations(catalogue):
    return {
        e.msgid_with_context: e.msgstr or e.msgstr_plural[0] for e in catalogue.translated_entries()
    }


def placeholders(text):
    return set(re.findall(r"%\(\w+\)s", text))


@pytest.mark.skipif(not shutil.which("xgettext"), reason="GNU gettext is not installed")
@pytest.mark.parametrize("app", APPS)
def test_every_message_in_the_source_is_translated(app):
    in_source = {entry.msgid_with_context for entry in messages_in(app)}
    assert in_source == set(translations(entries(app)))


@pytest.mark.parametrize("app", APPS)
def test_the_compiled_catalogue_is_current_and_uses_only_the_messages_placeholders(app):
    compiled = polib.mofile(str(catalogue_of(app).with_suffix(".mo")))
    assert translations(compiled) == translations(entries(app))
    for entry in entries(app):
        given = placeholders(entry.msgid + entry.msgid_plural)
        assert placeholders(entry.msgstr or entry.msgstr_plural[0]) <= given, entry.msgid


def test_a_message_has_one_translation_in_all_apps():
    """Django merges the catalogues, so a second one would silently lose."""
    found = defaultdict(set)
    for app in APPS:
        for message, text in translations(entries(app)).items():
            found[message].add(text)
    assert {message: texts for message, texts in found.items() if len(texts) > 1} == {}
