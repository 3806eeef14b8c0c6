"""Fire for the whole field in Reisswitz, with two armies face to face and every unit in reach.

python -m benchmarks.whole_field

Times the listing that the page asks for, and the ruling with its log in memory and the umpire's next view.
"""

import statistics
import time
from collections.abc import Callable

from companion.game.commanding.commands import Rule
from companion.game.ruling.rulings import preview
from tests.tabletop import Tabletop, unit

SIZES = (60, 200)
MOVES = 5
EVERY_GUN = 6
FRONT_MM = 16
IN_A_FRONT = 34


def armies(size: int) -> Tabletop:
    units = [
        unit(
            f"{side}{n}",
            side,
            100 + 250 * (n // IN_A_FRONT) + x_mm,
            20 + FRONT_MM * (n % IN_A_FRONT),
            "half-battalion" if n % EVERY_GUN else "battery",
        )
        for side, x_mm in (("red", 0), ("blue", 42))
        for n in range(size // 2)
    ]
    return Tabletop(units)


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def measure(size: int) -> str:
    table, listing, ruling = armies(size), [], []

    def fire() -> None:
        table.do("umpire", type="rule", procedure="fire", lines="all", dice="auto")
        table.raw_view("umpire")

    table.do("umpire", type="hold")
    for _ in range(MOVES):
        listing.append(seconds(lambda: preview(table.game.rules, table.state, Rule(procedure="fire", lines="all"))))
        ruling.append(seconds(fire))
        table.do("umpire", type="advance", turns=1)
    lines = table.world.rulings[-1].result["lines"]
    return (
        f"{size} units, {lines} lines in the last move: listed in {statistics.median(listing):.2f} s, "
        f"ruled in {statistics.median(ruling):.2f} s of CPU; the view is {len(table.raw_view('umpire')) // 1000} kB"
    )


if __name__ == "__main__":
    for one in SIZES:
        print(measure(one))
