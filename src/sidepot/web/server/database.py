"""Which database the room uses, and how Django connects to it."""

from typing import Any

import dj_database_url

from sidepot.errors import SidepotError
from sidepot.web.core import environment, folder

_SCHEMES = {"sqlite": "sqlite", "mysql": "mysql", "mariadb": "mysql", "postgres": "postgres", "postgresql": "postgres"}
# On macOS a plain fsync leaves the data in the drive's cache, which a power cut loses.
_PRAGMAS = "PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON; PRAGMA journal_mode=WAL"


def configured() -> dict[str, Any]:
    chosen: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder.database_file()}
    if url := environment.read().database_url:
        chosen = _parse(url)
    options: dict[str, Any] = {"connect_timeout": 10}
    if chosen["ENGINE"].endswith("sqlite3"):
        # IMMEDIATE makes a second writer wait its turn; by default it would fail on upgrading its lock.
        options = {"init_command": _PRAGMAS, "transaction_mode": "IMMEDIATE", "timeout": 20}
    elif chosen["ENGINE"].endswith("mysql"):
        import pymysql

        from sidepot.web.server.mysql_options import driver_options

        pymysql.install_as_MySQLdb()
        chosen["OPTIONS"] = driver_options(chosen.get("OPTIONS", {}))
        options |= {"charset": "utf8mb4", "sql_mode": "TRADITIONAL"}
    return chosen | {"OPTIONS": options | chosen.get("OPTIONS", {}), "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def _parse(url: str) -> dict[str, Any]:
    # Never repeats the URL, which holds a password.
    refusal = SidepotError(
        "SIDEPOT_DATABASE_URL must look like postgresql://user:password@host/name, mysql://user:password@host/name "
        "or sqlite:////path/to/file; percent-encode any of @ : / # ? in the password"
    )
    scheme, _, rest = url.partition("://")
    try:
        chosen = dict(dj_database_url.parse(f"{_SCHEMES[scheme.lower()]}://{rest}"))
    except (KeyError, ValueError):
        raise refusal from None
    if chosen["NAME"] in ("", ":memory:"):
        raise refusal
    return chosen
