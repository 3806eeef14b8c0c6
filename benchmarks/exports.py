"""CPU time, size and peak memory of each export, and of importing, for a long game: python benchmarks/exports.py"""

import os
import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path

from companion import api
from companion.history.exports import FORMATS
from companion.host.session import Session
from companion.store.folder import GameFolder

UNITS, TURNS, MOVES_A_TURN = 200, 100, 20


def play(data: Path) -> None:
    api.new_game("the-crossing", data)
    folder, chance = GameFolder(data), random.Random(1824)
    with closing(folder.open_log()) as log:
        session = Session(folder.game(log), log)

        def do(**command: object) -> None:
            session.submit(session.game.keeper, command)

        def spot() -> dict[str, int]:
            return {"x_mm": chance.randrange(20, 570), "y_mm": chance.randrange(20, 400)}

        sides = [("red", "blue")[n % 2] for n in range(UNITS - len(session.state.world.on_map()))]
        do(
            type="add",
            units=[
                {"name": f"Battalion {n}", "side": side, "piece": f"{side}-half-battalion", **spot()}
                for n, side in enumerate(sides)
            ],
        )
        for _ in range(TURNS - 1):
            do(type="hold")
            for unit in chance.sample(session.state.world.on_map(), MOVES_A_TURN):
                do(type="place", unit=unit.id, **spot())
            do(type="advance", turns=1)
            do(type="release")


def measured(*args: object) -> str:
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    child = os.posix_spawn(
        sys.executable, [sys.executable, "-m", "companion", *map(str, args)], os.environ, file_actions=quiet
    )
    _, status, used = os.wait4(child, 0)
    assert status == 0
    return f"{used.ru_utime + used.ru_stime:5.1f} s of CPU, {used.ru_maxrss / 1000:4.0f} MB of memory"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch, "game")
        with ProcessPoolExecutor(1) as apart:  # A child's peak memory starts at its parent's.
            apart.submit(play, data).result()
        print(f"{UNITS} units, {TURNS} turns, {MOVES_A_TURN} moves a turn")
        for name in FORMATS:
            out = Path(scratch, name)
            cost = measured("export", "--data", data, "--format", name, "--out", out)
            print(f"{name:<8}{cost}, {out.stat().st_size / 1e6:5.1f} MB")
        print(f"{'import':<8}{measured('import', Path(scratch, 'archive'), '--data', Path(scratch, 'again'))}")


if __name__ == "__main__":
    main()
