"""How long a release takes to freshen every view, and how the cost of one move grows with the number of units.

    python -m benchmarks.fog

A release is timed from the command to the last view's finished bytes, with the log on disk. Before it, every unit has
moved in a held turn. Times are of the game's thread: CPU and the wall clock, which includes the sync to disk.
"""

import random
import statistics
import tempfile
import time
from pathlib import Path

from companion.host.collector import uncollected
from companion.host.host import Host
from companion.host.session import Session
from companion.store.log import Log
from tests.tabletop import Tabletop, square, unit

FEATURES, SEATS_A_SIDE, ROUNDS = 300, 6, 9
PIECES = ("half-battalion", "half-battalion", "squadron", "battery")


def terrain(chance):
    hills = [(chance.uniform(60, 780), chance.uniform(60, 530)) for _ in range(10)]
    contours = [square(x, y, half, "contour", height_m=50 - half) for x, y in hills for half in (40, 25, 10)]
    spots = [(chance.uniform(20, 820), chance.uniform(20, 570)) for _ in range(FEATURES - len(contours))]
    return contours + [
        square(*spot, chance.uniform(2, 7), chance.choice(["wood", "wood", "village"])) for spot in spots
    ]


def battle(units, apart, folder):
    """Two armies that face each other, each in six commands along its front."""
    chance, troops, bodies, seats = random.Random(1824), [], [], {}
    for side, (left, right) in {"red": (200, 410), "blue": (430, 640)}.items():
        for n in range(SEATS_A_SIDE):
            seat = f"{side}-{n}" if n else side
            seats |= {seat: side} if n else {}
            bodies.append({"id": f"{side}-corps-{n}", "side": side, "seat": seat})
        for k in range(units // 2):
            n = k % SEATS_A_SIDE
            top, piece = 20 + 92 * n, "commander" if k == n else chance.choice(PIECES)
            place = chance.uniform(left, right), chance.uniform(top, top + 90)
            troops.append(unit(f"{side}-unit-{k}", side, *place, piece, parent=f"{side}-corps-{n}"))
    table = Tabletop(troops, terrain(chance), bodies=bodies, more_seats=seats, apart=apart)
    log = Log.create(Path(folder, f"{units}-{apart}.sqlite"), table.game.setup, next(table.log.records()))
    with uncollected():
        host = Host(Session(table.game, log))
    host.start()
    return host


def timed(host, **command):
    cpu, wall = time.process_time(), time.perf_counter()
    host.submit(host.session.game.keeper, command)
    return 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - wall)


def release(host, n):
    timed(host, type="hold")
    for side, dx_mm in (("red", 3.0), ("blue", -3.0)):
        corps = [f"{side}-corps-{k}" for k in range(SEATS_A_SIDE)]
        timed(host, type="shift", units=corps, dx_mm=dx_mm, dy_mm=1.0 if n % 2 else -1.0)
    timed(host, type="advance", turns=1)
    return timed(host, type="release")


def move(host, n):
    return timed(host, type="place", unit="red-unit-7", x_mm=380.0 + n, y_mm=150.0 + 3 * n)


def summary(times):
    cpu, wall = zip(*times, strict=True)
    return (
        f"CPU median {statistics.median(cpu):.0f} ms; wall median {statistics.median(wall):.0f}, worst {max(wall):.0f}"
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        for apart in (True, False):
            print("Each commander knows for herself" if apart else "Each side knows together")
            costs = []
            for units in (200, 2000):
                host = battle(units, apart, folder)
                moves = [move(host, n) for n in range(ROUNDS)]
                costs.append(statistics.median(cpu for cpu, _ in moves))
                print(f"  one move among {units} units: {summary(moves)}")
                if units == 200:
                    print(f"  release after all have moved: {summary([release(host, n) for n in range(ROUNDS)])}")
                host.close()
            print(f"  ten times the units cost {costs[1] / costs[0]:.1f} times as much")


if __name__ == "__main__":
    main()
