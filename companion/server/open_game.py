"""A game's folder brought to life: its lock, log, host, devices and routes."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass

from flask import Flask

from companion.host.host import Host
from companion.host.opening import open_session
from companion.host.wired.apparatus import Apparatus
from companion.host.wired.wiring import Wiring
from companion.server.access.gate import Gate
from companion.server.address import RoomUrl, as_it_is_now
from companion.server.app import make_app
from companion.server.routes.device import device_routes
from companion.server.routes.forces import forces_routes
from companion.server.routes.picture import picture_routes
from companion.server.routes.play import play_routes
from companion.server.routes.post import post_routes
from companion.server.routes.replay import replay_routes
from companion.server.routes.seat import seat_routes
from companion.server.routes.sight import sight_routes
from companion.server.routes.tile import tile_routes
from companion.store.folder import GameFolder


@dataclass(frozen=True)
class OpenGame:
    folder: GameFolder
    host: Host
    apparatus: Apparatus
    gate: Gate
    app: Flask

    @property
    def keepers_token(self) -> str:
        return self.gate.tokens[self.host.session.game.keeper.name]


@contextmanager
def open_game(folder: GameFolder, wiring: Wiring, room_url: RoomUrl) -> Iterator[OpenGame]:
    with ExitStack() as stack:
        session = stack.enter_context(open_session(folder))
        with suppress(OSError):  # A full disk must not keep the umpire from his game.
            folder.address_path.write_text(as_it_is_now(room_url), encoding="utf-8")
        host = Host(session)
        gate = Gate(host.session)
        host.start()
        stack.callback(host.close)
        apparatus = stack.enter_context(closing(Apparatus(host, folder, wiring)))
        apparatus.start()
        routes = (
            play_routes(host, gate),
            picture_routes(apparatus, folder.page_map(), host),
            tile_routes(folder),
            forces_routes(host),
            sight_routes(host),
            post_routes(host, folder),
            replay_routes(folder, host),
            device_routes(host, apparatus),
            seat_routes(host, gate, room_url),
        )
        yield OpenGame(folder, host, apparatus, gate, make_app("/api", gate.admit, routes))
