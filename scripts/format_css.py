"""Format the style sheets. With --check, name those that are not formatted and change nothing."""

import argparse
import sys
from pathlib import Path

import cssbeautifier

ROOT = Path(__file__).resolve().parent.parent
STYLE = {
    "indent_size": 2,
    "end_with_newline": True,
    "selector_separator_newline": False,
    "space_around_combinator": True,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    only_checks = parser.parse_args().check
    status = 0
    for path in sorted(ROOT.glob("club/**/*.css")):
        text = path.read_text(encoding="utf-8")
        formatted = cssbeautifier.beautify(text, STYLE)
        if formatted == text:
            continue
        if only_checks:
            print(f"Not formatted: {path.relative_to(ROOT)}")
            status = 1
        else:
            path.write_text(formatted, encoding="utf-8", newline="\n")
    return status


if __name__ == "__main__":
    sys.exit(main())
