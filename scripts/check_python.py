# -*- coding: utf-8 -*-  # noqa: UP009
"""Importing this stops a Python that is too old, so it is written for any Python to read."""

import platform
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "雀帳には Python 3.11 以降が必要です（今の Python は VERSION です）。"
        "https://www.python.org/downloads/ から入れてください。\n"
        "Jancho needs Python 3.11 or newer, and this is VERSION. "
        "Get it from https://www.python.org/downloads/".replace(
            "VERSION", platform.python_version()
        )
    )
