"""Digitising a past game from the browser. The owner's alone."""

import shutil
import threading
from contextlib import suppress

from flask import Blueprint, Response, request, send_from_directory
from werkzeug.exceptions import NotFound

from companion.errors import CompanionError, Refused
from companion.files.kit import read_kit
from companion.files.text import decode_text
from companion.files.written_log import read_written_log
from companion.game.values import Json, V, parse
from companion.history.branching import branch
from companion.host.apart import apart
from companion.host.digitising import inbox
from companion.host.digitising.edits import Edits
from companion.host.digitising.job import Job, Step
from companion.host.digitising.kits import with_kit
from companion.host.digitising.requests import Named, NewExample, Opening, Part, Tap
from companion.host.digitising.review import overview
from companion.host.digitising.written import is_played, is_written
from companion.server.access.gate import body, json_body
from companion.server.access.limits import MOST_TABLE_BYTES
from companion.server.access.owner import only_the_owner
from companion.server.hall import Hall
from companion.server.replies import done, json_reply
from companion.server.routes.start import kept_kit, kept_kits
from companion.store import home
from companion.store.album import Album
from companion.store.album_folder import AlbumFolder, albums

SHOWN = "any(thumbnails, previews, read, examples)"
"""The album's folders whose pictures hold nothing but pixels."""


def digitise_routes(hall: Hall) -> Blueprint:
    routes = Blueprint("digitise", __name__)
    routes.before_request(only_the_owner)
    jobs: dict[str, Job] = {}
    starting = threading.Lock()

    def idle(album_id: str) -> AlbumFolder:
        if album_id in jobs and jobs[album_id].running:
            raise Refused("These pictures are being worked on. Wait until that is done, or stop it.")
        return _folder(album_id)

    @routes.get("/digitise")
    def listed() -> Response:
        return json_reply({"albums": [_listed(*one) for one in albums().items()], "kits": [*kept_kits()]})

    @routes.post("/digitise")
    def begin() -> Response:
        name = _asked(Named).name
        folder = AlbumFolder(home.new_folder(name))
        folder.save(Album(name=name))
        return json_reply({"id": folder.game.path.name})

    @routes.get("/digitise/<album_id>")
    def shown(album_id: str) -> Response:
        job = jobs[album_id].plain() if album_id in jobs else None
        return json_reply(overview(_folder(album_id), request.args.get("turn", 1, int)) | {"job": job})

    @routes.get(f"/digitise/<album_id>/<{SHOWN}:shelf>/<name>")
    def picture(album_id: str, shelf: str, name: str) -> Response:
        if not name.endswith((".jpg", ".png")):
            raise NotFound("There is no such picture.")
        return send_from_directory(_folder(album_id).path.resolve() / shelf, name)

    @routes.post("/digitise/<album_id>/files")
    def upload(album_id: str) -> Response:
        folder, part = idle(album_id), parse(Part, request.args.to_dict(), "The file")
        file, have = inbox.receive(folder, part.name, part.stamp, part.size, part.at, request.stream)
        if have == part.size and part.role == "picture":
            inbox.put_in_line(folder, file)
        elif have == part.size:
            try:
                with folder.locked():
                    arguments = folder, folder.album(), file.path, file.name
                    folder.save(apart("companion.host.digitising.ground:with_map", *arguments))
            finally:
                inbox.discard(file)
        return json_reply({"have": have})

    @routes.post("/digitise/<album_id>/kit")
    def choose_kit(album_id: str) -> Response:
        with (folder := idle(album_id)).locked():
            folder.save(with_kit(folder, folder.album(), read_kit(kept_kit(_asked(Named).name))))
        return done()

    @routes.post("/digitise/<album_id>/log")
    def add_log(album_id: str) -> Response:
        entries = read_written_log(decode_text(body(MOST_TABLE_BYTES), "The log"), "The log")
        with (folder := idle(album_id)).locked():
            folder.save(folder.album().but(log=tuple(entries)))
        return done()

    @routes.post("/digitise/<album_id>/edits")
    def edit(album_id: str) -> Response:
        with (folder := idle(album_id)).locked():
            album = folder.album()
            for one in _asked(Edits).edits:
                album = one.made(album)
            folder.save(album)
        return done()

    @routes.post("/digitise/<album_id>/outline")
    def outline(album_id: str) -> Response:
        return json_reply(apart("companion.host.digitising.examples:outline", idle(album_id), _asked(Tap)))

    @routes.post("/digitise/<album_id>/examples")
    def add_example(album_id: str) -> Response:
        apart("companion.host.digitising.examples:add_example", idle(album_id), _asked(NewExample))
        return done()

    @routes.post("/digitise/<album_id>/<any(gather, read):step>")
    def start(album_id: str, step: Step) -> Response:
        with starting:
            jobs[album_id] = Job(idle(album_id), step)
        return done()

    @routes.post("/digitise/<album_id>/stop")
    def stop(album_id: str) -> Response:
        if album_id in jobs:
            jobs[album_id].stop()
        return done()

    @routes.post("/digitise/<album_id>/save")
    def save(album_id: str) -> Response:
        folder = _saved(idle(album_id), hall)
        return json_reply({"id": album_id if folder == _folder(album_id) else folder.game.path.name})

    @routes.post("/digitise/<album_id>/discard")
    def discard(album_id: str) -> Response:
        folder = idle(album_id)
        if folder.game.log_path.exists():
            raise Refused("That album has been saved as a game. Archive it in the list of games.")
        with folder.writing():
            shutil.rmtree(folder.path)
        with suppress(OSError):
            folder.game.path.rmdir()
        return done()

    @routes.post("/digitise/<album_id>/open")
    def open_game(album_id: str) -> Response:
        game, turn = _folder(album_id).game, _asked(Opening).turn
        return json_reply({"token": hall.open(game if turn is None else branch(game, turn)).keepers_token})

    return routes


def _asked(model: type[V]) -> V:
    return parse(model, json_body(MOST_TABLE_BYTES), "The request")


def _folder(album_id: str) -> AlbumFolder:
    """An id from a request is only ever compared with the list, never made into a path."""
    if (folder := albums().get(album_id)) is None:
        raise Refused("There is no such album. Choose one from the list.")
    return folder


def _listed(album_id: str, folder: AlbumFolder) -> dict[str, Json]:
    album = Album(name=album_id)
    with suppress(CompanionError):  # One that is damaged says so when it is opened.
        album = folder.album()
    return {"id": album_id, "name": album.name, "pictures": len(album.kept), "has_game": folder.game.log_path.exists()}


def _saved(folder: AlbumFolder, hall: Hall) -> AlbumFolder:
    """A game in which play has gone on is left as it is, and the album goes on in a copy."""
    with folder.locked():
        if is_written(folder, album := folder.album()):
            return folder
        if is_played(folder.game):
            copy = AlbumFolder(home.new_folder(album.name))
            with copy.writing():
                shutil.copytree(folder.path, copy.path, ignore=shutil.ignore_patterns(".*"))
            folder = copy
        elif (game := hall.game) and game.folder.path.resolve() == folder.game.path.resolve():
            hall.close()
        apart("companion.host.digitising.writing:write_game", folder)
    return folder
