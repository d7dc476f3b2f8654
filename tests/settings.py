import atexit
import os
import shutil
import tempfile

# Never the developer's own data folder.
os.environ["JANCHO_DATA"] = tempfile.mkdtemp(prefix="jancho-tests-")
atexit.register(shutil.rmtree, os.environ["JANCHO_DATA"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
# Many tests start Jancho as a process, and each would compile it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

from club.settings import *  # noqa: E402, F403
from club.settings import DATA_DIR, DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, so that the browser tests' server threads each get their own connection.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client would first list all the static files.
WHITENOISE_AUTOREFRESH = True
