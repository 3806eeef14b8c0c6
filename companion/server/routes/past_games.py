"""The past of any game in the list, without putting it on the table; importing; and going on in a branch."""

from collections.abc import Callable
from contextlib import closing

from flask import Blueprint, Response, request
from werkzeug.exceptions import RequestEntityTooLarge

from companion.errors import Refused
from companion.history.access import Access
from companion.history.importing import import_archive
from companion.server.access.owner import only_the_owner
from companion.server.hall import Hall
from companion.server.replies import json_reply
from companion.server.routes.machine import MOST_BACKUP_BYTES
from companion.server.routes.record import Reader, record_routes
from companion.store.folder import GameFolder


def past_games_routes(hall: Hall, listed_folder: Callable[[str], GameFolder]) -> Blueprint:
    def reader() -> Reader:
        """The owner reads as the game's keeper: with no umpire, the owner's browser is often the table's."""
        only_the_owner()
        folder = listed_folder((request.view_args or {})["game_id"])
        with closing(folder.open_log()) as log:
            game = folder.game(log)
        return Reader(Access(folder, game), game.keeper)

    routes, of_one = Blueprint("past", __name__), record_routes("game", reader)

    @of_one.get("/map")
    def clean_map(game_id: str) -> Response:
        return Response(reader().access.folder.page_map(), mimetype="image/jpeg")

    routes.register_blueprint(of_one, url_prefix="/games/<game_id>")

    @routes.post("/import")
    def upload() -> Response:
        only_the_owner()
        if (request.content_length or 0) > MOST_BACKUP_BYTES:
            raise RequestEntityTooLarge(f"That is over {MOST_BACKUP_BYTES // 1_000_000} MB. Use `companion import`.")
        return json_reply({"id": import_archive(request.input_stream, in_a_child=True).path.name})

    @routes.post("/branch")
    def play_a_branch() -> Response:
        """Only the owner and the umpire get this far."""
        if (game := hall.game) is None:
            raise Refused("No game is open, so there is none to branch. Resume one first.")
        played = game.host.session.game
        folder = Reader(Access(game.folder, played), played.keeper).branched()
        return json_reply({"id": folder.path.name, "token": hall.open(folder).keepers_token})

    return routes
