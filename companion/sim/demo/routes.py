"""The routes of the demo's page. They exist only in the demo, and only for the seat that runs the table."""

from typing import Annotated, Literal

from flask import Blueprint, Response, send_file
from pydantic import Field, RootModel, StrictBool
from werkzeug.exceptions import NotFound

from companion.files.kit import Kit
from companion.game.field.geometry import Place
from companion.game.ruleset import Coordinate
from companion.game.seats import Right
from companion.game.truth.world import no_such_unit
from companion.game.values import Value, parse
from companion.server.access.gate import asker, json_body
from companion.server.open_game import OpenGame
from companion.server.replies import done, json_reply
from companion.sim.demo.self_play import SelfPlay
from companion.sim.demo.stage import Stage
from companion.sim.tray import SimulatedTray


class MoveBlock(Value):
    type: Literal["move"]
    id: str
    x_mm: Coordinate
    y_mm: Coordinate
    facing_deg: Coordinate


class Play(Value):
    type: Literal["play"]
    playing: StrictBool


class Errand(Value):
    type: Literal["throw", "chores"]


class Act(RootModel[Annotated[MoveBlock | Play | Errand, Field(discriminator="type")]]):
    """What a visitor does at the simulated table."""


def demo_routes(game: OpenGame, kit: Kit, stage: Stage, tray: SimulatedTray, play: SelfPlay) -> Blueprint:
    routes, host = Blueprint("demo", __name__), game.host

    @routes.before_request
    def only_the_keeper() -> None:
        asker(Right.TABLE)

    @routes.get("/demo")
    def table() -> Response:
        units = host.session.state.world.units
        blocks = [
            {"id": key, "name": units[key].name if key in units else key, "piece": block.piece}
            | kit.pieces[block.piece].model_dump(include={"side", "kind", "size_mm"})
            | block.place.plain()
            for key, block in stage.blocks.items()
        ]
        show = {"playing": play.playing, "finished": play.finished, "caption": play.caption, "wanted": tray.wanted}
        return json_reply({"blocks": blocks, "turn": host.session.state.world.clock.turn, **show})

    @routes.get("/demo/seats")
    def seats() -> Response:
        """The visitor holds every seat, even where there is no umpire."""
        return json_reply(
            [
                {"seat": name, "side": seat.side, "token": game.gate.tokens[name]}
                for name, seat in host.session.game.seats.items()
                if name in game.gate.tokens
            ]
        )

    @routes.get("/demo/faces/<piece>")
    def face(piece: str) -> Response:
        if piece not in kit.faces:
            raise NotFound("The kit has no such piece. Use a `piece` from /api/demo.")
        return send_file(kit.faces[piece].resolve())

    @routes.post("/demo")
    def act() -> Response:
        match given := parse(Act, json_body(), "The demo's command").root:
            case MoveBlock():
                ground = host.session.game.ground
                x_mm, y_mm = min(max(given.x_mm, 0), ground.width_mm), min(max(given.y_mm, 0), ground.height_mm)
                if not stage.move({given.id: Place(x_mm=x_mm, y_mm=y_mm, facing_deg=given.facing_deg % 360)}):
                    raise no_such_unit()
            case Play():
                play.playing = given.playing
            case Errand(type="throw"):
                tray.throw()
            case Errand():
                stage.do_chores(host.session.state)
        return done()

    return routes
