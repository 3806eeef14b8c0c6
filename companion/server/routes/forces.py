"""Reading a table of forces in play. It changes nothing: the umpire sends what it gives as an `add` command."""

from flask import Blueprint, Response

from companion.files.forces.lines import table_text
from companion.files.forces.table import Terms, read_forces
from companion.game.field.units import BODY
from companion.game.seats import Right
from companion.game.values import Value, parse
from companion.host.host import Host
from companion.server.access.gate import asker, body, json_body
from companion.server.access.limits import MOST_TABLE_BYTES
from companion.server.replies import json_reply


class Table(Value):
    text: str
    swapped: bool = False


def forces_routes(host: Host) -> Blueprint:
    routes = Blueprint("forces", __name__)

    @routes.before_request
    def only_the_umpire() -> None:
        asker(Right.JUDGE)

    routes.post("/forces/text")(decoded_table)

    @routes.post("/forces")
    def read() -> Response:
        table = parse(Table, json_body(MOST_TABLE_BYTES), "The table")
        game, world = host.session.game, host.session.state.world
        present = world.units.values()
        troops = [unit for unit in present if unit.kind != BODY]
        has_blocks = not troops or any(unit.on_table for unit in troops)
        sides = list(dict.fromkeys(seat.side for seat in game.setup.seats if seat.side))
        terms = Terms(sides, game.setup.pieces, game.setup.rules, present, has_blocks, table.swapped, world.departed)
        pasted = read_forces(table.text, terms)
        pasted.mustered(game, present)
        return json_reply({key: getattr(pasted, key) for key in ("bodies", "units", "remarks", "renamed_sides")})

    return routes


def decoded_table() -> Response:
    return json_reply({"text": table_text(body(MOST_TABLE_BYTES))})
