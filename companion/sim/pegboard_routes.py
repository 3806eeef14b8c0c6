"""The routes by which a visitor to the demo moves the pegs of its simulated pegboard."""

from flask import Blueprint, Response

from companion.game.seats import Right
from companion.game.values import Value, parse
from companion.host.wired.boards import layout
from companion.server.access.gate import asker, json_body
from companion.server.replies import done, json_reply
from companion.server.routes.device import Pegs
from companion.sim.pegboard import SimulatedPegboard


class MovePegs(Value):
    pegs: Pegs


def pegboard_routes(pegboard: SimulatedPegboard) -> Blueprint:
    routes = Blueprint("demo-pegboard", __name__)

    @routes.get("/demo/pegboard")
    def board() -> Response:
        asker(Right.TABLE)
        lights = [{"hole": hole, "colour": colour} for hole, colour in pegboard.lit.items()]
        return json_reply({"tracks": layout()["tracks"], "pegs": sorted(pegboard.pegs), "lights": lights})

    @routes.post("/demo/pegboard")
    def move() -> Response:
        asker(Right.TABLE)
        pegboard.peg(parse(MovePegs, json_body(), "The demo's pegs").pegs)
        return done()

    return routes
