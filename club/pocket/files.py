"""The pocket score sheet as files, which work from any folder of any HTTPS address."""

import hashlib
import json
import posixpath
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from club.members.access import ClubRequest, Role, act_as
from club.members.models import Club, Logo
from club.pocket.contents import contents

PAGE = "index.html"
_ICON = "pocket/icon.png"
_EDITION = 'name="edition" content=""'
_STATIC_LINK = re.compile(rf'\b(href|src)="{settings.STATIC_URL}([^"#]+)')
_IMPORT = re.compile(r'^import (?:[^";]* from )?"([^"]+)";', re.MULTILINE)


def pocket_files(club: Club, *, send_to: str = "", preview_at: str = "") -> dict[str, bytes]:
    """Returns each file by its relative path, in the active language, as a viewer may see it.

    The two addresses are for a hosted Jancho: where the sheet sends games, and where staff look
    at those that could not be taken unasked.
    """
    viewer = ClubRequest()
    viewer.club = club
    act_as(viewer, Role.VIEWER)
    carried = contents(viewer) | {"send_to": send_to, "preview_at": preview_at}
    context = {"carried": carried, "house": {"rules": carried["rule_sets"]}, "is_pocket": True}
    page: str = render_to_string("pocket/sheet.html", context, viewer)
    folder, files = _static_files(frozenset(path for _name, path in _STATIC_LINK.findall(page)))
    page = _STATIC_LINK.sub(rf'\1="{folder}/\2', page)
    files = files | {"manifest.webmanifest": _manifest(club, f"{folder}/{_ICON}")}
    if logo := Logo.objects.first():
        files[f"logo-{club.logo}.png"] = bytes(logo.png)
        page = page.replace(f'="{club.logo_url}"', f'="logo-{club.logo}.png"')
    edition = _digest(files | {PAGE: page.encode()})
    page = page.replace(_EDITION, _EDITION.replace('""', f'"{edition}"'))
    listed = f"const EDITION = {json.dumps(edition)};\nconst FILES = {json.dumps(sorted(files))};\n"
    return files | {PAGE: page.encode(), "sw.js": listed.encode() + read_static("pocket/worker.js")}


@cache
def _static_files(linked: frozenset[str]) -> tuple[str, dict[str, bytes]]:
    """These and all that they import, in a folder named after them: no cache can mix editions."""
    found, waiting = {}, [*linked]
    while waiting:
        path = waiting.pop()
        if path not in found:
            found[path] = read_static(path)
            imports = _IMPORT.findall(found[path].decode()) if path.endswith(".js") else []
            waiting += [posixpath.normpath(f"{path}/../{each}") for each in imports]
    folder = f"app-{_digest(found)}"
    return folder, {f"{folder}/{path}": data for path, data in found.items()}


def read_static(path: str) -> bytes:
    return Path(str(finders.find(path))).read_bytes()


def _digest(files: dict[str, bytes]) -> str:
    return hashlib.sha256(b"".join(files[path] for path in sorted(files))).hexdigest()[:12]


def _manifest(club: Club, icon: str) -> bytes:
    manifest = {
        "name": " ".join([club.name, _("Pocket score sheet")]),
        "short_name": club.name,
        "lang": get_language(),
        "start_url": "./",
        "display": "standalone",
        "icons": [{"src": icon, "sizes": "512x512", "purpose": "any maskable"}],
    }
    return json.dumps(manifest, ensure_ascii=False).encode()
