"""What lies on a piece of ground, in map millimetres. The picture and the terrain file are both made from it."""

from dataclasses import dataclass
from functools import cached_property

import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from artwork.frame import Frame
from artwork.plate import XY
from companion.game.truth.world import METRES_A_PACE


@dataclass(frozen=True)
class River:
    name: str
    line: LineString
    width_mm: float
    bridge: LineString
    ford: Point

    @cached_property
    def bed(self) -> BaseGeometry:
        """It spreads out where it is shallow."""
        return (self.line.buffer(self.width_mm / 2) | self.ford.buffer(self.width_mm * 0.7)).buffer(18).buffer(-18)


@dataclass(frozen=True)
class Road:
    line: LineString
    width_mm: float = 1.3
    name: str = ""
    avenue: bool = False

    @property
    def bed(self) -> Polygon:
        return self.line.buffer(self.width_mm / 2, cap_style="flat")


@dataclass(frozen=True)
class Wood:
    name: str
    area: BaseGeometry
    dense: bool = False
    """Dense woods are drawn as firs."""


@dataclass(frozen=True)
class Village:
    name: str
    houses: list[Polygon]
    churchyard: Polygon
    gardens: list[BaseGeometry]
    area: BaseGeometry


@dataclass(frozen=True)
class Ridge:
    crest: LineString
    height_m: float
    reach_mm: float


@dataclass(frozen=True)
class Label:
    text: str
    path: LineString
    """The text is centred on it."""
    size_mm: float
    style: str = "600-italic"
    spacing_mm: float = 0.15


@dataclass(frozen=True)
class Wording:
    """What the margins say, and the measure of their scale."""

    purpose: str = "zum Gebrauch beim Kriegsspiel, im Maasstabe"
    before_scale: str = "Maasstab von"
    after_scale: str = "Schritt (paces)"
    footnote: str = "Ein Schritt zu 0,75 Meter"
    metres_a_step: float = METRES_A_PACE


@dataclass(frozen=True)
class Margins:
    subject: str
    """The cartouche reads "Plan", this, and the place."""
    place: str
    cartouche: XY
    """Its top left."""
    north_point: XY
    scale_paces: int
    """The length of the scale, which has twenty parts."""
    ornament_size: float = 1.0
    """Of the cartouche and the lettering in the margin, against those of a large sheet."""
    wording: Wording = Wording()


@dataclass(frozen=True)
class Ground:
    frame: Frame
    margins: Margins
    river: River
    streams: dict[str, LineString]
    ponds: list[BaseGeometry]
    marshes: dict[str, BaseGeometry]
    woods: list[Wood]
    roads: list[Road]
    villages: list[Village]
    windmills: list[XY]
    ridges: list[Ridge]
    ravines: list[LineString]
    labels: list[Label]

    @cached_property
    def water(self) -> BaseGeometry:
        return shapely.union_all([self.river.bed, *self.ponds])

    @cached_property
    def road_beds(self) -> BaseGeometry:
        return shapely.union_all([road.bed for road in self.roads])

    @cached_property
    def wooded(self) -> BaseGeometry:
        return shapely.union_all([wood.area for wood in self.woods])

    @cached_property
    def settled(self) -> BaseGeometry:
        return shapely.union_all([village.area for village in self.villages])

    @cached_property
    def marshy(self) -> BaseGeometry:
        return shapely.union_all(list(self.marshes.values()))
