"""A pattern of pips with the outline that was fitted round it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.vision.dice.pattern import Pattern
from companion.vision.dice.pips import Pip
from companion.vision.raster import Array, lengths

SIDE_CONTRAST_SHARE = 0.75
"""Seen from above, the pips of a side are thinner and worse lit than those of the top."""

_CORNERS = np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)])
_PROOF_OF_PIPS = (0, 0, 0.05, 0.15, 0.3, 0.4, 0.4)
"""By their number. Chance seldom lays five like spots in a pattern, so they need less of an edge to be believed."""

_FLATTEST_TOP_PIP = 0.75
_FILLING_SHARE = 0.45
_FURTHEST_SIDE = 2.5
_CROWDING_REACH = 1.1
_CROWDED_QUALITY = 0.7
_PATCHINESS = (0.3, 0.6)
_PATCHY_QUALITY = 0.72
"""Pips of a top and of a side can line up as one pattern, but the two faces are lit differently."""


@dataclass(frozen=True, eq=False)
class Face:
    pattern: Pattern
    axes_px: Array
    """Takes the square with corners (±1, ±1) to the face."""
    edged: float
    """The share of its outline that shows as an edge."""
    clean: float
    """The share of rays that reach the outline without crossing a stain."""
    blots: float
    """The area of stains where pips could lie, counted in pips."""

    @cached_property
    def size_px(self) -> float:
        return float(2 * np.sqrt(abs(np.linalg.det(self.axes_px))))

    @cached_property
    def quality(self) -> float:
        """From 0 to 1. A part of a face can look whole, but then the rest of its pips crowd its outline."""
        crowded = any(
            self.reach(pip.centre_px) < _CROWDING_REACH and not self.has_on_side(pip) for pip in self.pattern.neighbours
        )
        proof = 1 - (1 - self.edged) * (1 - _PROOF_OF_PIPS[len(self.pattern.pips)])
        in_one_light = float(np.interp(self.pattern.patchiness, _PATCHINESS, (1, _PATCHY_QUALITY)))
        return proof * self.clean * in_one_light * (_CROWDED_QUALITY if crowded else 1)

    def reach(self, point_px: Array) -> float:
        """0 in the middle of the face, 1 on its outline."""
        return float(np.abs(self._to_square @ (point_px - self.pattern.centre_px)).max())

    def corners_px(self, reach: float) -> Array:
        return np.asarray(self.pattern.centre_px + reach * _CORNERS @ self.axes_px.T)

    def fills(self, picture_shape: tuple[int, ...]) -> bool:
        return self.size_px > _FILLING_SHARE * max(picture_shape)

    def has_on_side(self, pip: Pip) -> bool:
        """A pip on a side lies just off the top, and is flattened against it."""
        return self.reach(pip.centre_px) < _FURTHEST_SIDE and self.pattern.roundness(pip.shape_px) < _FLATTEST_TOP_PIP

    def is_outlined_by(self, spot: Pip) -> bool:
        """Whether the spot is this face, or its die, and not a pip on it."""
        return 4 * spot.radius_px > self.size_px and bool(
            lengths(spot.centre_px - self.pattern.centre_px) < spot.radius_px
        )

    @cached_property
    def _to_square(self) -> Array:
        return np.linalg.inv(self.axes_px)
