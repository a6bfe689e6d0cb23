"""A MySQL URL's options, as hosting services and MySQL's own client write them, turned into the driver's."""

import inspect
import re
import ssl
from typing import Any

import pymysql

from sidepot.errors import SidepotError, quoted

_MODES = ("DISABLED", "PREFERRED", "REQUIRED", "VERIFY_CA", "VERIFY_IDENTITY")
_TLS_OPTION = re.compile(r"ssl[-_]?(mode|ca|capath|cert|key|cipher)", re.IGNORECASE)
_KNOWN = {*inspect.signature(pymysql.Connection).parameters, "isolation_level"}  # the last is Django's


def driver_options(given: dict[str, Any]) -> dict[str, Any]:
    if all(name in _KNOWN for name in given) and "ssl" not in given:
        return given  # in the driver's own words
    tls = dict(given["ssl"]) if isinstance(given.get("ssl"), dict) else {}  # dj-database-url puts ssl-ca there
    options = {}
    for name, value in given.items():
        if option := _TLS_OPTION.fullmatch(name):
            tls[option[1].lower()] = str(value)
        elif name in _KNOWN and not name.startswith("ssl"):
            options[name] = value
        elif not isinstance(value, dict):
            raise _refusal(f"the option {quoted(name)} is unknown, or can't be combined with the others")
    return options | _for_tls(tls.pop("mode", None), tls)


def _for_tls(mode: str | None, files: dict[str, str]) -> dict[str, Any]:
    has_authority = "ca" in files or "capath" in files
    usual = "VERIFY_IDENTITY" if has_authority else "REQUIRED" if files else "PREFERRED"
    mode = (mode or usual).upper().replace("-", "_")
    if mode not in _MODES:
        raise _refusal(f"ssl-mode must be one of {', '.join(_MODES)}")
    if mode == "DISABLED":
        return {"ssl_disabled": True}
    if mode == "PREFERRED":
        if files:
            raise _refusal("ssl-mode=PREFERRED checks no certificate and sends none: choose REQUIRED or stricter")
        return {}
    if mode != "REQUIRED" and not has_authority:
        raise _refusal(f"ssl-mode={mode} needs ssl-ca=FILE, the authority that signed the server's certificate")
    _require_usable(files)
    return {"ssl": files | {"verify_mode": has_authority, "check_hostname": mode == "VERIFY_IDENTITY"}}


def _require_usable(files: dict[str, str]) -> None:
    """The driver would find out at each connection, with a traceback."""
    try:
        context = ssl.create_default_context(cafile=files.get("ca"), capath=files.get("capath"))
        if "cert" in files:
            context.load_cert_chain(files["cert"], files.get("key"))
        if "cipher" in files:
            context.set_ciphers(files["cipher"])
    except OSError as error:
        raise _refusal(f"can't use the TLS files {', '.join(files.values())} ({error.strerror or error})") from None


def _refusal(reason: str) -> SidepotError:
    return SidepotError(f"in SIDEPOT_DATABASE_URL, {reason}")
