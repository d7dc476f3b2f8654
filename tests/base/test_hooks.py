import re

import pytest
from django.conf import settings
from django.template import Context, Engine, Template

from club.base import hooks

TEMPLATES = settings.ASSETS_DIR / "templates"


def test_every_slot_is_on_a_page_and_every_template_for_one_is_registered():
    pages = " ".join(path.read_text("utf-8") for path in TEMPLATES.rglob("*.html"))
    assert set(re.findall(r'{% slot "(\w+)"', pages)) == set(hooks.SLOTS)
    files = [path.relative_to(TEMPLATES).as_posix() for path in TEMPLATES.glob("*/slots/*")]
    assert sorted(files) == sorted(name for names in hooks.SLOTS.values() for name in names)


def test_a_misspelt_slot_is_an_error():
    with pytest.raises(KeyError, match="meun"):
        hooks.fill_slots("ledger", "meun")
    with pytest.raises(KeyError, match="meun"):
        Template('{% slot "meun" %}').render(Context())


def test_a_slot_keeps_its_names_to_itself(monkeypatch):
    monkeypatch.setitem(hooks.SLOTS, "any", ["part"])
    engine = Engine(
        loaders=[
            ("django.template.loaders.locmem.Loader", {"part": "{% firstof 2 as n %}{{ n }}"})
        ],
        builtins=["club.base.templatetags.jancho"],
    )
    assert engine.from_string('{% slot "any" %}{{ n }}').render(Context({"n": 1})) == "21"
