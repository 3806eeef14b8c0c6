"""The ground within which each side must set out its troops, from the options `red-deploys` and `blue-deploys`."""

import math
import re

from shapely import Point, Polygon, box

from companion.errors import BadInput
from companion.game.field.geometry import Place
from companion.game.field.units import Unit
from companion.game.truth.world import Ground, World
from companion.game.values import Json

OPTIONS = ("red-deploys", "blue-deploys")
BEYOND = "beyond its side's limit of deployment"
MOST_CORNERS = 200


def area(option: str, written: Json) -> Polygon:
    """Two points are the opposite corners of a rectangle, and more go round an outline."""
    try:
        figures = [float(one) for one in re.split(r"[\s,;]+", str(written).strip())]
        corners = list(zip(figures[::2], figures[1::2], strict=True))
    except ValueError:
        figures, corners = [], []
    if 2 <= len(corners) <= MOST_CORNERS and all(map(math.isfinite, figures)):
        outline = Polygon(corners) if len(corners) > 2 else box(*corners[0], *corners[1])
        if outline.is_valid:
            return outline
    raise BadInput(
        f"The option `{option}` marks off no ground. Give two opposite corners in millimetres, "
        'such as "0,0 300,420", or more in their order round the outline.'
    )


def is_beyond_the_limit(world: World, unit: Unit, place: Place) -> bool:
    """The limit binds only in the first step of the first turn."""
    deploying = world.clock.turn == 1 and world.clock.phase in ("", "indices")
    allowed = _allowed(world.ground, unit.side) if deploying else None
    return allowed is not None and not allowed.covers(Point(place.xy))


def _allowed(ground: Ground, side: str) -> Polygon | None:
    named = ((name, value) for name, value in ground.options.items() if spelt(name) == f"{side}-deploys")
    return next((area(name, value) for name, value in named), None)


def spelt(option: str) -> str:
    return option.lower().replace("_", "-")
