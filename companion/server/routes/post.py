"""The routes that serve dispatches: drafted words, and photos of paper notes."""

from flask import Blueprint, Response
from werkzeug.exceptions import NotFound

from companion.game.post.drafting import Wanted, draft
from companion.game.seats import Right
from companion.game.values import parse
from companion.host.host import Host
from companion.server.access.gate import asker, body, json_body
from companion.server.access.limits import MOST_PICTURE_BYTES
from companion.server.replies import json_reply
from companion.store.folder import GameFolder
from companion.store.note_photos import keep_photo, read_photo


def post_routes(host: Host, folder: GameFolder) -> Blueprint:
    routes = Blueprint("post", __name__)

    @routes.post("/drafts")
    def drafts() -> Response:
        asker(Right.JUDGE)
        wanted, state = parse(Wanted, json_body(), "The request"), host.session.state
        return json_reply(draft(host.session.game.seated(state.seats), state, wanted))

    @routes.post("/notes")
    def add_photo() -> Response:
        asker(Right.JUDGE)
        return json_reply({"photo": keep_photo(folder, body(MOST_PICTURE_BYTES))})

    @routes.get("/notes/<photo>")
    def photo_of_a_note(photo: str) -> Response:
        seat, state = asker(), host.session.state
        reader = state.seats[seat.name].watches or seat.name
        hers = any(one.paper and one.paper.photo == photo for one in state.knowledge[reader].reports)
        jpeg = read_photo(folder, photo) if hers or seat.may(Right.JUDGE) else None
        if jpeg is None:
            raise NotFound("There is no such photo. Use one that a dispatch in your view names.")
        return Response(jpeg, mimetype="image/jpeg")

    return routes
