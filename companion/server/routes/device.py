"""The routes by which devices are approved, and the two boards are worked from a page."""

from dataclasses import replace
from typing import Annotated

from flask import Blueprint, Response
from pydantic import BeforeValidator, Field

from companion.devices.lighting import MOST_LIGHTS, Column, Light, Row
from companion.devices.messages import PEG_COLUMNS, PEG_ROWS
from companion.errors import BadInput, Refused
from companion.game.commanding.commands import Rule
from companion.game.ruleset import Name
from companion.game.ruling.rulings import preview
from companion.game.seats import Right
from companion.game.values import Json, Value, parse
from companion.host.host import Host
from companion.host.session import Session
from companion.host.wired.apparatus import Apparatus
from companion.host.wired.approvals import Use
from companion.host.wired.boards import HIGHEST_PIN, LOWEST_PIN, Boards, layout, real_board
from companion.server.access.gate import asker, json_body
from companion.server.replies import done, json_reply

Pegs = Annotated[tuple[tuple[Row, Column], ...], Field(max_length=PEG_ROWS * PEG_COLUMNS)]
Index = Annotated[int, Field(strict=True, ge=0)]


class Choice(Value):
    id: Name
    use: Use | None


def _without_its_type(command: Json) -> Json:
    is_rule = isinstance(command, dict) and command.get("type") == Rule.type
    return {key: value for key, value in command.items() if key != "type"} if is_rule else command


class BoardsChange(Value):
    """What is left out stays as it is."""

    pegs: Pegs = ()
    lights: Annotated[tuple[Light, ...], Field(max_length=MOST_LIGHTS)] = ()
    pin: Annotated[int, Field(strict=True, ge=LOWEST_PIN, le=HIGHEST_PIN)] | None = None
    draft: Annotated[Rule, BeforeValidator(_without_its_type)] | None = None
    """The ruling that is being drawn up, or None once it is not."""
    ruling: Index | None = None
    """Which of the rulings that have been made to take up again."""
    move: Index | None = None
    """The move to show, or None to put its light out."""

    def make(self, session: Session) -> None:
        given, boards = self.model_fields_set, self._stepped(self._with_its_ruling(session))
        if "pegs" in given and real_board(session.devices):
            raise Refused("The page is mirroring a real pegboard. Move the peg there.")
        session.boards = replace(
            boards,
            pegs_by_hand=frozenset(self.pegs) if "pegs" in given else boards.pegs_by_hand,
            lights_asked_for=self.lights if "lights" in given else boards.lights_asked_for,
            pin=self.pin if "pin" in given else boards.pin,
        )

    def _with_its_ruling(self, session: Session) -> Boards:
        boards, state = session.boards, session.state
        if self.draft:
            working = preview(session.game.rules, state, self.draft)["working"]
            return boards.taking_up("drafted", working, session.devices)
        if self.ruling is not None:
            if self.ruling >= len(state.world.rulings):
                raise BadInput(f"There is no ruling {self.ruling}. Give its place in the view's `rulings`, from 0.")
            return replace(boards, pegging=None).taking_up(
                "made", state.world.rulings[self.ruling].working, session.devices
            )
        if "draft" in self.model_fields_set and boards.pegging and boards.pegging.stage == "drafted":
            return boards.taking_up("pending", state.pending.working if state.pending else (), session.devices)
        return boards

    def _stepped(self, boards: Boards) -> Boards:
        pegging = boards.pegging
        if "move" not in self.model_fields_set:
            return boards
        if self.move is None:
            return replace(boards, pegging=replace(pegging, lit=False) if pegging else None)
        if not pegging or self.move >= len(pegging.moves):
            raise Refused("The ruling in hand has no such move. Choose one of those that the board lists.")
        return replace(boards, pegging=pegging.at_move(self.move))


def device_routes(host: Host, apparatus: Apparatus) -> Blueprint:
    routes = Blueprint("devices", __name__)

    @routes.get("/devices")
    def offers() -> Response:
        asker(Right.TABLE)
        shown = ("id", "title", "uses", "use", "fixed")
        return json_reply([{key: getattr(offer, key) for key in shown} for offer in apparatus.offers()])

    @routes.post("/devices")
    def choose() -> Response:
        asker(Right.TABLE)
        choice = parse(Choice, json_body(), "The choice of a device")
        apparatus.choose(choice.id, choice.use)
        return done()

    @routes.get("/boards")
    def boards() -> Response:
        asker(Right.JUDGE)
        return json_reply(layout(host.session.game.rules.tables))

    @routes.post("/boards")
    def change_boards() -> Response:
        asker(Right.JUDGE)
        host.call(parse(BoardsChange, json_body(), "The change to the boards").make)
        return done()

    return routes
