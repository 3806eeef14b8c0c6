"""A large map, by zoom level. Every seat gets the same bytes."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, Response
from werkzeug.exceptions import NotFound

from companion.errors import CompanionError, Unavailable
from companion.host.tiles import Tiles
from companion.server.replies import json_reply
from companion.store.folder import GameFolder

_log = logging.getLogger(__name__)


def tile_routes(folder: GameFolder) -> Blueprint:
    routes, tiles = Blueprint("tiles", __name__), Tiles(folder)

    @routes.get("/map/tiles")
    def pyramid() -> Response:
        with _naming_no_path():
            return json_reply(tiles.pyramid())

    @routes.get("/map/tiles/<int:level>/<int:column>/<int:row>")
    def tile(level: int, column: int, row: int) -> Response:
        with _naming_no_path():
            jpeg = tiles.jpeg(level, column, row)
        if jpeg is None:
            raise NotFound("The map has no such tile. /api/map/tiles says which there are.")
        return Response(jpeg, mimetype="image/jpeg")

    return routes


@contextmanager
def _naming_no_path() -> Iterator[None]:
    """A player may ask, and the folder's name is not hers to know."""
    try:
        yield
    except CompanionError as error:
        _log.error(error)
        raise Unavailable("The map's finer tiles cannot be had now. The server's terminal says why.") from None
