"""What /api/ answers while no game is open."""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import lru_cache

from flask import Flask

from companion.errors import CompanionError, Unavailable
from companion.server.access.gate import bears, no_token
from companion.server.app import make_app
from companion.store import home


def no_game_app(games_opened: Callable[[], int] = lambda: 0) -> Flask:
    """A seat's page gives up at a 401. Told to wait instead, it comes back by itself when its game is resumed."""
    # Seats come and go while a game is open, so the logs are read again after each.
    known_tokens = lru_cache(1)(lambda _: _seat_tokens())

    def admit() -> None:
        if any(bears(token) for token in known_tokens(games_opened())):
            raise Unavailable("No game is open yet. You will be let in when yours is resumed from the list of games.")
        raise no_token()

    return make_app("/api", admit, [])


def _seat_tokens() -> list[str]:
    tokens: list[str] = []
    for folder in home.games():
        with suppress(CompanionError), closing(folder.open_log()) as log:
            tokens += log.tokens().values()
    return tokens
