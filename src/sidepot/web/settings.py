"""Django's settings. Importing them writes nothing: `server.serve` prepares the data folder first."""

import os
from pathlib import Path

from sidepot.web import folder

_WEB = Path(__file__).parent

DEBUG = False
SECRET_KEY = folder.secret_key()
ALLOWED_HOSTS = os.environ.get("SIDEPOT_ALLOWED_HOSTS", "localhost,127.0.0.1,[::1]").replace(",", " ").split()
ROOT_URLCONF = "sidepot.web.urls"
USE_I18N = False
TIME_ZONE = "UTC"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "sidepot.web.accounts",
    "sidepot.web.appearance",
    "sidepot.web.bankroll",
    "sidepot.web.leaderboard",
    "sidepot.web.learn",
    "sidepot.web.lobby",
    "sidepot.web.saves",
    "sidepot.web.study",
    "sidepot.web.table",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "sidepot.web.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
TEMPLATES = [
    {"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": [_WEB / "templates"], "APP_DIRS": True}
]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder.database_file(),
        "CONN_MAX_AGE": None,
        # IMMEDIATE makes a second writer wait its turn; by default it would fail on upgrading its lock.
        "OPTIONS": {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 20},
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
# Cookies are shared by every port of localhost, so ours have their own names.
SESSION_COOKIE_NAME = "sidepot_session"
CSRF_COOKIE_NAME = "sidepot_csrf"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

STATIC_URL = "/static/"
STATICFILES_DIRS = [_WEB / "static"]
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["console"]},
    # The visitor is told; the host needs no traceback.
    "loggers": {"django.security.DisallowedHost": {"level": "CRITICAL"}},
}
