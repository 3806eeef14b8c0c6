"""Legal moves for Hellwig's full army, and the size of a view: `python -m benchmarks.hellwig_moves`.

Times are of the CPU, over the positions of a seeded random game on the full board, in which the armies soon spread out.
"""

import json
import random
import statistics
import time

from companion.rules.hellwig.choices import choices, threatened
from companion.rules.hellwig.play import Play
from tests.tabletop import Tabletop

TURNS, LIMIT_MS = 200, 50


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), 1000 * (time.process_time() - start)


def main():
    table, chance = Tabletop.of("the-frontier"), random.Random(1803)
    rules, rows = table.game.rules, []
    for _ in range(TURNS):
        side = table.world.clock.phase
        seat, play = table.game.seats[side], Play(table.world, rules.tables)
        found, moves_ms = timed(choices, play)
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
