"""Legal moves for Hellwig's full army, and the size of a view: `python -m benchmarks.hellwig_moves`.

Times are of the CPU, over the positions of a seeded random game on the full board, in which the armies soon spread out.
"""

import json
import math
import random
import statistics
import time

from companion.rules.hellwig.turn.choices import choices, threatened
from companion.rules.hellwig.turn.play import Play
from tests.tabletop import Tabletop

TURNS, LIMIT_MS = 60, 50


def timed(work, *arguments):
    """The best of three, since other programs slow even the CPU's time."""
    best_ms = math.inf
    for _ in range(3):
        start = time.process_time()
        found = work(*arguments)
        best_ms = min(best_ms, 1000 * (time.process_time() - start))
    return found, best_ms


def from_the_world(world, tables):
    return choices(Play(world, tables))


def main():
    table, chance = Tabletop.of("the-frontier"), random.Random(1803)
    rules, rows = table.game.rules, []
    for _ in range(TURNS):
        side = table.world.clock.phase
        seat, play = table.game.seats[side], Play(table.world, rules.tables)
        found, moves_ms = timed(from_the_world, table.world, rules.tables)
        _, threats_ms = timed(threatened, play.board, rules.tables)
        panels, panels_ms = timed(rules.panels, table.world, seat)
        moves = sum(len(one.marches) + len(one.strikes) + len(one.captures) + len(one.deeds) for one in found)
        sizes = len(json.dumps(panels, separators=",:")) / 1000, len(table.raw_view(side)) / 1000
        rows.append((len(found), moves, moves_ms, threats_ms, panels_ms, *sizes))
        one = chance.choice([one for one in found if one.marches])
        table.do(side, type="march", unit=one.man.id, to=str(chance.choice(one.marches)))
    names = (
        "pieces",
        "legal moves",
        "ms for them",
        "ms for threats",
        "ms for all the panels",
        "kB of panels",
        "kB of view",
    )
    for name, column in zip(names, zip(*rows, strict=True), strict=True):
        print(f"{name}: median {statistics.median(column):.0f}, most {max(column):.0f}")
    if max(row[2] for row in rows) >= LIMIT_MS:
        raise SystemExit(f"The legal moves took {LIMIT_MS} ms or more.")


if __name__ == "__main__":
    main()
