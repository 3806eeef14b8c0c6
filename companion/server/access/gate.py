"""Who is asking, whether they may, and what they sent."""

import secrets
from collections import defaultdict
from collections.abc import Mapping

from flask import g, request
from pydantic_core import from_json
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import RequestEntityTooLarge, Unauthorized

from companion.errors import BadInput, Forbidden
from companion.files.nesting import check_depth
from companion.game.seats import Right, Seat
from companion.host.session import Session
from companion.server.access.limits import MOST_COMMAND_BYTES, Allowance


class Gate:
    """The way in to one game."""

    def __init__(self, session: Session) -> None:
        self.allowances: defaultdict[str, Allowance] = defaultdict(Allowance)
        self._session = session

    @property
    def tokens(self) -> Mapping[str, str]:
        return self._session.tokens

    def admit(self) -> None:
        """Runs before every request, so that a new route is closed until it is given a token."""
        if (seat := self.seat()) is None:
            raise no_token()
        self.allowances[seat.name].spend_request()
        g.seat = seat

    def seat(self, authorization: str | None = None) -> Seat | None:
        names = (name for name, token in self.tokens.items() if bears(token, authorization))
        return next((self._session.game.seats[name] for name in names), None)


def bears(token: str, authorization: str | None = None) -> bool:
    """`authorization` is that header's text, by default the request's."""
    header = request.headers.get("Authorization", "") if authorization is None else authorization
    scheme, _, given = header.partition(" ")
    return scheme.lower() == "bearer" and secrets.compare_digest(token.encode(), given.strip().encode())


def no_token() -> Unauthorized:
    message = "This needs a valid token. Scan your seat's QR code again, or run `companion seats`."
    return Unauthorized(message, www_authenticate=WWWAuthenticate("bearer"))


def asker(right: Right = Right.LOOK) -> Seat:
    seat: Seat = g.seat
    if not seat.may(right):
        raise Forbidden(f"The seat `{seat.name}` may not {right.value}. Ask from the seat that may.")
    return seat


def body(most_bytes: int) -> bytes:
    if (request.content_length or 0) > most_bytes:
        raise RequestEntityTooLarge(f"That is over the limit of {most_bytes:,} bytes. Send something smaller.")
    return request.get_data(cache=False)


def json_body(most_bytes: int = MOST_COMMAND_BYTES) -> object:
    try:
        document = from_json(body(most_bytes).removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
    except ValueError as error:
        raise BadInput(f"The body is not valid JSON: {error}. Send one JSON object, in UTF-8.") from None
    check_depth(document, "The body")
    return document
