"""The guides and the reference pages agree with each other, and with the screens."""

import re
from functools import cache
from itertools import product

import polib
import pytest
from django.conf import settings
from django.utils.text import slugify

from club.guides.reading import read_guide
from club.guides.topics import GUIDES, PAGES, SWITCHES, TOPIC_OF
from scripts.translate import APPS, ROOT, catalogue_of
from tests.access.routes import ROLES

LANGUAGES = ("ja", "en")
DOCUMENTS = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


def source(name, language):
    return (settings.GUIDES_DIR / f"{name}.{language}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", GUIDES)
def test_both_languages_have_the_same_sections_and_pictures(name):
    japanese, english = (
        [
            (section.key, re.findall(rf"pictures/([\w-]+)\.{language}\.", section.html))
            for section in read_guide(name, language).sections
        ]
        for language in LANGUAGES
    )
    assert japanese == english
    assert {source(name, language).count("\n## ") for language in LANGUAGES} == {len(english)}


def test_every_topic_and_page_in_the_tables_exists():
    sections = {f"{name}#{each.key}" for name in GUIDES for each in read_guide(name, "en").sections}
    assert {*PAGES, *SWITCHES} <= sections | {*GUIDES}
    assert {*TOPIC_OF} <= {*ROLES}


@cache
def words_on_screens(language):
    entries = [entry for app in APPS for entry in polib.pofile(str(catalogue_of(app)))]
    words = {entry.msgid if language == "en" else entry.msgstr for entry in entries}
    words |= {each.replace("場代", "ゲーム代") for each in words}
    return {re.sub(r"%\(\w+\)s", "0", each) for each in words}


@pytest.mark.parametrize(("name", "language"), list(product(GUIDES, LANGUAGES)))
def test_words_in_bold_are_on_a_screen(name, language):
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(source(name, language).split()))
    words = {word for path in bold for word in path.split(" → ")} - words_on_screens(language)
    assert {re.sub(r"\d+", "0", word) for word in words} - words_on_screens(language) == set()
    assert "**" not in "".join(each.html for each in read_guide(name, language).sections)


def links_in(document):
    text = re.sub(r"```.*?```", "", document.read_text(encoding="utf-8"), flags=re.DOTALL)
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', text):
        path, _, anchor = link.partition("#")
        yield (document.parent / path).resolve() if path else document, anchor


def anchors_in(document):
    text = document.read_text(encoding="utf-8")
    headings = re.findall(r"^#+ (.+)$", text, re.MULTILINE)
    return {slugify(x, allow_unicode=True) for x in headings} | {*re.findall(r'id="(.+?)"', text)}


def test_every_link_in_the_documents_leads_somewhere():
    broken = [
        f"{document.name}: {target.name}#{anchor}"
        for document in DOCUMENTS
        for target, anchor in links_in(document)
        if not target.exists() or (anchor and anchor not in anchors_in(target))
    ]
    assert broken == []


def test_every_document_and_picture_is_linked():
    linked = {target for document in DOCUMENTS for target, _anchor in links_in(document)}
    assert {file for file in ROOT.glob("docs/**/*") if file.is_file()} - linked == set()
