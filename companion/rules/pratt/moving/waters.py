"""What is in the way: the shore, the edge of the chart, and smoke."""

from shapely import LineString, Point, box, get_parts

from companion.game.field.geometry import Place
from companion.game.field.terrain import AREAS
from companion.game.field.units import Unit
from companion.game.truth.world import Ground
from companion.rules.pratt.sea import STRIP, Sea

LAND = AREAS - {"water"}
SMOKE = "smoke"
OFFING_MM = 0.5


def crosses_land(ground: Ground, start: Place, end: Place) -> bool:
    return _to_the_shore_mm(ground, start, end) is not None


def as_far_as_open(ground: Ground, start: Place, run_mm: float) -> Place:
    """Where a straight run ends, or is brought up short of the shore or the chart's edge."""
    end = start.shifted(run_mm)
    if run_mm <= 0 or not ground.holds(start):
        return start
    short_mm = _to_the_shore_mm(ground, start, end)
    if short_mm is None and not ground.holds(end):
        short_mm = LineString([start.xy, end.xy]).intersection(box(0, 0, ground.width_mm, ground.height_mm)).length
    return end if short_mm is None else start.shifted(max(0.0, short_mm - OFFING_MM))


def _to_the_shore_mm(ground: Ground, start: Place, end: Place) -> float | None:
    """Land that a ship already lies on is no hindrance, or she could never leave it."""
    here, track = Point(start.xy), LineString([start.xy, end.xy])
    shores = (one.shape for one in ground.terrain.along(start.xy, end.xy, LAND) if not one.shape.intersects(here))
    return min((here.distance(part) for one in shores for part in get_parts(one.intersection(track))), default=None)


def in_clear_view(sea: Sea, eye: Unit, target: Unit) -> bool:
    line = LineString([eye.position.xy, target.position.xy])
    half_width_mm = sea.mm(sea.figure("smoke.width-yards")) / 2
    screens = (LineString(one.attrs[STRIP]).buffer(half_width_mm, cap_style="flat") for one in sea.all(SMOKE))
    return not any(map(line.intersects, screens)) and not crosses_land(sea.world.ground, eye.position, target.position)
