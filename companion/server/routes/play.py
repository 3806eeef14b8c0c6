"""The routes by which a seat sees the game and acts in it."""

import time
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, request

from companion.errors import BadInput
from companion.game.commanding.commands import Rule, read_command
from companion.game.ruling.rulings import chances_of, preview
from companion.game.seats import Right
from companion.game.viewing.setup_view import setup_view
from companion.host.board import Board
from companion.host.host import Host
from companion.server.access.gate import Gate, asker, json_body
from companion.server.packing import data_event, gzipped
from companion.server.replies import done, json_reply

HEARTBEAT_S = 2.0


def play_routes(host: Host, gate: Gate) -> Blueprint:
    routes, game = Blueprint("play", __name__), host.session.game

    @routes.get("/view")
    def view() -> Response:
        return json_reply(host.board.view(asker().name))

    @routes.get("/stream")
    def stream() -> Response:
        seat = asker().name
        gate.allowances[seat].open_stream()
        token = gate.tokens.get(seat)
        events = _events(host.board, seat, lambda: token is not None and gate.tokens.get(seat) == token)
        reply = Response(events, mimetype="text/event-stream")
        if "gzip" in request.args:
            reply.response, reply.content_encoding = gzipped(events), "gzip"
        reply.call_on_close(gate.allowances[seat].close_stream)
        return reply

    @routes.get("/setup")
    def setup() -> Response:
        return json_reply(setup_view(game, host.session.state, asker()))

    @routes.get("/status")
    def status() -> Response:
        now, countdown = time.monotonic(), host.session.timer.countdown
        timer = countdown and {"running": countdown.started is not None, "seconds_left": round(countdown.left(now), 1)}
        if not asker().may(Right.TABLE):
            return json_reply({"timer": timer})
        seats = [
            {
                "seat": name,
                "connected": gate.allowances[name].streams > 0,
                # When a player last heard anything would tell the table of her secret acts.
                "quiet_seconds": round(now - heard_at) if asker().may(Right.JUDGE) else None,
            }
            for name, heard_at in tuple(host.heard_at.items())
        ]
        return json_reply({"timer": timer, "seats": seats})

    @routes.post("/commands")
    def commands() -> Response:
        host.submit(asker(), json_body())
        return done()

    @routes.get("/contacts")
    def contacts() -> Response:
        asker(Right.JUDGE)
        world, proposals = host.call(lambda session: (session.state.world, session.proposals))
        proposed = {one.unit: one.block.place for one in proposals if one.unit and one.block and one.meaning}
        return json_reply([one.plain() for one in game.rules.foresee(world, proposed)])

    @routes.post("/preview")
    def preview_ruling() -> Response:
        return json_reply(preview(game.rules, host.session.state, _drafted_ruling()))

    @routes.route("/chances", methods=["GET", "POST"])
    def chances() -> Response:
        asker(Right.JUDGE)
        drafted = _drafted_ruling() if request.method == "POST" else None
        return json_reply(chances_of(game.rules, host.session.state, drafted))

    return routes


def _drafted_ruling() -> Rule:
    umpire = asker(Right.JUDGE)
    command, _ = read_command(json_body(), umpire, ())
    if not isinstance(command, Rule):
        raise BadInput("Only a ruling can be previewed. Send a `rule` command.")
    return command


def _events(board: Board, seat: str, still_hers: Callable[[], bool]) -> Iterator[bytes]:
    """Heartbeats keep their own time, so that their spacing tells nothing."""
    view, beat_at = b"", time.monotonic() + HEARTBEAT_S
    while board.open:
        newer = board.next_view(seat, view, max(0.0, beat_at - time.monotonic()))
        if not still_hers():
            return
        if newer:
            view = newer
            yield data_event(view)
        if time.monotonic() >= beat_at:
            beat_at = time.monotonic() + HEARTBEAT_S
            yield b": heartbeat\n\n"
