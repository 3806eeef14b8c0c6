"""A piece cut out of a photo and set square, walls and all, so that its top can be cut again for another height."""

import io
import math
from typing import Annotated, Self

import cv2
import numpy as np
from PIL import Image
from pydantic import Field

from companion.errors import BadInput
from companion.game.values import Value
from companion.vision.raster import lengths
from companion.vision.teach.pixels import Array, as_data_url, from_data_url
from companion.vision.teach.shapes import askew_deg
from companion.vision.teach.walls import Viewpoint

LONGEST_SPECIMEN_PX = 2000
_MARGIN_PX = 6

Height = Annotated[float, Field(ge=0, le=50)]
_Place = Annotated[float, Field(ge=-1e6, le=1e6)]


class Specimen(Value):
    """It is plain data, so the browser keeps a lesson's specimens and the server keeps nothing."""

    picture: str
    """A data URL. The silhouette is its alpha."""
    px_per_mm: float = Field(ge=1, le=20)
    below_camera_px: tuple[_Place, _Place]
    camera_height_mm: float = Field(ge=1, le=1e6)
    height_mm: Height
    height_was_seen: bool
    has_walls: bool = True
    place: tuple[_Place, _Place] = (0, 0)
    """Where it lay, as shares of the photo's width and height."""

    @classmethod
    def cut(cls, sheet: Array, outline_px: Array, viewpoint: Viewpoint, height_mm: float, was_seen: bool) -> Self:
        silhouette = np.zeros(sheet.shape[:2], np.uint8)
        cv2.fillPoly(silhouette, [outline_px], (255,))
        left, top, width, depth = cv2.boundingRect(outline_px)
        face = viewpoint.top_of(silhouette, height_mm)[top : top + depth, left : left + width]
        turn = cv2.getRotationMatrix2D((0, 0), askew_deg(face) if face.max() == 255 else 0, 1)
        turned_px = outline_px @ turn[:, :2].T
        turn[:, 2] = _MARGIN_PX - turned_px.min(0).round()
        size_px = (np.ptp(turned_px, axis=0).astype(int) + 2 * _MARGIN_PX).tolist()
        specimen = cls._of(sheet, cv2.warpAffine(silhouette, turn, size_px), turn, viewpoint, height_mm)
        return specimen.but(height_was_seen=was_seen)

    @classmethod
    def outlined(cls, sheet: Array, corners_px: Array, viewpoint: Viewpoint, height_mm: float) -> Self:
        """The rectangle nearest to the four corners of a block's top."""
        a, b, c, d = corners_px.astype(float)
        across, down = (b - a + c - d) / 2, (d - a + c - b) / 2
        if across[0] * down[1] < across[1] * down[0]:
            across = -across
        along = across + np.array([down[1], -down[0]])
        turn = cv2.getRotationMatrix2D((0, 0), math.degrees(math.atan2(along[1], along[0])), 1)
        top_px = np.abs([turn[0, :2] @ across, turn[1, :2] @ down]).round().astype(int)
        size_px = top_px + 2 * _MARGIN_PX
        turn[:, 2] = (size_px - 1) / 2 - turn[:, :2] @ corners_px.mean(0)
        silhouette = np.pad(np.full(top_px[::-1], 255, np.uint8), _MARGIN_PX)
        return cls._of(sheet, silhouette, turn, viewpoint, height_mm).but(has_walls=False)

    @classmethod
    def _of(cls, sheet: Array, silhouette: Array, turn: Array, viewpoint: Viewpoint, height_mm: float) -> Self:
        size_px = silhouette.shape[::-1]
        colours = cv2.warpAffine(sheet, turn, size_px, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
        return cls(
            picture=as_data_url(np.dstack([colours, silhouette]), "webp"),
            px_per_mm=viewpoint.px_per_mm,
            below_camera_px=(turn @ (*viewpoint.below_px, 1)).round(1).tolist(),
            camera_height_mm=round(viewpoint.height_mm, 1),
            height_mm=round(height_mm, 2),
            height_was_seen=False,
        )

    @property
    def viewpoint(self) -> Viewpoint:
        return Viewpoint(np.array(self.below_camera_px), self.camera_height_mm, self.px_per_mm)

    @property
    def lean(self) -> float:
        return float(lengths(np.array(self.below_camera_px))) / self.px_per_mm / self.camera_height_mm

    def pixels(self) -> Array:
        """In BGRA."""
        try:
            with Image.open(io.BytesIO(from_data_url(self.picture)), formats=["WEBP"]) as image:
                if max(image.size) <= LONGEST_SPECIMEN_PX:
                    return cv2.cvtColor(np.asarray(image.convert("RGBA")), cv2.COLOR_RGBA2BGRA)
        except OSError:
            pass
        raise BadInput("The picture of a piece is damaged. Drop that piece, and photograph it again.")
