"""Working the entry form, over a network that can be made slow or lossy."""

import re

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1200, "height": 800}, "has_touch": False, "is_mobile": False}

# Real requests reach the real server. The settings are in local storage, so all tabs share them.
_NETWORK = """(() => {
  const realFetch = fetch;
  let seed = Number(sessionStorage.getItem("test:seed") ?? 1);
  const chance = () => {
    sessionStorage.setItem("test:seed", (seed = (seed * 48271) % 2147483647));
    return seed / 2147483647;
  };
  const settings = () => JSON.parse(localStorage.getItem("test:network")) ?? {};
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  window.fetch = async (url, options) => {
    const { jitter = 0, loseRequests = 0, loseAnswers = 0 } = settings();
    if (jitter) await pause(chance() * jitter);
    if (chance() < loseRequests) throw new TypeError("lost");
    const response = await realFetch(url, options);
    const body = await response.text();
    while (settings().hold) await pause(10);
    if (jitter) await pause(chance() * jitter);
    if (chance() < loseAnswers) throw new TypeError("lost");
    return new Response(body, response);
  };
})()"""


def with_network(page):
    page.context.add_init_script(_NETWORK)
    return page


def set_network(page, **settings):
    """`hold` keeps every answer back, `jitter` is in ms, and the two losses are chances."""
    page.evaluate(
        """(settings) => {
            localStorage.setItem("test:network", JSON.stringify(settings));
            dispatchEvent(new Event("online"));
        }""",
        settings,
    )


def press_keys(page, keys):
    """A line break is Enter, and ⇥ and ⌫ are Tab and Backspace."""
    for part in filter(None, re.split("([⇥⌫])", keys)):
        if named := {"⇥": "Tab", "⌫": "Backspace"}.get(part):
            page.keyboard.press(named)
        else:
            page.keyboard.type(part)


def type_points(page, keys):
    page.locator("#points0").click()
    press_keys(page, keys)


def boxes(page):
    return page.locator("[data-cell=points]").evaluate_all("all => all.map(box => box.value)")


def names(page):
    return [name.strip() for name in page.locator("[data-pick]").all_text_contents()]


def cards(page, state=""):
    return page.locator(f'#outbox li[data-state="{state}"]' if state else "#outbox li")


def all_answered(page):
    expect(cards(page, "unsent")).to_have_count(0, timeout=30_000)


def save(page):
    page.locator("#save").click()
    expect(page.locator("#points0")).to_have_value("")
    all_answered(page)


def pick(page, name):
    page.locator("#picker").get_by_role("button", name=name).click()
