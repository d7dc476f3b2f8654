"""The whole site, as bytes by relative path."""

import html
import json
import re
from collections.abc import Iterator
from functools import partial

from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from club.backups.templatetags.backups import day_and_clock
from club.base.figures import whole_numbers
from club.base.pacing import giving_way
from club.ledger.whole_numbers import house_has_whole_numbers
from club.members import cache, memory
from club.members.models import Club
from club.pocket.files import pocket_files
from club.publishing.pacing import give_way
from club.publishing.site.assets import Assets, digest
from club.publishing.site.packed import PackedFiles
from club.publishing.site.pages import INDEX, Address, SiteMap
from club.publishing.site.rendering import render_page
from club.publishing.site.rewriting import rewrite

MADE, POCKET = "made.js", "pocket/"
OTHER_VIEWS = 4  # of one season, or of one rule set
_OTHER_VIEW = re.compile(r'href="([^"?]*\?(?:(?:both|show=\w+|days=\d+|page=all)(?:&amp;)?)+)"')
_EDITION = 'data-edition=""'


def build_site(*, with_pocket: bool) -> PackedFiles:
    """Only `INDEX` and `MADE` hold the time, so the others change only when what they show does."""
    club = Club.load()
    with (
        translation.override(club.language),
        timezone.override(club.zone),
        whole_numbers(house_has_whole_numbers),
        cache.batch(),
    ):
        made = _("As of %(time)s") % {"time": day_and_clock(timezone.now())}
        site, assets = SiteMap(club), Assets(club.logo_url)
        files, editions = PackedFiles(), {}
        for name, page in _static_pages(site, assets, made, with_pocket):
            editions[name] = digest(page.encode())
            files[name] = page.replace(_EDITION, f'data-edition="{editions[name]}"', 1).encode()
        pocket = pocket_files(club) if with_pocket else {}
    files[MADE] = f"siteWasMade({json.dumps(made)}, {json.dumps(editions)});\n".encode()
    files.update(assets.files | {POCKET + path: data for path, data in pocket.items()})
    return files


def _static_pages(
    site: SiteMap, assets: Assets, made: str, with_pocket: bool
) -> Iterator[tuple[str, str]]:
    live = PackedFiles((name, page.encode()) for name, page in _live_pages(site))
    style = assets.file_of("publishing/site.css")
    head = render_to_string("publishing/head.html", {"script": assets.script, "style": style})
    context = {
        name: site.file_of(Address.of(route), "")
        for name, route in (
            ("standings", "league:standings"),
            ("seasons", "seasons:list"),
            ("tournaments", "tournaments:list"),
            ("rules", "rulebook:house"),
        )
    } | {"pocket": POCKET if with_pocket else None}
    footer = partial(render_to_string, "publishing/footer.html")
    usual, dated = footer(context), footer(context | {"made": made})
    for name in list(live):
        give_way()
        page = live.pop(name).decode()
        file_of = partial(_file_of, site, site.pages[name].path)
        yield name, rewrite(page, file_of, assets, head, dated if name == INDEX else usual)


def _file_of(site: SiteMap, here: str, href: str) -> str | None:
    return site.file_of(Address.parse(href, here), here)


def _live_pages(site: SiteMap) -> Iterator[tuple[str, str]]:
    """Also adds the views that a page offers of itself, such as a season's earlier match days."""
    for name, address in list(site.pages.items()):
        waiting, others = [(name, address)], 0
        while waiting:
            give_way()
            file, shown = waiting.pop(0)
            yield file, (page := _render(file, shown, site.club))
            for href in _OTHER_VIEW.findall(page):
                view = Address.parse(html.unescape(href), address.path)
                is_new = view.path == address.path and not site.file_of(view, view.path)
                if is_new and others < OTHER_VIEWS:
                    others += 1
                    words = "".join(f"-{key}{value}" for key, value in sorted(view.query))
                    site.add(other := name.replace(".html", f"{words}.html"), view)
                    waiting.append((other, view))


def _render(file: str, address: Address, club: Club) -> str:
    with giving_way():
        if file.startswith("member-"):  # These share a few periods.
            return render_page(address, club)
        with memory.briefly(), cache.batch():  # The others would fill the memory with theirs.
            return render_page(address, club)
