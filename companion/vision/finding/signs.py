"""The signs by which a picture shows that a face lies at a pose. None depends on any one kit's colours or sizes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.vision.finding.poses import each_placed, on_face
from companion.vision.finding.rim import Rim
from companion.vision.finding.templates import AMPLE_MARKS, PARTS, Templates, flattened
from companion.vision.preparing.colour import NOISE
from companion.vision.preparing.scene import MOST_ODDNESS, Scene
from companion.vision.raster import Array, Places, correlation, dot, row_sums

_GAIN_STIFFNESS = 500.0
_SHEEN_STIFFNESS = 0.12
_GAINS = 0.5, 1.4
_SHEENS = -20, 70
_BLANK_LIKENESS = 0.75
_BLANK_MARKS = 0.75
_HIDES_A_MARK = 0.1
_AMPLE_VARIANCE = 0.25
"""Of that of the whole face."""


@dataclass(frozen=True)
class Signs:
    """Templates laid on the scene, each at its pose. Each sign has a value for each, and is worked out when asked.

    Arrays within have a row for each pose and a column for each point.
    """

    scene: Scene
    templates: Templates
    poses: Array

    @cached_property
    def rim(self) -> Rim:
        return Rim(self.scene, self.templates, self.poses)

    @cached_property
    def places(self) -> Places:
        return self.scene.grid.at(*each_placed(self.poses, self.templates.points))

    @cached_property
    def weight(self) -> Array:
        """Zero where the point is hidden. Each row sums to one."""
        return np.asarray(self._seen * self.templates.weight / (1 - self.hidden[:, None] + 1e-4))

    @cached_property
    def miss(self) -> Array:
        """YCC planes of what the face does not explain, given its own gain and sheen."""
        gain, sheen = self._gain_and_sheen
        miss = self._colours - gain[:, None] * self.templates.colours
        miss[0] -= sheen[:, None]
        return np.asarray(miss)

    @cached_property
    def hidden(self) -> Array:
        """The share that is out of frame or behind a taller piece."""
        return 1 - row_sums(self._seen, self.templates.weight)

    @property
    def oddness(self) -> Array:
        """How unlike bare map the place is."""
        return row_sums(self._oddness, self.weight)

    @property
    def faintness(self) -> Array:
        """Above zero only if bare map explains most of it, as when a pale face is laid on paper beside a shadow."""
        return np.asarray(np.maximum(MOST_ODDNESS / 2 - self.oddness, 0))

    @cached_property
    def misfit(self) -> Array:
        """How unlike the face it is."""
        return row_sums(self._misfit, self.weight)

    @property
    def bareness(self) -> Array:
        """How much of it bare map explains better than the face does."""
        return row_sums(np.maximum(self._misfit - self._oddness, 0), self.weight)

    @property
    def strain(self) -> Array:
        """How unusual a gain and sheen the face needs."""
        gain, sheen = self._gain_and_sheen
        return np.asarray(np.log1p(((gain - 1) / 0.5) ** 2 + (sheen / 50) ** 2))

    @property
    def tint(self) -> Array:
        """How far the mean colour is from the paint's."""
        mean_miss = row_sums(self.miss, self.weight)
        return np.asarray(np.log1p(dot(mean_miss, mean_miss) / (NOISE / 2) ** 2))

    @property
    def likeness(self) -> Array:
        """The correlation of its colours with the face's."""
        return self._unless_blank(correlation(self._colours, self.templates.colours, self.weight)[0], _BLANK_LIKENESS)

    @property
    def blemish(self) -> Array:
        """How much worse its worst patch fits than the whole."""
        by_part = _by_part(self._misfit, self.weight) / (_by_part(self._seen, self.weight) + 0.02)
        return np.asarray(by_part.max(1) - self.misfit)

    @property
    def flaws(self) -> Array:
        """How much of it fits far worse than the rest."""
        return np.asarray(np.sqrt(row_sums(np.maximum(self._misfit - self.misfit[:, None] - 1, 0) ** 2, self.weight)))

    @cached_property
    def marks(self) -> Array:
        """The correlation of edges, along and across apart: a stripe alone, or a pencil, fixes only one of them."""
        agreed, seen2, wanted2 = (row_sums(product, self._inner) for product in self._edge_products)
        say = np.minimum(wanted2, AMPLE_MARKS) + 1e-6
        return self._unless_blank((agreed / np.sqrt(seen2 * wanted2 + 1e-6) * say).sum(0) / say.sum(0), _BLANK_MARKS)

    @property
    def busyness(self) -> Array:
        """Whether it has as many edges as the face, wherever they lie: from 0 to 1."""
        _, seen2, wanted2 = (row_sums(product, self._inner).sum(0) for product in self._edge_products)
        return np.asarray(np.minimum(seen2 / (wanted2 + 1e-6), 1))

    @property
    def lost_marks(self) -> Array:
        """How badly the marks are missing from the patch of the face that shows them least."""
        agreed, seen2, wanted2 = (_by_part(product, self._inner) for product in self._edge_products)
        say = np.minimum(wanted2 / (AMPLE_MARKS / 4), 1)
        return self._unless_blank(((1 - agreed / np.sqrt(seen2 * wanted2 + 1e-7)) * say).max((0, 2)), 0)

    @property
    def stray_marks(self) -> Array:
        """Edges where the face has none, in the patch that has most of them, beyond those of the whole."""
        _, seen2, wanted2 = self._edge_products
        stray = _by_part(np.maximum(seen2.sum(0) - 2 * wanted2.sum(0), 0), self._inner)
        return np.asarray(PARTS * stray.max(1) - stray.sum(1))

    @property
    def printed(self) -> Array:
        """Above zero only if both the inside and the outline follow the map's own print closely."""
        return np.asarray(np.maximum(self.print_within + self.rim.print_round - 0.9, 0))

    @cached_property
    def print_within(self) -> Array:
        """The correlation with the map's own print, which shows through a shadow and not through a block."""
        printed, seen = flattened(on_face(self.poses, self.places.read(self.scene.bare_slope))), self._edges
        agreed, printed2, seen2 = (
            row_sums(dot(*pair), self._inner) for pair in ((printed, seen), (printed, printed), (seen, seen))
        )
        return np.asarray(agreed / np.sqrt((printed2 + 0.02) * (seen2 + 0.02)))

    def _unless_blank(self, sign: Array, neutral: float) -> Array:
        return np.asarray(sign + self._blank * (neutral - sign))

    @cached_property
    def _blank(self) -> Array:
        """From 0 to 1 as the last of its marks go behind a taller piece, and can say nothing for it or against."""
        mean = row_sums(self.templates.colours, self.weight)
        variance = row_sums(self._power, self.weight) - dot(mean, mean)
        shown = variance / (_AMPLE_VARIANCE * self.templates.contrast[:, 0] ** 2 + 1)
        return np.asarray(np.clip(1 - shown, 0, 1) * (self.hidden > _HIDES_A_MARK))

    @cached_property
    def _seen(self) -> Array:
        return np.asarray(self.places.nearest(self.scene.skyline_mm) <= self.templates.height_mm + 1, np.float32)

    @cached_property
    def _colours(self) -> Array:
        return self.places.read(self.scene.picture)

    @cached_property
    def _oddness(self) -> Array:
        return self.places.nearest(self.scene.oddness)

    @cached_property
    def _power(self) -> Array:
        return dot(self.templates.colours, self.templates.colours)

    @cached_property
    def _gain_and_sheen(self) -> tuple[Array, Array]:
        """Each piece has its own coat of paint, and catches the lamp in its own way."""
        wanted, seen, weight = self.templates.colours, self._colours, self.weight
        power, cross = (row_sums(product, weight) + _GAIN_STIFFNESS for product in (self._power, dot(seen, wanted)))
        brightness, level = row_sums(wanted[0], weight), row_sums(seen[0], weight)
        stiff = 1 + _SHEEN_STIFFNESS
        gain = ((cross * stiff - level * brightness) / (power * stiff - brightness**2)).clip(*_GAINS)
        return gain, ((level - gain * brightness) / stiff).clip(*_SHEENS)

    @cached_property
    def _misfit(self) -> Array:
        """A miss along the colour itself is only shading, and counts for less."""
        miss2 = dot(self.miss, self.miss) - 0.7 * dot(self.miss, self.templates.colours) ** 2 / (self._power + 1)
        return np.asarray(np.log(1 + miss2 / (NOISE**2 + 0.05 * self.templates.contrast**2)))

    @cached_property
    def _inner(self) -> Array:
        return np.asarray(self.templates.inner * self._seen)

    @cached_property
    def _edges(self) -> Array:
        slope = self.places.read(self.scene.slope)
        for plane in set(self.templates.plane.ravel().tolist()) - {0}:
            slope = np.where(self.templates.plane == plane, self.scene.slope_of(plane, self.places), slope)
        return flattened(on_face(self.poses, slope))

    @cached_property
    def _edge_products(self) -> tuple[Array, Array, Array]:
        wanted = self.templates.marks
        return self._edges * wanted, self._edges**2, wanted**2


def _by_part(values: Array, weight: Array) -> Array:
    return row_sums(values.reshape(*values.shape[:-1], PARTS, -1), weight.reshape(len(weight), PARTS, -1))
