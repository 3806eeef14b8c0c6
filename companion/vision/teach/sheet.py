"""The pieces on one photographed sheet, whose known size gives theirs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from companion.errors import BadInput
from companion.game.values import Value
from companion.vision.finding.faces import LONGEST_SIDE_MM, SHORTEST_SIDE_MM
from companion.vision.teach.light import level_map, level_paper
from companion.vision.teach.photo import Photo
from companion.vision.teach.pixels import Array
from companion.vision.teach.rectangle import Corners, Rectangle
from companion.vision.teach.shapes import is_convex
from companion.vision.teach.silhouettes import RIM_MM, is_blank, silhouettes, unshaded
from companion.vision.teach.specimens import Specimen
from companion.vision.teach.tops import FACE_PX_PER_MM
from companion.vision.teach.walls import THINNEST_WALL_MM, Viewpoint, seen_height_mm

MOST_ON_A_SHEET = 200
USUAL_HEIGHT_MM = 5.0
CUT_OUT_HEIGHT_MM = 1.0
COARSEST_PX_PER_MM = 3
_MOST_PIXELS = 6_000_000
_PROPORTIONS_AGREE_WITHIN = 0.05

_Length = Annotated[float, Field(ge=50, le=1500)]
SheetSize = tuple[_Length, _Length]
"""Either way round."""


class Paper(Value):
    sheet_mm: SheetSize


@dataclass(frozen=True)
class Harvest:
    specimens: list[Specimen]
    remarks: list[str]


class SheetPhoto:
    def __init__(self, photo: Photo, corners: Corners, size_mm: SheetSize) -> None:
        self._rectangle = rectangle = Rectangle(photo, corners)
        short_mm, long_mm = sorted(size_mm)
        self._size_mm = (long_mm, short_mm) if rectangle.proportion > 1 else (short_mm, long_mm)
        self._px_per_mm = px_per_mm = min(FACE_PX_PER_MM, math.sqrt(_MOST_PIXELS / short_mm / long_mm))
        self._size_px = round(self._size_mm[0] * px_per_mm), round(self._size_mm[1] * px_per_mm)
        self._viewpoint = Viewpoint.at(rectangle.camera_mm(self._size_mm), px_per_mm)
        straight = rectangle.straightened(self._size_px)
        as_paper, self._paper = level_paper(straight)
        self._is_blank = is_blank(as_paper, self._paper)
        self._sheet = unshaded(as_paper, self._paper, px_per_mm) if self._is_blank else level_map(straight)

    def pieces(self) -> Harvest:
        """All that lie apart on plain paper."""
        if not self._is_blank:
            return self._none("The sheet is not plain. Lay the pieces on plain paper, or outline one of each by hand.")
        found = silhouettes(self._sheet, self._paper, self._px_per_mm)
        things = [thing for thing in found if self._sides_mm(thing)[0] >= SHORTEST_SIDE_MM]
        outlines = [thing for thing in things if self._lies_whole(thing)]
        if not outlines:
            return self._none(
                "No piece was found on the sheet. Check its corners, keep the pieces apart and clear of its edge, "
                "and lay white or grey pieces on coloured paper."
            )
        if len(outlines) > MOST_ON_A_SHEET:
            return self._none(f"The sheet has over {MOST_ON_A_SHEET} things on it. Use plain paper, or several photos.")
        remarks = self._remarks()
        if left_out := len(things) - len(outlines):
            remarks.append(f"Left out, as touching the sheet's edge or over {LONGEST_SIDE_MM} mm long: {left_out}.")
        return Harvest(self._specimens(outlines), remarks)

    def outlined(self, tops: Sequence[Corners]) -> Harvest:
        """The blocks whose tops have these corners in the photo. They may stand on anything, the map included."""
        return Harvest([self._within(corners) for corners in tops], self._remarks())

    def _within(self, corners: Corners) -> Specimen:
        corners_px = (self._rectangle.from_photo(np.array(corners)) * self._size_px - 0.5).astype(np.float32)
        if not (np.isfinite(corners_px).all() and self._lies_whole(corners_px)):
            raise BadInput(f"That outline is off the sheet, or over {LONGEST_SIDE_MM} mm long. Move its corners.")
        if self._sides_mm(corners_px)[0] < SHORTEST_SIDE_MM or not cv2.isContourConvex(corners_px):
            raise BadInput(f"That outline is twisted, or under {SHORTEST_SIDE_MM} mm across. Move its corners.")
        specimen = Specimen.outlined(self._sheet, corners_px, self._viewpoint, USUAL_HEIGHT_MM)
        return self._placed(specimen, corners_px)

    def _specimens(self, outlines: list[Array]) -> list[Specimen]:
        sheet, viewpoint = self._sheet, self._viewpoint
        # The marks along an arrow's shaft pass for the edge of a wall, so a wall is sought only on a block or a disc.
        heights_mm = [seen_height_mm(sheet, one, viewpoint) if is_convex(one) else None for one in outlines]
        usual_mm = median([height for height in heights_mm if height] or [USUAL_HEIGHT_MM])

        def unseen_mm(outline: Array) -> float:
            """No wall shows: the piece is right under the camera, or else too flat to have one."""
            likely_mm = usual_mm if is_convex(outline) else CUT_OUT_HEIGHT_MM
            return min(likely_mm, THINNEST_WALL_MM / max(viewpoint.lean(outline.mean(0)), 1e-3))

        return [
            self._placed(Specimen.cut(sheet, one, viewpoint, height_mm or unseen_mm(one), height_mm is not None), one)
            for one, height_mm in zip(outlines, heights_mm, strict=True)
        ]

    def _placed(self, specimen: Specimen, outline_px: Array) -> Specimen:
        x, y = self._rectangle.in_photo((outline_px.mean(0) + 0.5) / self._size_px).round(4).tolist()
        return specimen.but(place=(x, y))

    def _sides_mm(self, outline_px: Array) -> list[float]:
        return sorted(side / self._px_per_mm for side in cv2.minAreaRect(outline_px)[1])

    def _lies_whole(self, outline_px: Array) -> bool:
        clear_px = min(outline_px.min(), (self._size_px - outline_px).min())
        return bool(clear_px > (RIM_MM + 0.5) * self._px_per_mm and self._sides_mm(outline_px)[1] <= LONGEST_SIDE_MM)

    def _none(self, reason: str) -> Harvest:
        return Harvest([], [reason, *self._remarks()])

    def _remarks(self) -> list[str]:
        remarks = []
        width_mm, height_mm = self._size_mm
        if abs(math.log(self._rectangle.proportion * height_mm / width_mm)) > _PROPORTIONS_AGREE_WITHIN:
            remarks.append(
                f"The sheet does not look {width_mm:g} by {height_mm:g} mm in shape, so the pieces' sizes may be "
                "wrong. Check the paper's size and its corners."
            )
        if self._rectangle.longest_side_px < COARSEST_PX_PER_MM * max(self._size_mm):
            remarks.append("The pieces are small in this photo, so fine marks may be lost. A closer one is better.")
        return remarks
