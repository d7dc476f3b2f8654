from axe_playwright_python.sync_playwright import Axe


def assert_sound(page):
    """No serious accessibility finding, and nothing that scrolls the page sideways."""
    # Axe would fetch the style sheets again, which the security policy refuses.
    violations = Axe().run(page, options={"preload": False}).response["violations"]
    serious = [
        (found["id"], [node["html"] for node in found["nodes"]])
        for found in violations
        if found["impact"] in ("serious", "critical")
    ]
    assert serious == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
