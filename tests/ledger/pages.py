"""Sending a page's form as a browser would."""

from copy import deepcopy
from functools import lru_cache
from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self.select, self.inside = {}, None, False

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.inside = attrs.get("id") == "slip"
        elif not self.inside:
            return
        elif tag == "select":
            self.select = attrs["name"]
        elif (
            tag == "option"
            and self.select
            and ("selected" in attrs or self.select not in self.found)
        ):
            self.found[self.select] = [attrs["value"]]
        elif tag == "input" and (
            attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs
        ):
            self.found.setdefault(attrs["name"], []).append(attrs.get("value") or "")

    def handle_endtag(self, tag):
        if tag == "select":
            self.select = None


@lru_cache(maxsize=1)
def _fields_in(html):
    parser = _Fields()
    parser.feed(html)
    return parser.found


class SlipPage:
    def __init__(self, client, path):
        self.client, self.path = client, path
        self.response = client.get(path)

    @property
    def text(self):
        return self.response.content.decode()

    @property
    def fields(self):
        return deepcopy(_fields_in(self.text))

    def __getitem__(self, name):
        return self.fields[name][-1]

    def post(self, do, points=(), **typed):
        typed |= {f"points{index}": text for index, text in enumerate(points)}
        return self.client.post(self.path, self.fields | typed | {"do": do})

    def press(self, do, points=(), **typed):
        self.response = self.post(do, points, **typed)
        return self
