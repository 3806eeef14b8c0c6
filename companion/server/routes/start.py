"""The quick start: from a picture of the map, and one of the blocks, to a game. The owner's alone."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Annotated, TypeVar

from flask import Blueprint, Response, request, send_file
from pydantic import Field

from companion import rules
from companion.errors import BadInput, Refused
from companion.files.kit import built_in_kits, read_kit
from companion.files.taught import TAUGHT_KITS, folded
from companion.game.field.roster import Title
from companion.game.proposing.pieces import MARKER_KINDS
from companion.game.values import Json, V, Value, hint, parse
from companion.host.apart import apart
from companion.host.starting.kept_maps import kept_maps
from companion.host.starting.muster import muster
from companion.host.starting.plan import MapLength, NewGame, Plan
from companion.resources import KITS
from companion.server.access.gate import json_body
from companion.server.access.limits import MOST_TABLE_BYTES
from companion.server.access.owner import only_the_owner
from companion.server.hall import Hall
from companion.server.replies import done, json_reply
from companion.server.routes.forces import decoded_table
from companion.store.drafts import MOST_FILE_BYTES, clear_drafts, draft, extend, new_draft

Turns = Annotated[int, Field(ge=0, le=3)]
Share = Annotated[float, Field(ge=0, le=1)]
Planned = TypeVar("Planned", bound=Plan)


class Photo(Value):
    photo: str


class EmptyTable(Photo):
    corners: tuple[tuple[Share, Share], tuple[Share, Share], tuple[Share, Share], tuple[Share, Share]]
    turns: Turns = 0


class File(Value):
    id: str
    name: Title


class Sheets(Value):
    files: list[File] = Field(min_length=1, max_length=100)
    only: int | None = Field(None, ge=1)
    across: int | None = Field(None, ge=1)
    turns: Turns = 0


class Kept(Value):
    id: str
    turns: Turns = 0


class SetOutTable(Photo):
    map: str
    width_mm: MapLength
    kit: str


def start_routes(hall: Hall) -> Blueprint:
    routes = Blueprint("start", __name__)
    routes.before_request(only_the_owner)
    routes.post("/start/text")(decoded_table)

    @routes.get("/start")
    def choices() -> Response:
        maps = [{"id": key, "name": one.name} for key, one in kept_maps().items()]
        kits = [kit for name, path in kept_kits().items() if (kit := _offered(name, path))]
        wiring = hall.wiring
        with suppress(BadInput):  # A spoilt file of devices must not keep him from starting with photos.
            wiring = wiring.with_approved()
        offered = {"rules": _rules(), "kits": kits, "maps": maps, "camera": bool(wiring.cameras)}
        return json_reply(offered | {"game_is_open": hall.game is not None, "most_file_bytes": MOST_FILE_BYTES})

    @routes.post("/start/files")
    def upload() -> Response:
        extend(path := new_draft(), 0, request.stream, request.content_length or 0)
        return json_reply({"id": path.name})

    @routes.post("/start/files/<draft_id>/<int:at>")
    def upload_more(draft_id: str, at: int) -> Response:
        extend(draft(draft_id), at, request.stream, request.content_length or 0)
        return done()

    @routes.get("/start/files/<draft_id>")
    def picture(draft_id: str) -> Response:
        return send_file(draft(draft_id).resolve(), "image/jpeg")

    @routes.post("/start/camera")
    def snapshot() -> Response:
        wiring = hall.wiring.with_approved()
        if not wiring.cameras:
            raise Refused("No camera is connected. Take a photo instead.")
        hall.close()  # A camera serves one process at a time.
        return _worked("photos:snapshot", wiring.cameras[0], wiring.lenses.get(wiring.cameras[0]))

    @routes.post("/start/corners")
    def corners() -> Response:
        return _worked("photos:corners", draft(_asked(Photo).photo))

    @routes.post("/start/straighten")
    def straighten() -> Response:
        table = _asked(EmptyTable)
        return _worked("photos:straightened", draft(table.photo), table.corners, table.turns)

    @routes.post("/start/sheets")
    def join_sheets() -> Response:
        sheets = _asked(Sheets)
        files = [(draft(one.id), one.name) for one in sheets.files]
        return _worked("maps:from_sheets", files, sheets.only, sheets.across, sheets.turns)

    @routes.post("/start/kept")
    def reuse() -> Response:
        asked = _asked(Kept)
        if (kept := kept_maps().get(asked.id)) is None:
            raise Refused("That map is no longer kept. Choose another.")
        return _worked("maps:from_kept", kept, asked.turns)

    @routes.post("/start/blocks")
    def blocks() -> Response:
        table = _asked(SetOutTable)
        return _worked("photos:blocks", draft(table.map), table.width_mm, kept_kit(table.kit), draft(table.photo))

    @routes.post("/start/forces")
    def order_of_battle() -> Response:
        plan = _umpired(_asked(Plan))
        return json_reply(muster(plan, read_kit(kept_kit(plan.kit))))

    @routes.post("/start/games")
    def start() -> Response:
        plan = _umpired(_asked(NewGame))
        reply = _worked("muster:create", plan, kept_kit(plan.kit), draft(plan.map))
        clear_drafts()
        return reply

    return routes


def _asked(model: type[V]) -> V:
    return parse(model, json_body(MOST_TABLE_BYTES), "The new game")


def _worked(step: str, *arguments: object) -> Response:
    return json_reply(apart(f"companion.host.starting.{step}", *arguments))


@cache
def _rules() -> list[dict[str, Json]]:
    """Only an umpire can make units of the blocks that he finds. The other games need a scenario."""
    infos = (rules.load(name).info for name in rules.names())
    return [{"name": info.name, "title": info.title} for info in infos if info.umpired]


def _umpired(plan: Planned) -> Planned:
    if plan.rules not in (names := [one["name"] for one in _rules()]):
        raise Refused(f"Those rules need a scenario; {hint(plan.rules, names)}")
    return plan


def kept_kits() -> dict[str, Path]:
    """The likeliest first: his own, and then the one that belongs to no single game."""
    taught, built_in = TAUGHT_KITS.indexes(), sorted(built_in_kits(), key=lambda name: name in rules.names())
    return taught | {name: KITS / name / "kit.toml" for name in built_in if name not in taught}


def kept_kit(name: str) -> Path:
    """A name from a request is only ever compared with the list, never made into a path."""
    if folded(name) not in (kits := kept_kits()):
        raise Refused(f"There is no such kit; {hint(name, list(kits))}")
    return kits[folded(name)]


def _offered(name: str, path: Path) -> dict[str, Json] | None:
    """None for a damaged kit, and for the built-in kit of a game with no umpire."""
    if path.is_relative_to(KITS) and name in rules.names() and not rules.load(name).info.umpired:
        return None
    try:
        pieces = read_kit(path).pieces.values()
    except BadInput:
        return None
    return {"name": name, "pieces": [one.plain() for one in pieces if one.kind not in MARKER_KINDS]}
