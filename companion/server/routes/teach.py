"""Teaching a kit, and approving a map."""

from flask import Blueprint, Response, g

from companion.files.taught import APPROVED_MAPS, TAUGHT_KITS
from companion.host.apart import apart
from companion.server.access.gate import body
from companion.server.access.limits import MOST_PICTURE_BYTES
from companion.server.replies import json_reply


def teach_routes() -> Blueprint:
    routes = Blueprint("teach", __name__)

    @routes.get("/teach")
    def shelves() -> Response:
        return json_reply({"kits": [*TAUGHT_KITS.indexes()], "maps": [*APPROVED_MAPS.indexes()], "owner": g.is_owner})

    @routes.post("/teach/<any(corners, pieces, face, kits, straighten, maps):step>")
    def work(step: str) -> Response:
        return json_reply(apart("companion.host.teaching.steps:answer", step, body(MOST_PICTURE_BYTES)))

    return routes
