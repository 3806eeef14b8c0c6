"""The size of a map's sheet, its scale, and how finely it is drawn."""

from dataclasses import dataclass

from shapely import Polygon, box

from artwork.plate import XY, Plate

MARGIN_MM, FOOT_MARGIN_MM = 13, 23


@dataclass(frozen=True)
class Frame:
    size_mm: XY
    scale: int
    px_per_mm: float

    @property
    def metres_per_mm(self) -> float:
        return self.scale / 1000

    @property
    def neatline(self) -> Polygon:
        """The edge of the ground."""
        return box(MARGIN_MM, MARGIN_MM, self.size_mm[0] - MARGIN_MM, self.size_mm[1] - FOOT_MARGIN_MM)

    def plate(self) -> Plate:
        return Plate(self.size_mm, self.px_per_mm)
