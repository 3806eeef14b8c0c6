"""The ground between two units, as a line of sight meets it."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from shapely import Point

from companion.game.field.relief import relief
from companion.game.field.sight import as_target, outlook
from companion.game.field.sighting.stands import stand
from companion.game.field.terrain import COVER, XY, Feature
from companion.game.field.units import Unit
from companion.game.ruleset import Sight
from companion.game.truth.world import Ground, World
from companion.game.values import Value

MOST_PROFILE_POINTS = 200
ROUNDING_MM = 0.01


class Standing(Value):
    """A wood or village on the line, in paces from the eye."""

    kind: str
    name: str | None
    from_paces: float
    to_paces: float
    place: Literal["eye", "between", "target"]
    overlooked: bool

    @property
    def title(self) -> str:
        return self.name or f"a {self.kind}"


class CrossSection:
    def __init__(self, world: World, eye: Unit, target: Unit, sight: Sight) -> None:
        self.eyes = np.array([stand(eye, sight)], float)
        self.targets = np.array([as_target(world, target, sight)], float)
        self._ground, self._view = world.ground, outlook(world, sight)
        self._start, self._end = np.array(eye.position.xy), np.array(target.position.xy)
        self._rays, self._turned = self._view.rays(self.eyes, self.targets)
        self._mm = float(self._rays.lengths_mm[0])
        self._steps = int(self._mm / self._view.grid.cell_mm) + 1
        self.paces = self._ground.paces(self._mm)

    def crest(self) -> tuple[float, float]:
        """How far out the ground is highest above the line, and by how many metres."""
        shares = np.linspace(0, 1, self._steps + 1)
        above_m = self._rays.above_m(np.zeros(len(shares), np.intp), shares)[:: -1 if self._turned[0] else 1]
        return float(shares[above_m.argmin()] * self.paces), float(-above_m.min())

    def profile_m(self) -> tuple[float, ...]:
        points = np.linspace(self._start, self._end, min(self._steps, MOST_PROFILE_POINTS) + 1)
        return tuple(relief(self._ground).at(*points.T).round(2).tolist())

    def cover(self) -> Iterator[Standing]:
        spans = self._view.spans(self._rays, np.zeros(1, np.intp))
        round_eye, round_target, in_the_way = self._view.parts(self._rays, self._turned, spans)
        ends_mm = np.array([spans.from_mm, spans.to_mm]).clip(0, self._mm)
        ends_mm = self._mm - ends_mm[::-1] if self._turned[0] else ends_mm
        for n in np.argsort(ends_mm[0]):
            from_mm, to_mm = ends_mm[:, n].tolist()
            x_mm, y_mm = self._start + (self._end - self._start) * (from_mm + to_mm) / 2 / (self._mm or 1)
            feature = _cover_at(self._ground, (x_mm, y_mm))
            yield Standing(
                kind=feature.kind,
                name=feature.properties.get("name"),
                from_paces=round(self._ground.paces(from_mm), 1),
                to_paces=round(self._ground.paces(to_mm), 1),
                place="target" if round_target[n] else "eye" if round_eye[n] else "between",
                overlooked=not in_the_way[n],
            )


def _cover_at(ground: Ground, xy: XY) -> Feature:
    return ground.terrain.touching(Point(xy).buffer(ROUNDING_MM), COVER)[0]
