"""Keeps other web sites out. The token is the lock: no browser sends it by itself. This is a second one."""

import os
import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import request

from companion.errors import Forbidden

MORE_NAMES = "COMPANION_NAMES"
OWN_NAME = "companion.host"
"""The key under which the WSGI environment holds what `--host` gave."""
_PRIVATE_DOMAINS = (
    *(".local", ".localhost", ".localdomain", ".test", ".internal", ".intranet", ".private", ".corp"),
    *(".lan", ".wlan", ".home", ".home.arpa", ".fritz.box", ".speedport.ip", ".mshome.net", ".ts.net"),
)


def refuse_other_sites() -> None:
    host = request.headers.get("Host", "").lower()
    if not _is_ours(_name(f"//{host}")):
        raise Forbidden(
            f"This server does not answer to that name. Use its address, or start it with the name in {MORE_NAMES}."
        )
    # Under our referrer policy some browsers call our own page `null`. No other page gets leave to send a token.
    origin = request.headers.get("Origin", "null").lower()
    is_foreign = origin != "null" and origin.partition("://")[2] != host and _name(origin) not in _given_names()
    from_afar = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if is_foreign or (from_afar and request.path.startswith("/api/")):
        raise Forbidden("Another web site sent that request. Open your seat's own link.")


def _is_ours(name: str | None) -> bool:
    """Anybody can point a public name at this machine, and his page is then of the same origin as ours."""
    if name is None:
        return False
    given = *_given_names(), request.environ.get(OWN_NAME, "").lower()
    if "." not in name or name.endswith(_PRIVATE_DOMAINS) or name in given:
        return True
    try:
        ip_address(name)
    except ValueError:
        # A router or a campus puts its own domain after the machine's name.
        return name.partition(".")[0] == socket.gethostname().partition(".")[0].lower()
    return True


def _name(url: str) -> str | None:
    try:
        return (urlsplit(url).hostname or "").rstrip(".")
    except ValueError:
        return None


def _given_names() -> list[str]:
    return os.environ.get(MORE_NAMES, "").lower().replace(",", " ").split()
