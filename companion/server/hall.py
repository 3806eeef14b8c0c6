"""A server's one open game, or none, which can change without a restart."""

import threading
from contextlib import ExitStack

from companion.host.wired.wiring import Wiring
from companion.server.address import base_url
from companion.server.open_game import OpenGame, open_game
from companion.store.folder import GameFolder
from companion.store.home import mark_played


class Hall:
    def __init__(self, host: str, port: int, wiring: Wiring) -> None:
        self.host, self.port = host, port
        self.wiring = wiring
        self.game: OpenGame | None = None
        self.games_opened = 0
        self._closers = ExitStack()
        self._changing = threading.RLock()

    @property
    def url(self) -> str:
        """Where the room's phones reach this server now. A Pi may start long before its network does."""
        return base_url(self.host, self.port)

    def open(self, folder: GameFolder) -> OpenGame:
        """The devices can serve one game at a time, so the last is closed first. If this fails, it is opened again."""
        with self._changing:
            last = self.game
            if last and last.folder.path.resolve() == folder.path.resolve():
                return last
            self.close()
            try:
                return self._enter(folder)
            except Exception:
                if last:
                    self._enter(last.folder)
                raise

    def close(self) -> None:
        with self._changing:
            self.game = None
            self._closers.close()

    def _enter(self, folder: GameFolder) -> OpenGame:
        self.game = self._closers.enter_context(open_game(folder, self.wiring, lambda: self.url))
        self.games_opened += 1
        mark_played(folder)
        return self.game
