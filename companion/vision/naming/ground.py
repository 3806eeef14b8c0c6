"""What a picture shows at the place where a block was expected."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property

import numpy as np

from companion.game.field.geometry import Place
from companion.vision.finding.choice import Find
from companion.vision.finding.faces import Face
from companion.vision.finding.poses import corners, placed, top_of
from companion.vision.preparing.cover import COVER_FACTOR, find_cover
from companion.vision.preparing.scene import MOST_ODDNESS, OUT_OF_FRAME, Scene
from companion.vision.raster import Array

_LITTLE = 0.1
_MOSTLY = 0.75
_PLAINLY_MAP = 0.4 * MOST_ODDNESS
_NOT_MAP = 0.65 * MOST_ODDNESS


class Shows(Enum):
    BARE_MAP = auto()
    ANOTHER_PIECE = auto()
    """The block may be under it."""
    SOMETHING = auto()
    """An arm, a mug, or the block itself too dim to read."""
    NOTHING = auto()
    """The place is out of frame."""


class Ground:
    def __init__(self, scene: Scene, finds: Sequence[Find]) -> None:
        self._scene, self._finds = scene, finds

    def shows(self, face: Face, place: Place) -> Shows:
        scene, grid = self._scene, self._scene.grid
        if not all(0 <= mm <= side for mm, side in zip(place.xy, scene.map_size_mm, strict=True)):
            return Shows.BARE_MAP
        top = top_of(place, face, scene.eye_mm)
        points, centre_px = placed(top, face.core), grid.to_px(top[:2])
        off_grid = (centre_px < -1).any() or (centre_px > grid.size).any()
        if off_grid or (grid.sample(scene.skyline_mm, *points) == OUT_OF_FRAME).mean() > _LITTLE:
            return Shows.NOTHING
        feet, silhouettes = self._pieces
        exposed = grid.sample(silhouettes, *points) == 0
        oddness = grid.sample(scene.oddness, *points)[exposed].mean() if exposed.mean() > _LITTLE else MOST_ODDNESS
        if grid.sample(feet, *placed(np.array([*place.xy, top[2]]), face.core)).mean() > _MOSTLY:
            return Shows.BARE_MAP if oddness < _PLAINLY_MAP else Shows.ANOTHER_PIECE
        return Shows.SOMETHING if oddness > _NOT_MAP or self.is_covered(face, top) else Shows.BARE_MAP

    def is_covered(self, face: Face, top: Array) -> bool:
        """Whether something broad lies over even a little of a face."""
        return bool(
            self._scene.grid.coarser(COVER_FACTOR).sample(self._cover, *placed(top, face.core)).mean() > _LITTLE
        )

    @cached_property
    def _cover(self) -> Array:
        return find_cover(self._scene, self._finds).view(np.uint8)

    @cached_property
    def _pieces(self) -> Array:
        """Masks of the ground that the finds stand on, and of the ground that they hide."""
        grid = self._scene.grid
        feet, silhouettes = masks = np.zeros((2, *grid.shape), np.uint8)
        for find in self._finds:
            grid.fill(feet, corners(find.fit.foot, find.fit.face, 0.5), 1)
            grid.fill(silhouettes, find.fit.silhouette(1), 1)
        return masks
