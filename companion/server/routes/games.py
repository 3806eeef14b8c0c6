"""The list of games. It opens any game's secrets, so it is the owner's alone."""

from functools import cache
from pathlib import Path

from flask import Blueprint, Response

from companion import rules
from companion.errors import CompanionError, Refused
from companion.files.scenario import built_in, read_scenario
from companion.files.text import read_toml
from companion.game.ruleset import Name
from companion.game.values import Json, Value, hint, parse
from companion.server.access.gate import json_body
from companion.server.access.owner import only_the_owner
from companion.server.hall import Hall
from companion.server.replies import done, json_reply
from companion.server.routes.past_games import past_games_routes
from companion.server.seat_links import seat_link
from companion.store import home
from companion.store.folder import GameFolder
from companion.store.recovery.auto_backup import AutoBackups
from companion.store.recovery.damage import Damaged
from companion.store.standing import Standing, standing


class NewGame(Value):
    scenario: Name


def games_routes(hall: Hall) -> Blueprint:
    routes = Blueprint("games", __name__)
    routes.register_blueprint(_list_routes(hall))
    routes.register_blueprint(past_games_routes(hall, listed_folder))
    return routes


def _list_routes(hall: Hall) -> Blueprint:
    routes = Blueprint("list", __name__)
    routes.before_request(only_the_owner)

    @routes.get("/games")
    def games() -> Response:
        scenarios = [_offered(name, path) for name, path in built_in().items()]
        listed, archived = ([_listed(one, hall) for one in home.games(archived=away)] for away in (False, True))
        return json_reply({"games": listed, "archived": archived, "scenarios": scenarios})

    @routes.post("/games")
    def start() -> Response:
        name = parse(NewGame, json_body(), "The new game").scenario
        if name not in built_in():
            raise Refused(f"There is no such built-in scenario; {hint(name, list(built_in()))}")
        folder = home.new_folder(name)
        folder.create(read_scenario(built_in()[name]))
        return json_reply({"id": folder.path.name})

    @routes.post("/games/<game_id>/open")
    def resume(game_id: str) -> Response:
        return json_reply({"token": hall.open(listed_folder(game_id)).keepers_token})

    @routes.post("/games/<game_id>/archive")
    def archive(game_id: str) -> Response:
        folder = listed_folder(game_id)
        folder.set_archived(True)
        if _is_open(folder, hall):
            hall.close()
        return done()

    @routes.post("/games/<game_id>/bring-back")
    def bring_back(game_id: str) -> Response:
        listed_folder(game_id, archived=True).set_archived(False)
        return done()

    @routes.get("/seats")
    def seats() -> Response:
        """In a game with no umpire, nobody else may hand the players their links."""
        if (game := hall.game) is None:
            return json_reply([])
        gate, url = game.gate, hall.url
        return json_reply(
            [
                seat_link(seat, gate.tokens[seat.name], url)
                | {"role": seat.role, "connected": gate.allowances[seat.name].streams > 0}
                for seat in game.host.session.game.seats.values()
                if seat.name in gate.tokens
            ]
        )

    return routes


def listed_folder(game_id: str, *, archived: bool = False) -> GameFolder:
    """A name from a request is only ever compared with the list, never made into a path."""
    for folder in home.games(archived=archived):
        if folder.path.name == game_id:
            return folder
    raise Refused("There is no such game. Use an id from the list.")


def _is_open(folder: GameFolder, hall: Hall) -> bool:
    return (game := hall.game) is not None and game.folder.path.resolve() == folder.path.resolve()


def _listed(folder: GameFolder, hall: Hall) -> dict[str, Json]:
    game, is_open = hall.game, _is_open(folder, hall)
    entry = {"id": folder.path.name, "open": is_open}
    try:
        now = Standing.of(game.host.session.game, game.host.session.state) if game and is_open else standing(folder)
        return entry | now.plain() | _rules(now.rules) | {"problem": None}
    except CompanionError as error:
        unknown = dict.fromkeys([*Standing.model_fields, "rules_title"])
        restorable = isinstance(error, Damaged) and AutoBackups(folder).exist
        return entry | unknown | {"name": folder.path.name, "problem": str(error), "restorable": restorable}


def _offered(name: str, path: Path) -> dict[str, Json]:
    file = read_toml(path)
    return {"name": name, "title": file["name"], "briefing": file.get("briefing", ""), **_rules(file["rules"])}


@cache
def _rules(name: str) -> dict[str, Json]:
    return {"rules": name, "rules_title": rules.load(name).info.title}
