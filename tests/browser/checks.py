from axe_playwright_python.base import AXE_SCRIPT

# Axe would fetch the style sheets again, which the security policy refuses.
# Running the lesser rules, and carrying everything that passed, took most of a test's time.
_VIOLATIONS = """async () => {
  const lesser = axe._audit.rules.filter((rule) => ["minor", "moderate"].includes(rule.impact));
  const rules = Object.fromEntries(lesser.map((rule) => [rule.id, { enabled: false }]));
  return (await axe.run({ preload: false, resultTypes: ["violations"], rules })).violations;
}"""


def assert_sound(page):
    """No serious accessibility finding, and nothing that scrolls the page sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT + ";null")
    violations = page.evaluate(_VIOLATIONS)
    serious = [
        (found["id"], [node["html"] for node in found["nodes"]])
        for found in violations
        if found["impact"] in ("serious", "critical")
    ]
    assert serious == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
