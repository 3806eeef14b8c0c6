"""The routes that take or give a picture."""

from flask import Blueprint, Response, request
from werkzeug.exceptions import NotFound

from companion.errors import Refused
from companion.game.seats import Right
from companion.host.host import Host
from companion.host.wired.apparatus import Apparatus
from companion.server.access.gate import asker, body
from companion.server.access.limits import MOST_PICTURE_BYTES
from companion.server.replies import done


def picture_routes(apparatus: Apparatus, page_map: bytes, host: Host) -> Blueprint:
    routes = Blueprint("pictures", __name__)

    def check_may_see_the_table() -> None:
        units = host.session.state.world.units.values()
        if not asker(Right.TABLE).may(Right.JUDGE) and any(unit.secret and unit.on_table for unit in units):
            raise Refused("The camera sees pieces that are still secret. Look again once they have been shown.")

    @routes.get("/map")
    def clean_map() -> Response:
        return Response(page_map, mimetype="image/jpeg")

    @routes.post("/frames")
    def frames() -> Response:
        asker(Right.TABLE)
        apparatus.eye.read_picture(body(MOST_PICTURE_BYTES))
        return done()

    @routes.post("/camera/read")
    def read_cameras() -> Response:
        asker(Right.TABLE)
        apparatus.eye.read_cameras()
        return done()

    @routes.get("/camera/picture")
    def cameras_picture() -> Response:
        check_may_see_the_table()
        if (jpeg := apparatus.eye.latest_jpeg(request.args.get("id", ""))) is None:
            raise NotFound("No camera of that `id` has given a picture. Take the id from the view's `devices`.")
        return Response(jpeg, mimetype="image/jpeg")

    @routes.get("/pictures/<any(straightened, overlay):which>")
    def picture(which: str) -> Response:
        check_may_see_the_table()
        if (look := apparatus.look) is None:
            raise NotFound("No picture has been read yet. Read the table first.")
        return Response(look.overlay_jpeg if which == "overlay" else look.straightened_jpeg, mimetype="image/jpeg")

    return routes
