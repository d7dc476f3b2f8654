"""Take the guides' pictures, which the READMEs use too, from the made-up sample club.

Usage: python scripts/screenshots.py. It needs requirements-dev.txt.
"""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import Browser, Page, ViewportSize, expect, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
PICTURES = ROOT / "docs" / "guides" / "pictures"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# guide.css has the same two shapes.
PHONE, WIDE = ViewportSize(width=375, height=640), ViewportSize(width=960, height=540)
CUP = "つばめ杯"
SCORES = ("423", "281", "186")


@contextmanager
def sample_club() -> Iterator[str]:
    """Gives the link that opens it signed in."""
    command = [sys.executable, "manage.py", "serve", "--demo", "--no-browser"]
    command += ["--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            links = (re.search(r"http\S+token=\S+", line) for line in server.stdout or ())
            yield next(link[0] for link in links if link)
        finally:
            server.terminate()


class Camera:
    """A page in each language. Whatever changes the club is done on the English one."""

    def __init__(self, browser: Browser, link: str) -> None:
        self.pages = {
            language: browser.new_page(
                base_url=link, viewport=PHONE, device_scale_factor=1.5, locale=language
            )
            for language in ("ja", "en")
        }
        self.english = self.pages["en"]
        for page in self.pages.values():
            page.goto(link)

    def at(self, address: str = "") -> Iterator[Page]:
        """Each page, at this address or at the English one's."""
        address = address or self.english.url
        for page in self.pages.values():
            page.goto(address)
            yield page

    def take(self, name: str, address: str = "", top: str = "") -> None:
        for page in self.at(address):
            self.shoot(page, name, top)

    def shoot(self, page: Page, name: str, top: str = "") -> None:
        """`top` is the selector of what to scroll to."""
        page.wait_for_selector(top or "body")
        page.set_viewport_size(WIDE if name.endswith("-wide") else PHONE)
        page.locator(".demo-note").evaluate_all("notes => notes.forEach(note => note.remove())")
        page.wait_for_timeout(700)
        if top:
            page.locator(top).first.evaluate("each => { each.scrollIntoView(); scrollBy(0, -8) }")
        page.mouse.move(0, 0)
        language = page.locator("html").get_attribute("lang")
        page.screenshot(path=PICTURES / f"{name}.{language}.webp", type="webp", quality=60)
        page.set_viewport_size(PHONE)

    def tap(self, *labels: str) -> None:
        for label in labels:
            words = re.compile(rf"^\s*{re.escape(label)}")
            targets = self.english.locator("main :is(a, button, summary):visible")
            targets.filter(has_text=words).first.click()
            self.english.wait_for_timeout(500)


def type_scores(page: Page, scores: tuple[str, ...] = SCORES) -> None:
    page.wait_for_timeout(500)
    for seat, hundreds in enumerate(scores):
        page.locator(f"#points{seat}").fill(hundreds)
    page.wait_for_selector("#filled3 small")


def parlor(camera: Camera) -> None:
    camera.take("floor", "/floor/")
    for page in camera.at("/floor/"):
        page.locator(".floor-seat").evaluate_all(
            "all => all.find(x => x.nextElementSibling.content.querySelector('.tick')).click()"
        )
        camera.shoot(page, "seat")
    camera.take("rates", "/fees/rates/", top="main .card >> nth=2")
    camera.take("members", "/members/")


def before_the_tournament(camera: Camera) -> str:
    """Returns the address of its Run page."""
    page = camera.english
    for each in camera.at("/tournaments/new/"):
        each.locator("[name=name]").fill(CUP)
        camera.shoot(each, "tournament")
    page.get_by_label("Rounds planned").fill("1")
    page.get_by_label("Its games also count").uncheck()
    camera.tap("Clock, check-in and more days")
    page.get_by_label("Minutes for a round").fill("50")
    camera.tap("Next: the entrants")
    run = urljoin(page.url, "../../run/")
    for box in page.locator("main [type=checkbox][name=members]").all()[:12]:
        box.check()
    camera.tap("Add to the list")
    camera.take("run", run)
    camera.tap("Draw round 1", "Draw tables")
    camera.take("round", urljoin(run, "../draw/1/"))
    return run


def tournament(camera: Camera) -> None:
    run, page = before_the_tournament(camera), camera.english
    page.goto(run)
    camera.tap("Hide and reveal", "Hide the results", CUP, "Start the clock", "Start the round")
    camera.take("hall-wide", urljoin(run, "../screen/"))
    page.goto(run)
    camera.tap("Enter results")
    for each in camera.at():
        type_scores(each)
        camera.shoot(each, "results")
    for scores in (SCORES, ("152", "388", "264"), ("217", "305", "331")):
        type_scores(page, scores)
        camera.tap("Save the game")
    expect(page.get_by_text("Every table is in.")).to_be_visible()
    page.goto(run)
    camera.tap("Reveal the standings")
    camera.take("reveal")
    page.goto("/tournaments/")
    page.locator("main .links a").last.click()
    camera.take("final", re.sub("run/$", "", page.url))


def circle(camera: Camera) -> None:
    """With the extras switched off, as a club begins."""
    page = camera.english
    page.goto("/settings/")
    for box in page.locator(".switches [name^=has_], [name=keeps_hands]").all():
        box.set_checked(False)
    camera.tap("Save the changes")
    camera.take("settings", "/settings/", top=".switches")
    camera.take("menu", "/menu/")
    camera.take("rules", "/rules/1/edit/")
    camera.take("standings", "/standings/")
    camera.take("day", "/day/")
    camera.take("game", page.locator("main a[href^='/games/']").first.get_attribute("href") or "")
    page.goto("/months/")
    camera.take("month", page.locator("main [rel=prev]").get_attribute("href") or "")
    for page in camera.at("/enter/"):
        page.locator("#rules").select_option(index=0)
        type_scores(page)
        camera.shoot(page, "enter")
    for page in camera.at("/import/"):
        page.locator("#file").set_input_files(ROOT / "fixtures/sheets/results-only.csv")
        camera.shoot(page, "import", top="#reading")


def main() -> None:
    with sample_club() as link, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
            args=QUIET,
        )
        camera = Camera(browser, link)
        for pictures in (parlor, tournament, circle):
            pictures(camera)


if __name__ == "__main__":
    main()
