"""Set up .venv if need be, and run the site. Usage: python3 scripts/start.py [serve's options]"""

import sys

import check_python  # noqa: F401
import environment

if __name__ == "__main__":
    environment.run(environment.SITE, str(environment.ROOT / "manage.py"), "serve", *sys.argv[1:])
