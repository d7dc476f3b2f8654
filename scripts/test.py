"""Set up .venv if need be, and run the tests. Usage: python3 scripts/test.py [pytest's options]

Paths are counted from the top of the checkout.
"""

import os
import sys

import check_python  # noqa: F401
import environment

if __name__ == "__main__":
    os.chdir(environment.ROOT)
    environment.run(environment.TESTS, "-m", "pytest", *sys.argv[1:])
