"""The CPU time of sight on the hills of `the-crossing`, with 300 woods: `python -m benchmarks.sight`."""

import random
import statistics
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from companion.files.scenario import find_scenario, read_scenario
from companion.game.field.geometry import Place
from companion.game.field.relief import relief
from companion.game.field.sight import seen_from
from companion.game.truth.world import World
from tests.tabletop import Tabletop, square, unit

SEATS, REPEATS, ROUTES = 12, 9, 60
SETUP = read_scenario(find_scenario("the-crossing")).game.setup
chance = random.Random(1824)


def cpu_ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def table(count: int, scale: float = SETUP.scale) -> Tabletop:
    width_mm, height_mm = SETUP.width_mm, SETUP.height_mm
    halves = {"red": (20, width_mm / 2 - 20), "blue": (width_mm / 2 + 20, width_mm - 20)}
    units = [
        unit(f"{side}-{n}", side, chance.uniform(*across), chance.uniform(20, height_mm - 20))
        for side, across in halves.items()
        for n in range(count // 2)
    ]
    woods = [
        square(chance.uniform(0, width_mm), chance.uniform(0, height_mm), chance.uniform(2, 7)) for _ in range(300)
    ]
    contours = [one for one in SETUP.terrain if one["properties"]["kind"] == "contour"]
    return Tabletop(units, [*contours, *woods], width_mm=width_mm, height_mm=height_mm, scale=scale)


def moved(world: World, ids: Iterable[str]) -> World:
    def nudged(place: Place) -> Place:
        return place.shifted(chance.uniform(-9, 9), chance.uniform(-9, 9))

    units = {key: world.units[key].but(place=nudged(world.units[key].position)) for key in ids}
    return replace(world, units={**world.units, **units})


def look(played: Tabletop, world: World) -> None:
    """Each seat's share of the troops looks at everybody."""
    units, share = world.on_map(), len(world.units) / SEATS
    for seat in range(SEATS):
        seen_from(world, units[round(seat * share) : round((seat + 1) * share)], units, played.game.rules.info.sight)


def main() -> None:
    ground = replace(table(2).world.ground, scale=SETUP.scale + 1)
    print(f"The ground from {len(ground.terrain.contours)} contours: {cpu_ms(partial(relief, ground)):.0f} ms")
    for count in (200, 2000):
        played = table(count)
        world = played.world
        for label, how_many in (("every unit", count), ("one unit", 1)):
            times = []
            for _ in range(REPEATS):
                world = moved(world, chance.sample(sorted(world.units), how_many))
                times.append(cpu_ms(partial(look, played, world)))
            print(f"{count} units, {SEATS} seats, {label} moved: median {statistics.median(times):.0f} ms")
    played = table(2 * ROUTES, scale=10 * SETUP.scale)
    for one in [one for one in played.world.on_map() if one.side == "red"]:
        played.do("umpire", type="route", unit=one.id, points=[[one.position.x_mm - 1, 5], [5, 5], [5, 400]])
    took_ms = cpu_ms(partial(played.do, "umpire", type="run-on"))
    print(f"Running on {played.world.clock.minute - 480:.0f} minutes with {ROUTES} routes: {took_ms:.0f} ms")
    played = table(2 * ROUTES)
    for one in [one for one in played.world.on_map() if one.side == "red"]:
        played.do("umpire", type="route", unit=one.id, points=[[580, one.position.y_mm], [5, 5], [5, 400]])
    took_ms = cpu_ms(partial(played.do, "umpire", type="run-on"))
    print(f"Running on {played.world.clock.minute - 480:.1f} minutes, close to the enemy: {took_ms:.0f} ms")


if __name__ == "__main__":
    main()
