"""What holds for every answer: its headers, its limits, and the form of an error."""

from collections.abc import Callable, Iterable

from flask import Blueprint, Flask, Response, request

from companion.resources import WEB
from companion.server.access.limits import MOST_PICTURE_BYTES
from companion.server.access.sites import refuse_other_sites
from companion.server.replies import error_reply

POLICY = (
    "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'self'"
)


def make_app(prefix: str, admit: Callable[[], None], routes: Iterable[Blueprint]) -> Flask:
    """`admit` runs before every request, and raises to refuse it."""
    app = Flask("companion", static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MOST_PICTURE_BYTES
    app.before_request(refuse_other_sites)
    app.before_request(admit)
    app.after_request(_guarded)
    app.register_error_handler(Exception, _refusal)
    for blueprint in routes:
        app.register_blueprint(blueprint, url_prefix=prefix)
    return app


def _refusal(error: Exception) -> Response:
    """A person who has mistyped an address gets a page. No address bar can send a token."""
    reply = error_reply(error)
    is_person = "text/html" in request.headers.get("Accept", "") and "Authorization" not in request.headers
    if is_person and request.method == "GET":
        reply.set_data((WEB / "not-found.html").read_bytes())
        reply.mimetype = "text/html"
    return reply


def _guarded(reply: Response) -> Response:
    reply.headers["Content-Security-Policy"] = POLICY
    reply.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    reply.headers["X-Content-Type-Options"] = "nosniff"
    reply.headers["Referrer-Policy"] = "no-referrer"
    reply.headers["Cache-Control"] = "no-store" if request.path.startswith("/api/") else "no-cache"
    return reply
