"""Build the Windows app, and run a club's first evening in it under Wine. See docs/windows.md."""

import os
import sys

import check_python  # noqa: F401
import environment

if __name__ == "__main__":
    os.environ["PYTHONPATH"] = str(environment.ROOT)
    needs = [*environment.WINDOWS_BUILD, environment.ROOT / "requirements-dev.txt"]
    environment.run(needs, "-m", "tests.windows", *sys.argv[1:])
