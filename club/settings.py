"""What differs between installations comes from the environment: see docs/commands.md."""

import os
from pathlib import Path
from typing import Any

import dj_database_url
from django.utils.functional import lazy

from club.base.data_location import DATABASE, default_folder
from club.base.secret import read_secret

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel has templates/, fixtures/ and docs/guides/ inside the package, and a checkout beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
GUIDES_DIR = ASSETS_DIR / "docs" / "guides"
DATA_DIR = Path(os.environ.get("JANCHO_DATA") or default_folder()).expanduser().absolute()
DEMO = os.environ.get("JANCHO_DEMO") == "1"

DEBUG = False
# Lazy, so that a command which needs no data creates no folder.
SECRET_KEY = lazy(read_secret, str)(DATA_DIR)
# The PC's address changes, so club.base.middleware decides which hosts are allowed.
ALLOWED_HOSTS = ["*"]
PUBLIC_HOSTS = os.environ.get("JANCHO_HOSTS", "").lower().replace(",", " ").split()
ANNOUNCES_NAME = os.environ.get("JANCHO_MDNS") != "0"

INSTALLED_APPS = [
    "club.base",
    "club.members",
    "club.ledger",
    "club.rulebook",
    "club.league",
    "club.auditlog",
    "club.pocket",
    "club.imports",
    "club.table",
    "club.seasons",
    "club.insights",
    "club.exports",
    "club.seating",
    "club.floor",
    "club.tournaments",
    "club.board",
    "club.guides",
    "club.api",
    "club.backups",
    "club.publishing",
    "club.server",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "corsheaders",
    "django_htmx",
    "django_tables2",
    "ninja",  # Installed, its documentation page loads nothing from elsewhere.
]
MIDDLEWARE = [
    "club.base.pacing.saves_go_first",
    "club.base.middleware.no_search_engines",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "club.base.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "club.base.middleware.known_hosts_only",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "club.members.access.AccessMiddleware",
    "club.backups.middleware.SafeWritesMiddleware",
    "club.ledger.whole_numbers.whole_numbers_middleware",
]
# A page on any site may call the API: it has to hold a token, since no cookie counts there.
CORS_URLS_REGEX = r"^/api/v1/"
CORS_ALLOW_ALL_ORIGINS = True
CORS_EXPOSE_HEADERS = ["Retry-After"]
ROOT_URLCONF = "club.urls"
TEMPLATES = [
    {
        "BACKEND": "club.base.rendering.Templates",
        "NAME": "django",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "club.base.preferences.display_context",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "club.base.templatetags.jancho",
                "club.members.templatetags.stale",
            ],
        },
    }
]
FORM_RENDERER = "club.base.forms.FormRenderer"

_SQLITE: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / DATABASE,
    "OPTIONS": {
        # In the default mode, a transaction that reads and then writes fails beside another writer.
        "transaction_mode": "IMMEDIATE",
        # Without fullfsync, macOS leaves a commit in the drive's cache. Other systems ignore it.
        "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
        "PRAGMA secure_delete=ON",
        "timeout": 30,
    },
}


def _postgres(url: str) -> dict[str, Any]:
    database = dj_database_url.parse(url)
    # psycopg would wait over two minutes for a server that doesn't answer.
    return {**database, "OPTIONS": {"connect_timeout": 10, **database.get("OPTIONS", {})}}


_DATABASE_URL = os.environ.get("DATABASE_URL")
DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        **(_postgres(_DATABASE_URL) if _DATABASE_URL else _SQLITE),
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "members.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "members:sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

# club.server.listener marks cookies as Secure for each request that came over HTTPS.
# Cookies ignore the port, so the sample club needs names of its own.
COOKIE_PREFIX = "jancho_demo_" if DEMO else "jancho_"
SESSION_COOKIE_NAME = COOKIE_PREFIX + "session"
CSRF_COOKIE_NAME = COOKIE_PREFIX + "csrf"
LANGUAGE_COOKIE_NAME = COOKIE_PREFIX + "language"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "club.base.errors.stale_form"
# Browsers ignore this header over plain HTTP, and complain about it in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 501  # the most that an import takes, and what was pasted

LANGUAGE_CODE = "en"
LANGUAGES = [("ja", "日本語"), ("en", "English")]
TIME_ZONE = "UTC"
USE_TZ = True

STATIC_URL = "/static/"
STATICFILES_DIRS = [("pictures", GUIDES_DIR / "pictures")]
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["stderr"]},
}
