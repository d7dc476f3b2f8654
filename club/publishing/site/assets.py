"""Styles, pictures and the one script. Each is named after its content, so no cache is stale."""

import hashlib
import re
from functools import cache
from pathlib import PurePosixPath

from django.conf import settings

from club.members.models import Logo
from club.pocket.files import read_static

# A page on a disk can load no module, so these are joined into one plain script.
_SCRIPTS = ("base/page.js", "league/periods.js", "league/table.js", "publishing/site.js")
_SYMBOL = re.compile(r'<symbol id="([\w-]+)".*?</symbol>', re.DOTALL)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


class Assets:
    def __init__(self, logo_url: str) -> None:
        self.files: dict[str, bytes] = {}
        self._names: dict[str, str] = {}
        joined = b"\n".join(map(read_static, _SCRIPTS))
        self.script = self._add("site.js", re.sub(rb"(?m)^export ", b"", joined))
        if logo := Logo.objects.first():
            self._names[logo_url] = self._add("logo.png", bytes(logo.png))

    def file_of(self, url: str) -> str:
        if url not in self._names:
            self._names[url] = self._add(url, read_static(url.removeprefix(settings.STATIC_URL)))
        return self._names[url]

    def _add(self, name: str, data: bytes) -> str:
        path = PurePosixPath(name)
        file = f"assets/{path.stem}-{digest(data)}{path.suffix}"
        self.files[file] = data
        return file


@cache
def icons() -> dict[str, str]:
    """Each icon's <symbol>. A page on a disk can't take them from another file."""
    found = _SYMBOL.finditer(read_static("base/icons.svg").decode())
    return {each[1]: each[0].replace('id="', 'id="icon-', 1) for each in found}
