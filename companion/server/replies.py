"""The forms that an answer takes."""

import logging

from flask import Response
from pydantic_core import to_json
from werkzeug.exceptions import HTTPException

from companion.errors import BadInput, CompanionError, Forbidden, Refused

log = logging.getLogger(__name__)
_STATUS = {BadInput: 400, Forbidden: 403, Refused: 409}


def json_reply(value: object, status: int = 200) -> Response:
    return Response(value if isinstance(value, bytes) else to_json(value), status, mimetype="application/json")


def done() -> Response:
    return json_reply({"ok": True})


def error_reply(error: Exception) -> Response:
    if isinstance(error, CompanionError):
        status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 503)
        return json_reply({"error": str(error)}, status)
    if isinstance(error, HTTPException):
        reply = json_reply({"error": error.description}, error.code or 500)
        reply.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
        return reply
    if isinstance(error, MemoryError):
        return json_reply({"error": "This computer has too little memory for that. Send something smaller."}, 503)
    # Its text might hold anything, so only the server's own log gets it.
    log.error("A request failed", exc_info=error)
    return json_reply({"error": "The Companion has a fault of its own. The server's terminal has the details."}, 500)
