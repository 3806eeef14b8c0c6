"""How the sheets of a map lie on the table: each a little shifted and turned from where it should be.

Blocks are found on the table, where no seam cuts them in two, and only then given their places on the map.
Places are complex numbers here.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, product

import cv2
import numpy as np

from companion.game.field.geometry import Place
from companion.vision.placing.seams import Seams
from companion.vision.raster import Array, Grid

_BEND_DEGREE = 3
_STIFFNESS = 1e-3
_FAR_MM = 1e5
_ASTRIDE_MM = 4
_SAME_PLACE_MM = 1.5
_SEAM_SEARCH_MM = 14
_BESIDE_MM = 35
_UNEXPLAINED = 0.55


@dataclass(frozen=True)
class Layout:
    """By default, a map of one sheet."""

    seams: Seams = ((), ())
    turns: Array = field(default_factory=lambda: np.ones(1, complex))
    shifts: Array = field(default_factory=lambda: np.zeros(1, complex))
    """A place on a sheet lies on the table at `place * turn + shift`. Sheets are numbered row by row."""

    @classmethod
    def fitted(cls, seams: Seams, points: Array, shifts: Array) -> "Layout":
        """From how far some places lie from where a flat map would have them. What bends all sheets is left out."""
        count = (len(seams[0]) + 1) * (len(seams[1]) + 1)
        on_sheet = cls(seams).sheet_of(points)[:, None] == np.arange(count)
        middles, size_mm = points @ on_sheet / np.maximum(on_sheet.sum(0), 1), np.abs(points - points.mean()).max()
        unit = (points - points.mean()) / size_mm
        bends = [unit.real**i * unit.imag**j for i in range(_BEND_DEGREE + 1) for j in range(_BEND_DEGREE + 1 - i)]
        terms = np.c_[on_sheet, on_sheet * (points[:, None] - middles) / size_mm, np.transpose(bends)]
        stiffness = np.diag(np.where(np.arange(terms.shape[1]) < 2 * count, _STIFFNESS, 1e-9))
        weight = np.ones(len(points))
        for _ in range(5):
            weighed = terms.conj().T * weight
            answer = np.linalg.solve(weighed @ terms + stiffness, weighed @ shifts)
            gap_mm = np.abs(terms @ answer - shifts)
            weight = 1 / (1 + (gap_mm / (2 * np.median(gap_mm) + 0.03)) ** 4)
        twists = answer[count : 2 * count] / size_mm
        return cls(seams, 1 + twists, answer[:count] - twists * middles)

    def open_seams(self, points: Array, shifts: Array) -> Seams:
        """Those that explain the print beside them. A crease is a slope and not a step, and so does not."""
        rest = shifts - (self.laid(points) - points)

        def is_open(at_mm: float, normal: complex) -> bool:
            beyond_mm = (points / normal).real - at_mm
            before, after = (np.flatnonzero((side > 0) & (side < _BESIDE_MM)) for side in (-beyond_mm, beyond_mm))
            if not len(before) or not len(after):
                return False
            opposite = after[np.abs(points[before, None] - points[after]).argmin(1)]
            step_mm, left_mm = (np.quantile(np.abs(each[before] - each[opposite]), 0.75) for each in (shifts, rest))
            return bool(left_mm < _UNEXPLAINED * step_mm)

        return tuple(x for x in self.seams[0] if is_open(x, 1)), tuple(y for y in self.seams[1] if is_open(y, 1j))

    def sheet_of(self, points: Array) -> Array:
        down, across = self.seams
        return np.asarray(np.searchsorted(across, points.imag) * (len(down) + 1) + np.searchsorted(down, points.real))

    def laid(self, points: Array) -> Array:
        sheets = self.sheet_of(points)
        return np.asarray(points * self.turns[sheets] + self.shifts[sheets])

    def on_table(self, place: Place) -> Place:
        point = complex(*place.xy)
        sheet = int(self.sheet_of(np.array(point)))
        return _moved(place, self.turns[sheet], self.shifts[sheet])

    def on_map(self, place: Place, known: Sequence[Place] = ()) -> Place:
        """A block astride a seam has a place on each sheet. It keeps one that is known, so as not to seem to move."""
        points = (complex(*place.xy) - self.shifts) / self.turns
        left, right, top, bottom = np.transpose(list(self._bounds()))
        outside_mm = np.max([left - points.real, points.real - right, top - points.imag, points.imag - bottom], axis=0)
        sheets = np.argsort(outside_mm)[: max(1, (outside_mm < _ASTRIDE_MM).sum())]
        places = [_moved(place, 1 / self.turns[n], -self.shifts[n] / self.turns[n]) for n in sheets]
        if len(places) == 1:
            return places[0]
        return next((one for one in places if any(one.distance_mm(old) < _SAME_PLACE_MM for old in known)), places[0])

    def picture_on_table(self, picture: Array, grid: Grid) -> Array:
        """A picture of the map, cut into its sheets and laid out. A gap between two keeps what was printed there."""
        laid = picture.copy()
        for window, motion in self._motions(grid):
            cv2.warpAffine(picture[window], motion, grid.size, laid, cv2.INTER_LINEAR, cv2.BORDER_TRANSPARENT)
        return laid

    def picture_on_map(self, laid: Array, grid: Grid) -> Array:
        if len(self.turns) == 1:
            return laid
        picture = np.empty_like(laid)
        for window, motion in self._motions(grid):
            size, how = picture[window].shape[1::-1], cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            picture[window] = cv2.warpAffine(laid, motion, size, flags=how, borderMode=cv2.BORDER_REPLICATE)
        return picture

    def with_exact_seams(self, printed: Array, whole: Grid, shown: Array, in_view: Grid) -> "Layout":
        """Move each seam to where the print stops fitting the sheet on one side, and starts to fit the other."""
        across_mm = np.arange(-_SEAM_SEARCH_MM, _SEAM_SEARCH_MM, 1 / whole.px_per_mm)[:, None]
        (left_mm, top_mm), (right_mm, bottom_mm) = in_view.to_mm(np.array([(0, 0), in_view.size]))

        def exact(at_mm: float, normal: complex, along: Array) -> float:
            strip = (at_mm + across_mm) * normal + along
            wanted, misses = whole.sample(printed, strip.real, strip.imag).astype(np.float32), []
            for sheets in (self.sheet_of(strip[0]), self.sheet_of(strip[-1])):
                laid = strip * self.turns[sheets] + self.shifts[sheets]
                misses.append(np.abs(in_view.sample(shown, laid.real, laid.imag) - wanted).sum(1))
            return at_mm + float(across_mm[np.cumsum(misses[0] - misses[1]).argmin(), 0])

        down = tuple(exact(x_mm, 1, 1j * np.arange(top_mm, bottom_mm)) for x_mm in self.seams[0])
        return replace(self, seams=(down, tuple(exact(y, 1j, np.arange(left_mm, right_mm)) for y in self.seams[1])))

    def _bounds(self) -> Iterator[tuple[float, float, float, float]]:
        down, across = (pairwise([-_FAR_MM, *seams, _FAR_MM]) for seams in self.seams)
        return ((*sides, *ends) for ends, sides in product(across, down))

    def _motions(self, grid: Grid) -> Iterator[tuple[tuple[slice, slice], Array]]:
        """Each sheet's window on the grid, and the matrix that takes the window's pixels to the grid's."""
        for (left, right, top, bottom), turn, shift in zip(self._bounds(), self.turns, self.shifts, strict=True):
            first, last = np.clip(np.ceil(grid.to_px(np.array([[left, top], [right, bottom]]))), 0, grid.size).astype(
                int
            )
            origin = complex(*grid.to_mm(first)) * turn + shift
            x_px, y_px = grid.to_px(np.array([origin.real, origin.imag]))
            motion = np.array([[turn.real, -turn.imag, x_px], [turn.imag, turn.real, y_px]])
            if (last > first).all():
                yield (slice(first[1], last[1]), slice(first[0], last[0])), motion


def _moved(place: Place, turn: complex, shift: complex) -> Place:
    point, turn_deg = complex(complex(*place.xy) * turn + shift), math.degrees(math.atan2(turn.imag, turn.real))
    return Place(x_mm=point.real, y_mm=point.imag, facing_deg=(place.facing_deg + turn_deg) % 360)
