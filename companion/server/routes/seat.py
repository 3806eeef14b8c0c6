"""The routes by which the umpire seats the players and looks over their shoulders."""

from flask import Blueprint, Response
from werkzeug.exceptions import NotFound

from companion.game.seats import Right
from companion.game.viewing.setup_view import setup_view
from companion.host.host import Host
from companion.server.access.gate import Gate, asker
from companion.server.address import RoomUrl, as_it_is_now
from companion.server.replies import json_reply
from companion.server.seat_links import seat_link


def seat_routes(host: Host, gate: Gate, room_url: RoomUrl) -> Blueprint:
    routes, session = Blueprint("seats", __name__), host.session

    @routes.get("/seats")
    def seats() -> Response:
        keeper, tokens, url = asker(Right.TABLE), gate.tokens, as_it_is_now(room_url)
        listed = session.game.seats.values() if keeper.may(Right.JUDGE) else [keeper]
        return json_reply([seat_link(seat, tokens[seat.name], url) for seat in listed if seat.name in tokens])

    @routes.get("/seats/<name>/<any(view, setup):what>")
    def as_she_gets_it(name: str, what: str) -> Response:
        asker(Right.JUDGE)
        game = session.game
        if name not in game.seats:
            raise NotFound(f"There is no such seat. This game has {', '.join(game.seats)}.")
        if what == "setup":
            return json_reply(setup_view(game, session.state, game.seats[name]))
        return json_reply(host.board.view(name))

    return routes
