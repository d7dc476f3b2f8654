"""Set up .venv if need be, and run the tests. Usage: python3 scripts/test.py [pytest's options]

Paths are counted from the top of the checkout. The tests run on all cores, unless a file is named.
"""

import os
import sys

import check_python  # noqa: F401
import environment

# Each worker loads every test and migrates a database, so more of them would gain little.
ALL_CORES = ["--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal"]

if __name__ == "__main__":
    os.chdir(environment.ROOT)
    options = sys.argv[1:]
    if not any(option.partition("::")[0].endswith(".py") for option in options):
        options = [*ALL_CORES, *options]
    environment.run(environment.TESTS, "-m", "pytest", *options)
