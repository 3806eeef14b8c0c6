"""A game's folder brought to life: its lock, log, host, devices and routes."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass

from filelock import FileLock, Timeout
from flask import Flask

from companion.errors import Refused, Unavailable
from companion.host.apparatus import Apparatus
from companion.host.host import Host
from companion.host.session import Session
from companion.host.wiring import Wiring
from companion.server.app import make_app
from companion.server.device_routes import device_routes
from companion.server.forces_routes import forces_routes
from companion.server.gate import Gate
from companion.server.picture_routes import picture_routes
from companion.server.play_routes import play_routes
from companion.server.post_routes import post_routes
from companion.server.replay_routes import replay_routes
from companion.server.seat_routes import seat_routes
from companion.server.sight_routes import sight_routes
from companion.server.tile_routes import tile_routes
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
def open_game(folder: GameFolder, wiring: Wiring, room_url: str) -> Iterator[OpenGame]:
    with ExitStack() as stack:
        log = stack.enter_context(closing(folder.open_log()))
        stack.enter_context(_only_server(folder))
        with suppress(OSError):  # A full disk must not keep the umpire from his game.
            folder.address_path.write_text(room_url, encoding="utf-8")
        host = Host(Session(folder.game(log), log))
        gate = Gate(host.session)
        host.start()
        stack.callback(host.close)
        apparatus = stack.enter_context(closing(Apparatus(host, folder, wiring)))
        apparatus.start()
        routes = (
            play_routes(host, gate),
            picture_routes(apparatus, folder.page_map()),
            tile_routes(folder),
            forces_routes(host),
            sight_routes(host),
            post_routes(host, folder),
            replay_routes(folder, host),
            device_routes(host, apparatus),
            seat_routes(host, gate, room_url),
        )
        yield OpenGame(folder, host, apparatus, gate, make_app("/api", gate.admit, routes))


@contextmanager
def _only_server(folder: GameFolder) -> Iterator[None]:
    lock = FileLock(folder.lock_path, timeout=2, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise Refused(
            f"Another server already has the game in {folder.path}. Use that one, or stop it first."
        ) from None
    except OSError as error:
        raise Unavailable(
            f"Cannot write in {folder.path}: {error.strerror}. Copy the game to a folder of yours."
        ) from None
    try:
        yield
    finally:
        lock.release()
