"""A guide's Markdown as HTML, section by section."""

import re
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString

# The key is an anchor in the repository too, and is the same in both languages.
_HEADING = re.compile(r'^## (.+) <a id="([a-z-]+)"></a>$', re.MULTILINE)
_GUIDE_LINK = re.compile(r"(?<=\]\()([a-z]+)\.[a-z]{2}\.md")


class Section(NamedTuple):
    key: str
    title: str
    html: SafeString


class Guide(NamedTuple):
    title: str
    opening: SafeString
    sections: list[Section]


@cache
def read_guide(name: str, language: str) -> Guide:
    text = (settings.GUIDES_DIR / f"{name}.{language}.md").read_text(encoding="utf-8")
    title, _, body = text.removeprefix("# ").partition("\n")
    opening, *parts = _HEADING.split(body)
    found = zip(parts[1::3], parts[::3], map(_as_html, parts[2::3]), strict=True)
    return Guide(title, _as_html(opening), [Section(*each) for each in found])


def _as_html(text: str) -> SafeString:
    from markdown_it import MarkdownIt  # Here, so that no start or command waits for it.

    text = _GUIDE_LINK.sub(lambda link: reverse("guides:guide", args=[link[1]]), text)
    text = text.replace("](pictures/", f"]({settings.STATIC_URL}pictures/")
    return SafeString(MarkdownIt("js-default").render(text))
