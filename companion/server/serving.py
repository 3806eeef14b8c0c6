"""The whole server: the pages, the home folder's routes, and those of whichever game is open."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from socket import socket
from wsgiref.types import StartResponse, WSGIEnvironment

from companion.game.seats import Right
from companion.host.wired.wiring import Wiring
from companion.server import home_app
from companion.server.access.gate import bears
from companion.server.address import EVERYWHERE, base_url
from companion.server.app import make_app
from companion.server.hall import Hall
from companion.server.listener import bind, listen
from companion.server.no_game import no_game_app
from companion.server.routes.page import page_routes
from companion.store.home import owner_token


class Server:
    def __init__(self, host: str, bound: socket, wiring: Wiring) -> None:
        port = bound.getsockname()[1]
        self.hall = Hall(host, port, wiring)
        self.own_url = base_url("127.0.0.1" if host == EVERYWHERE else host, port)
        """Where a browser on this machine reaches it, with or without a network."""
        self.owner_token = owner_token()
        self._bound = bound
        self._pages = make_app("", lambda: None, [page_routes()])
        self._home = home_app.home_app(self.hall, self.owner_token)
        self._no_game = no_game_app(lambda: self.hall.games_opened)

    def run(self) -> None:
        listen(self, self._bound, lambda: len(game.gate.tokens) if (game := self.hall.game) else 0, self._may_upload)

    def _may_upload(self, authorization: str) -> bool:
        seat = game.gate.seat(authorization) if (game := self.hall.game) else None
        return seat.may(Right.TABLE) if seat else bears(self.owner_token, authorization)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path, game = environ["PATH_INFO"], self.hall.game
        if path.startswith(f"{home_app.PREFIX}/"):
            app = self._home
        elif path.startswith("/api/"):
            app = game.app if game else self._no_game
        else:
            app = self._pages
        return app(environ, start_response)


@contextmanager
def serving(host: str, port: int, wiring: Wiring) -> Iterator[Server]:
    with bind(host, port) as bound:
        server = Server(host, bound, wiring)
        with closing(server.hall):
            yield server
