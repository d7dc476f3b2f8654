"""Working the entry form."""

from contextlib import contextmanager


@contextmanager
def redrawn(page):
    """Waits until the form has been replaced by the server's answer."""
    old = page.query_selector("#slip")
    yield
    old.wait_for_element_state("hidden")


def press(page, selector):
    with redrawn(page):
        page.locator(selector).click()


def type_points(page, digits):
    page.locator("#points0").click()
    page.keyboard.type(digits)
