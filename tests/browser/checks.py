from axe_playwright_python.base import AXE_SCRIPT


def assert_sound(page):
    """No serious accessibility finding, and nothing that scrolls the page sideways."""
    # Axe would fetch the style sheets again, which the security policy refuses.
    # Only the violations are fetched: carrying everything that passed took most of a test's time.
    page.evaluate(AXE_SCRIPT + ";null")
    violations = page.evaluate(
        "axe.run({preload: false, resultTypes: ['violations']}).then(all => all.violations)"
    )
    serious = [
        (found["id"], [node["html"] for node in found["nodes"]])
        for found in violations
        if found["impact"] in ("serious", "critical")
    ]
    assert serious == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
