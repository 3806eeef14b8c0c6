"""What /api/ answers while no game is open."""

from contextlib import closing, suppress
from functools import cache

from flask import Flask

from companion.errors import CompanionError, Unavailable
from companion.server.access.gate import bears, no_token
from companion.server.app import make_app
from companion.store import home


def no_game_app() -> Flask:
    """A seat's page gives up at a 401. Told to wait instead, it comes back by itself when its game is resumed."""
    known_tokens = cache(_seat_tokens)

    def admit() -> None:
        if any(bears(token) for token in known_tokens()):
            raise Unavailable("No game is open yet. You will be let in when yours is resumed from the list of games.")
        raise no_token()

    return make_app("/api", admit, [])


def _seat_tokens() -> list[str]:
    tokens: list[str] = []
    for folder in home.games():
        with suppress(CompanionError), closing(folder.open_log()) as log:
            tokens += log.tokens().values()
    return tokens
