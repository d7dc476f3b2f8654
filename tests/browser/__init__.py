"""A package, so that its tests share one Chromium, which closes before any other test runs."""
