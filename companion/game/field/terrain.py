"""The ground: what lies at a point, and what lies along a line."""

import json
import zlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import shapely
from shapely import LineString, Point, STRtree
from shapely.geometry import mapping, shape
from shapely.geometry.base import BaseGeometry

from companion.errors import BadInput
from companion.game.field.sighting.cover import Cover
from companion.game.values import Json

XY = tuple[float, float]
Contours = frozenset[tuple[float, bytes]]
"""Each one's height in metres and its shape in WKB: a key by which the ground that they describe is remembered."""

AREAS = frozenset({"wood", "village", "water", "marsh"})
LINES = frozenset({"road", "stream", "bridge", "wall", "contour"})
COVER = frozenset({"wood", "village"})
MOST_FEATURES = 20_000
LINES_REMEMBERED = 10_000


@dataclass(frozen=True)
class Feature:
    kind: str
    shape: BaseGeometry
    properties: dict[str, Json] = field(default_factory=dict)
    """`name`, a contour's `height_m`, a wood's `dense`."""

    @classmethod
    def of(cls, geojson: Mapping[str, Json]) -> "Feature":
        return cls(geojson["properties"]["kind"], shape(geojson["geometry"]), geojson["properties"])

    @cached_property
    def geojson(self) -> dict[str, Json]:
        """With lists throughout, as it would come back from the log."""
        geometry = json.loads(json.dumps(mapping(self.shape)))
        return {"type": "Feature", "properties": self.properties, "geometry": geometry}

    @cached_property
    def digest(self) -> int:
        return zlib.crc32(self.shape.wkb + repr(self.properties).encode())


def mended(kind: str, drawn: BaseGeometry, where: str) -> BaseGeometry:
    """What was drawn as a valid shape for its kind, though its outline may cross itself."""
    parts = shapely.get_parts(shapely.get_parts(shapely.make_valid(drawn, method="structure", keep_collapsed=False)))
    kept: list[BaseGeometry]
    if kind in AREAS:
        kept = [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]
    else:
        kept = [part.boundary if isinstance(part, shapely.Polygon) else part for part in parts if part.length]
    if not kept:
        wanted = "a polygon" if kind in AREAS else "a line"
        raise BadInput(f"{where} is a {kind}, which must be {wanted}. Draw it as one.")
    return kept[0] if len(kept) == 1 else shapely.union_all(kept)


@dataclass(frozen=True)
class CoverCrossed:
    """The woods and villages on a straight line, in millimetres of it."""

    around_start_mm: float = 0.0
    between_mm: float = 0.0
    around_end_mm: float = 0.0


class Terrain:
    def __init__(self, features: Iterable[Feature] = ()) -> None:
        self.features = tuple(features)
        self.cover_crossed = lru_cache(LINES_REMEMBERED)(self._cover_crossed)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Terrain) and self.features == other.features

    @cached_property
    def _index(self) -> STRtree:
        return STRtree([feature.shape for feature in self.features])

    @cached_property
    def _cover(self) -> STRtree:
        """Woods that touch are one wood: troops in either are in the same cover."""
        cover = shapely.union_all([feature.shape for feature in self.features if feature.kind in COVER])
        return STRtree(shapely.get_parts(cover))

    @cached_property
    def digest(self) -> int:
        return hash(tuple(feature.digest for feature in self.features))

    @cached_property
    def cover(self) -> Cover:
        return Cover(list(self._cover.geometries))

    @cached_property
    def contours(self) -> Contours:
        drawn = (one for one in self.features if one.kind == "contour" and one.shape.length)
        return frozenset((one.properties["height_m"], one.shape.wkb) for one in drawn)

    def touching(self, shape: BaseGeometry, kinds: Collection[str] = AREAS | LINES) -> list[Feature]:
        return [feature for feature in self._of_kinds(shape, kinds) if shape.intersects(feature.shape)]

    def near(self, shape: BaseGeometry, mm: float, kinds: Collection[str]) -> list[Feature]:
        left, top, right, bottom = shape.bounds
        found = self._of_kinds(shapely.box(left - mm, top - mm, right + mm, bottom + mm), kinds)
        return [feature for feature in found if shapely.dwithin(feature.shape, shape, mm)]

    def at(self, xy: XY, kinds: Collection[str] = AREAS) -> list[Feature]:
        return self.touching(Point(xy), kinds)

    def along(self, start: XY, end: XY, kinds: Collection[str] = AREAS | LINES) -> list[Feature]:
        return self.touching(Point(start) if start == end else LineString([start, end]), kinds)

    def _of_kinds(self, shape: BaseGeometry, kinds: Collection[str]) -> list[Feature]:
        """By their bounds alone. Those of a contour may hold half the map, so the kind is tested before the shape."""
        found = (self.features[index] for index in sorted(self._index.query(shape).tolist()))
        return [feature for feature in found if feature.kind in kinds]

    def _cover_crossed(self, start: XY, end: XY) -> CoverCrossed:
        line = LineString([start, end])
        around_start = between = around_end = 0.0
        for area in self._cover.geometries.take(self._cover.query(line, "intersects")):
            length = area.intersection(line).length
            if shapely.intersects_xy(area, *end):
                around_end += length
            elif shapely.intersects_xy(area, *start):
                around_start += length
            else:
                between += length
        return CoverCrossed(around_start, between, around_end)
