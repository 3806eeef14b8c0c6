"""Keeps other web sites out. The token is the lock: no browser sends it by itself. This is a second one.

Any name is answered, since clubs play through tunnels. A stranger who points his name here still has no token.
"""

from flask import request

from companion.errors import Forbidden


def refuse_other_sites() -> None:
    host, site = request.headers.get("Host", "").lower(), request.headers.get("Sec-Fetch-Site")
    # Under our referrer policy some browsers call our own page `null`. No other page gets leave to send a token.
    origin = request.headers.get("Origin", "null").lower()
    # A proxy may change the Host, but not the browser's word that the page is ours.
    is_foreign = origin != "null" and origin.partition("://")[2] != host and site != "same-origin"
    if is_foreign or (site in ("cross-site", "same-site") and request.path.startswith("/api/")):
        raise Forbidden("Another web site sent that request. Open your seat's own link.")
