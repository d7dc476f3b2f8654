"""Update each app's Japanese catalogue from its code and templates, and compile it.

Usage: python scripts/translate.py [APP ...]. It needs GNU gettext. The compiled files are
committed, because users have no gettext.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = Path("locale/ja/LC_MESSAGES/django.po")
APPS = sorted(folder.name for folder in (ROOT / "templates").iterdir())
HEADER = {
    "Language": "ja",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=1; plural=0;",
}


def catalogue_of(app: str) -> Path:
    return ROOT / "club" / app / CATALOGUE


def messages_in(app: str) -> polib.POFile:
    """A package of `scoring` that is named after an app goes with it, and the rest with base."""
    mathematics = "scoring" if app == "base" else f"scoring/{app}"
    sources = [f"club/{app}", f"templates/{app}", mathematics]
    with tempfile.TemporaryDirectory() as scratch:
        for source in (source for source in sources if (ROOT / source).is_dir()):
            others = APPS if source == "scoring" else ()
            skipped = shutil.ignore_patterns("locale", "static", "__pycache__", *others)
            shutil.copytree(ROOT / source, Path(scratch, source), ignore=skipped)
        Path(scratch, "locale").mkdir()
        extract = "from django.core.management import *; execute_from_command_line()"
        command = [
            sys.executable,
            "-c",
            extract,
            "makemessages",
            "-l",
            "ja",
            "--no-location",
            "-v0",
        ]
        subprocess.run(command, cwd=scratch, check=True, env=_without_settings())
        found = Path(scratch, CATALOGUE)
        return polib.pofile(str(found)) if found.exists() else polib.POFile()


def update(app: str) -> int:
    """Returns how many messages still need translating. Another app's translation is reused."""
    known = {
        entry.msgid_with_context: entry
        for other in [*APPS, app]
        if catalogue_of(other).exists()
        for entry in polib.pofile(str(catalogue_of(other))).translated_entries()
    }
    catalogue = polib.POFile(wrapwidth=100)
    catalogue.metadata = HEADER
    for entry in sorted(messages_in(app), key=lambda entry: entry.msgid_with_context):
        if entry.msgid_plural:
            entry.msgstr_plural = {0: ""}
        if old := known.get(entry.msgid_with_context):
            entry.msgstr, entry.msgstr_plural = old.msgstr, old.msgstr_plural
        catalogue.append(entry)
    file = catalogue_of(app)
    file.parent.mkdir(parents=True, exist_ok=True)
    catalogue.save(str(file))
    catalogue.save_as_mofile(str(file.with_suffix(".mo")))
    return len(catalogue.untranslated_entries())


def _without_settings() -> dict[str, str]:
    return {key: value for key, value in os.environ.items() if key != "DJANGO_SETTINGS_MODULE"}


if __name__ == "__main__":
    for name in sys.argv[1:] or APPS:
        print(f"{catalogue_of(name).relative_to(ROOT)}: {update(name)} to translate")
