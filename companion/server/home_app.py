"""The routes under /api/home, about the machine and not about one game: for its owner, and the open game's umpire."""

from flask import Flask, g

from companion.errors import Forbidden
from companion.game.seats import Right
from companion.server.access.gate import bears, no_token
from companion.server.access.limits import Allowance
from companion.server.app import make_app
from companion.server.hall import Hall
from companion.server.routes.digitise import digitise_routes
from companion.server.routes.games import games_routes
from companion.server.routes.machine import machine_routes
from companion.server.routes.start import start_routes
from companion.server.routes.teach import teach_routes

PREFIX = "/api/home"


def home_app(hall: Hall, owner_token: str) -> Flask:
    allowance = Allowance()

    def admit() -> None:
        g.is_owner = bears(owner_token)
        if not g.is_owner:
            game = hall.game
            if game is None or (seat := game.gate.seat()) is None:
                raise no_token()
            if not seat.may(Right.JUDGE):
                raise Forbidden("Only the umpire or this machine's owner may do that. Ask one of them.")
        allowance.spend_request()

    routes = games_routes(hall), machine_routes(hall, owner_token), start_routes(hall), teach_routes()
    return make_app(PREFIX, admit, (*routes, digitise_routes(hall)))
