"""The umpire's question: why do these troops see those, or not?"""

from flask import Blueprint, Response, request

from companion.errors import BadInput, Refused
from companion.game.field.bodies import troops_in
from companion.game.field.sighting.line import best_line
from companion.game.seats import Right
from companion.host.host import Host
from companion.server.access.gate import asker
from companion.server.replies import json_reply

MOST_NAMED = 500


def sight_routes(host: Host) -> Blueprint:
    routes = Blueprint("sight", __name__)

    @routes.get("/sight")
    def line_of_sight() -> Response:
        asker(Right.JUDGE)
        named = request.args.getlist("unit"), request.args.getlist("target")
        if not all(0 < len(ids) <= MOST_NAMED for ids in named):
            raise BadInput(
                f"Name who looks as `unit`, and what at as `target`: 1 to {MOST_NAMED} units or bodies each."
            )
        if (sight := host.session.game.rules.info.sight) is None:
            raise Refused("In this game the table is open, and everybody sees everything. There is no sight to ask of.")
        world = host.session.state.world
        eyes, targets = (troops_in(world, ids) for ids in named)
        return json_reply(best_line(world, eyes, targets, sight).plain())

    return routes
