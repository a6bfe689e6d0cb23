"""Django's settings. Importing them writes nothing: `server.start` prepares the data folder first."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from django.http.request import split_domain_port

from sidepot.web.core import environment, folder, jobs
from sidepot.web.server import database
from sidepot.web.study.imports import limits

_WEB = Path(__file__).parent

environment.refuse_misspelt()
_given = environment.read()

DEBUG = False
SECRET_KEY = folder.secret_key()
# With SECRET_KEY, this makes the key of the encrypted fields: changing it would make them unreadable.
SALT_KEY = "sidepot personal fields 1"
ROOT_URLCONF = "sidepot.web.urls"
USE_I18N = False
TIME_ZONE = "UTC"

GUESTS = _given.guests
SIGN_UPS = _given.sign_ups
WARM_UP = _given.warm_up
LIMITS = _given.limits  # multiplies every limit on rate and work; infinity lifts them
SOLVER_MEMORY = _given.solver_memory  # MB
SOLVER_SECONDS = _given.solver_seconds
SOLVER_STORAGE = _given.solver_storage  # MB

PUBLIC_URL = _given.room_url
# Links in e-mail never come from a request's Host header, which its sender chooses.
ROOM_URL = PUBLIC_URL or os.environ.get(environment.SERVED_AT) or folder.last_address() or "http://127.0.0.1:8000"
HOST_NAMES: list[str] = list(_given.allowed_hosts or environment.LOOPBACK)
if PUBLIC_URL:
    HOST_NAMES.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
# Django has no pattern for "any IP address": `middleware.known_hosts` does that check.
ALLOWED_HOSTS = ["*"] if "any-ip" in HOST_NAMES else HOST_NAMES
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
_https = _given.https
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https if _given.secure_cookies is None else _given.secure_cookies
SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60 if _https else 0
SECURE_SSL_REDIRECT, SECURE_SSL_HOST = _https, urlsplit(PUBLIC_URL).netloc or None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
# HSTS for subdomains, and preloading, would bind sites that are not the room's. They are the domain owner's to choose.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Unless the host sets it, only a guest who has nothing to keep is ever erased.
GUEST_DAYS = min(_given.guest_days, 36_500) if _given.guest_days else None
SWEEP_SECONDS = 3600

INSTALLED_APPS = [
    "sidepot.web.server.host.admin_app.Admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "sidepot.web.people.accounts",
    "sidepot.web.people.appearance",
    "sidepot.web.play.bankroll",
    "sidepot.web.study.course",
    "sidepot.web.study.drills",
    "sidepot.web.server.host",
    "sidepot.web.study.imports",
    "sidepot.web.play.friends",
    "sidepot.web.play.tournaments",
    "sidepot.web.play.leaderboard",
    "sidepot.web.play.learn",
    "sidepot.web.core.limits",
    "sidepot.web.core.live",
    "sidepot.web.play.lobby",
    "sidepot.web.study.notepad",
    "sidepot.web.play.notes",
    "sidepot.web.study.progress",
    "sidepot.web.study.tracker",
    "sidepot.web.study.review",
    "sidepot.web.play.saves",
    "sidepot.web.study.solver",
    "sidepot.web.study.reports",
    "sidepot.web.study.charts",
    "sidepot.web.study.calculator",
    "sidepot.web.study.home",
    "sidepot.web.play.table",
]
MIDDLEWARE = [
    "sidepot.web.core.limits.sweeping.on_opening",
    "sidepot.web.core.middleware.content_security_policy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "sidepot.web.core.middleware.known_hosts",
    "sidepot.web.core.middleware.api_manners",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "sidepot.web.people.accounts.absence.stays.noting_visits",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "sidepot.web.core.limits.sizes.small_requests",
    "sidepot.web.core.limits.concurrency.fair_shares",
    "sidepot.web.core.refusals.Explained",
    "sidepot.web.people.accounts.access.Door",
    "sidepot.web.server.host.restarts.notice",
    "axes.middleware.AxesMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_WEB / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "sidepot.web.people.accounts.access.house_rules",
            ]
        },
    }
]
FORM_RENDERER = "sidepot.web.core.forms.Renderer"
# Twice the limit, so that an import can explain it. On disk, so many files would use up the open ones allowed.
DATA_UPLOAD_MAX_NUMBER_FILES = 2 * limits.MOST_FILES
LARGEST_UPLOAD = limits.MOST_BYTES
FILE_UPLOAD_MAX_MEMORY_SIZE = LARGEST_REQUEST = limits.LARGEST_REQUEST

DATABASES = {"default": database.configured()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": jobs.QUEUES}}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
PASSWORD_RESET_TIMEOUT = 2 * 60 * 60
_VALIDATORS = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_VALIDATORS}.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": f"{_VALIDATORS}.UserAttributeSimilarityValidator"},
    {"NAME": f"{_VALIDATORS}.CommonPasswordValidator"},
    {"NAME": f"{_VALIDATORS}.NumericPasswordValidator"},
    {"NAME": "sidepot.web.people.accounts.passwords.VarietyValidator"},
]

# A name and an address together, so that nobody can lock out a whole club, or a rival from afar.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_ENABLE_ACCESS_FAILURE_LOG = True
AXES_DISABLE_ACCESS_LOG = True
AXES_USERNAME_CALLABLE = "sidepot.web.people.accounts.sign_in.throttle.name_to_log"
AXES_LOCKOUT_CALLABLE = "sidepot.web.people.accounts.sign_in.throttle.locked_out"
AXES_CLIENT_IP_CALLABLE = "sidepot.web.core.limits.visitors.address"
AXES_VERBOSE = False

_smtp = _given.smtp
EMAIL_HOST, EMAIL_PORT = _smtp.host, _smtp.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _smtp.user, _smtp.password
EMAIL_USE_SSL, EMAIL_USE_TLS = _smtp.ssl, _smtp.starttls
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = _given.sender

# Cookies are shared by every port of localhost, so ours have their own names.
SESSION_COOKIE_NAME = "sidepot_session"
CSRF_FAILURE_VIEW = "sidepot.web.people.accounts.sign_in.stale_forms.explain"
CSRF_COOKIE_NAME = "sidepot_csrf"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

STATIC_URL = "/static/"
STATICFILES_DIRS = [_WEB / "static"]
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"class": "sidepot.web.core.logs.Discreet", "format": "%(asctime)s %(message)s"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "level": "ERROR", "formatter": "timed"},
        "warnings": {"class": "logging.StreamHandler", "level": "WARNING", "formatter": "timed"},
    },
    "root": {"handlers": ["console"]},
    "loggers": {
        # The visitor is told; the host needs no traceback.
        "django.security": {"level": "CRITICAL"},
        "sidepot": {"handlers": ["warnings"], "propagate": False},
    },
}
