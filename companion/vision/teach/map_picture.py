"""A photo of the empty table, made to serve as a scan of the map."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from companion.errors import BadInput
from companion.game.values import Value
from companion.vision.placing.sheet import LONGEST_SIDE_MM
from companion.vision.teach.light import level_map
from companion.vision.teach.photo import Photo
from companion.vision.teach.pixels import Array
from companion.vision.teach.rectangle import Corners, Rectangle

COARSEST_PX_PER_MM = 1.5
MOST_PROPORTION = 10
TOO_LARGE = (
    f"The camera reads maps of up to {LONGEST_SIDE_MM:,} mm a side, so troops on this one must be moved on the screen. "
    "Check its size, or photograph a part of it."
)

MapLength = Annotated[float, Field(ge=100, le=10_000)]


class MapSize(Value):
    width_mm: MapLength
    height_mm: MapLength | None = None
    """Worked out from the photo, unless it is given."""


@dataclass(frozen=True)
class MapPicture:
    pixels: Array
    width_mm: float
    height_mm: float

    @property
    def remarks(self) -> list[str]:
        if max(self.width_mm, self.height_mm) > LONGEST_SIDE_MM:
            return [TOO_LARGE]
        px_per_mm = self.pixels.shape[1] / self.width_mm
        coarse = (
            f"The picture has only {px_per_mm:.1f} pixels to the millimetre. A closer or larger photo reads better."
        )
        return [coarse] if px_per_mm < COARSEST_PX_PER_MM else []


def make_map(photo: Photo, corners: Corners, size: MapSize) -> MapPicture:
    rectangle = Rectangle(photo, corners)
    size_mm = size.width_mm, size.height_mm or size.width_mm / rectangle.proportion
    if max(size_mm) > MOST_PROPORTION * min(size_mm):
        raise BadInput(f"That makes the map {size_mm[0]:.0f} by {size_mm[1]:.0f} mm. Check its size and its corners.")
    px_per_mm = min(rectangle.longest_side_px, max(photo.pixels.shape)) / max(size_mm)
    size_px = round(size_mm[0] * px_per_mm), round(size_mm[1] * px_per_mm)
    return MapPicture(level_map(rectangle.straightened(size_px)), size_mm[0], round(size_mm[1], 1))
