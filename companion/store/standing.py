"""How far a stored game has come. Replaying is too slow for a list, so the answer is kept until the log changes."""

from contextlib import closing, suppress
from typing import Self

from pydantic import ValidationError

from companion.game.setup import Game
from companion.game.truth.state import State
from companion.game.truth.world import time_of_day
from companion.game.values import Value
from companion.store.folder import LOG_NAME, GameFolder
from companion.store.recovery.snapshot import latest_state


class Standing(Value):
    name: str
    rules: str
    turn: int
    time: str

    @classmethod
    def of(cls, game: Game, state: State) -> Self:
        clock = state.world.clock
        return cls(name=game.setup.name, rules=game.setup.rules, turn=clock.turn, time=time_of_day(clock.minute))


class _Kept(Value):
    stamp: list[int]
    standing: Standing


def standing(folder: GameFolder) -> Standing:
    stamp = _stamp(folder)
    with suppress(OSError, ValidationError):
        if (kept := _Kept.model_validate_json(folder.standing_path.read_bytes())).stamp == stamp:
            return kept.standing
    with closing(folder.open_log()) as log:
        game = folder.game(log)
        found = Standing.of(game, latest_state(folder, game, log))
    with suppress(OSError):
        folder.standing_path.write_text(_Kept(stamp=stamp, standing=found).model_dump_json(), encoding="utf-8")
    return found


def _stamp(folder: GameFolder) -> list[int]:
    stamp = []
    for path in (folder.log_path, folder.path / f"{LOG_NAME}-wal"):
        with suppress(OSError):
            stamp += [path.stat().st_size, path.stat().st_mtime_ns]
    return stamp
