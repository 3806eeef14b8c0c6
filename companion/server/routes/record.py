"""The routes that give a game's past: the same for a seat of the open game, and for the owner of any game."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryFile

from flask import Blueprint, Response, request, send_file
from pydantic import Field
from werkzeug.exceptions import NotFound, TooManyRequests

from companion.errors import Forbidden, Unavailable
from companion.game.seats import Right, Seat
from companion.game.values import Value, parse
from companion.history.access import Access
from companion.history.branching import branch
from companion.history.exports import FORMATS, format_named
from companion.history.past import Past, published_pictures
from companion.history.web_page import packed
from companion.server.access.gate import json_body
from companion.server.replies import json_reply
from companion.store.folder import GameFolder


class Branch(Value):
    turn: int = Field(strict=True, ge=0)


@dataclass(frozen=True)
class Reader:
    access: Access
    seat: Seat

    def limit(self) -> int | None:
        """The last record of the whole game that this seat may know, or None for all. Raises if it may know none."""
        if self.seat.may(Right.JUDGE):
            return None
        if (through := self.access.through()) is None:
            who = "the umpire has opened it" if self.access.game.keeper.may(Right.JUDGE) else "every side has agreed"
            raise Forbidden(f"The replay is closed until {who}. Ask when the game is over.")
        return through

    def past(self, seat: str | None) -> Past:
        through = None if seat == self.seat.name else self.limit()
        with self.naming_no_path():
            return Past.of(self.access.folder, seat, through)

    def branched(self) -> GameFolder:
        if not self.access.may_branch(self.seat):
            raise Forbidden("Only the umpire may branch a game, or with none the table once no secret is in play.")
        through = self.limit() if self.access.has_secret_acts else None
        return branch(self.access.folder, parse(Branch, json_body(), "The branch").turn, through=through)

    @contextmanager
    def naming_no_path(self) -> Iterator[None]:
        try:
            yield
        except (OSError, Unavailable) as error:
            cause = f": {error}" if self.seat.may(Right.TABLE) else ". Tell whoever runs the game."
            raise Unavailable(f"The game's record cannot be had{cause}") from None


def record_routes(name: str, reader: Callable[[], Reader]) -> Blueprint:
    routes = Blueprint(name, __name__)
    busy: dict[str, threading.Lock] = defaultdict(threading.Lock)

    @routes.get("/replay")
    def replay(**_: str) -> Response:
        asking = reader()
        is_the_table = asking.seat.may(Right.TABLE) and not asking.seat.may(Right.JUDGE)
        with one_at_a_time(busy[asking.seat.name]):
            past = asking.past(asking.seat.name if is_the_table and asking.access.through() is None else None)
        may = {
            "branch": asking.access.may_branch(asking.seat),
            "judge": asking.seat.may(Right.JUDGE),
            "archive": asking.seat.may(Right.TABLE),
        }
        return json_reply({"record": packed(past.record), "may": may})

    @routes.get("/replay/<any(pictures, notes):shelf>/<file>")
    def picture(shelf: str, file: str, **_: str) -> Response:
        asking = reader()
        asking.limit()
        if (path := published_pictures(asking.access.folder).get(f"{shelf}/{file}")) is None:
            raise NotFound("There is no such picture. Take its `file` from the replay.")
        with asking.naming_no_path():
            return Response(path.read_bytes(), mimetype="image/jpeg")

    @routes.get("/export")
    def export(**_: str) -> Response:
        asking, form = reader(), format_named(request.args.get("format", "json"))
        with one_at_a_time(busy[asking.seat.name]):
            past = asking.past(request.args.get("seat"))
            if form is FORMATS["archive"] and past.record["seat"] is None and not asking.seat.may(Right.TABLE):
                raise Forbidden("The whole archive has private marks and undone steps. Ask whoever runs the game.")
            with asking.naming_no_path():
                file = TemporaryFile()  # noqa: SIM115 (the reply closes it)
                form.write(past, file)
        file.seek(0)
        return send_file(file, form.media_type, as_attachment=True, download_name=form.file_name(past.record))

    @routes.post("/branch")
    def new_branch(**_: str) -> Response:
        asking = reader()
        with one_at_a_time(busy[asking.seat.name]):
            return json_reply({"id": asking.branched().path.name})

    return routes


@contextmanager
def one_at_a_time(lock: threading.Lock) -> Iterator[None]:
    """Each of these reads the whole log, and one seat must not take every thread from the game."""
    if not lock.acquire(blocking=False):
        raise TooManyRequests("This seat's last replay, export or picture is still being made. Wait.", retry_after=1)
    try:
        yield
    finally:
        lock.release()
