"""What stops sight on the lines between many pairs of units: crests, woods and villages."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from companion.game.field.heights.grid import FLAT, Floats, HeightGrid, Indices
from companion.game.field.sighting.cover import Cover, Spans, ranges
from companion.game.field.sighting.stands import EXPOSED, STATURE, XY, gaps_mm, near_pairs

Flags = NDArray[np.bool_]

GLANCE = 12
"""Every so many of a line's heights are tried first, since most crests are broad."""
LINES_AT_ONCE = 2000
PAIRS_AT_ONCE = 200_000
FEW_LINES = 300
"""So few lines cost less to judge together than in turns, the nearest first."""


class Bar(IntEnum):
    NONE = 0
    CREST = 1
    SCREEN = 2
    """A wood or village between them."""
    EYE_IN_COVER = 3
    TARGET_IN_COVER = 4


class Rays:
    """Straight lines from so high above the ground at one end to so high at the other."""

    def __init__(self, grid: HeightGrid, starts: Floats, ends: Floats, start_m: Floats, end_m: Floats) -> None:
        self._grid, self.starts, self.ends = grid, starts, ends
        tips = np.array([[*starts.T, start_m], [*ends.T, end_m]])
        tips[:, 2] += grid.at(tips[:, 0], tips[:, 1])
        self._origins, self._runs = tips[0], tips[1] - tips[0]
        self.lengths_mm: Floats = np.hypot(self._runs[0], self._runs[1])

    def above_m(self, line: Indices, shares: Floats) -> Floats:
        """How far each line is above the ground, that share of the way along it."""
        x_mm, y_mm, metres = self._origins.take(line, axis=1) + shares * self._runs.take(line, axis=1)
        return np.asarray(metres - self._grid.at(x_mm, y_mm))

    def least_m(self, line: Indices, first: Floats, last: Floats, every: int = 1) -> Floats:
        """The least of that between two shares of the way, tried at each cell of the grid."""
        steps = (self.lengths_mm[line] * (last - first) / self._grid.cell_mm).astype(np.intp) + 1
        counts = steps // every + 1
        owner, n = ranges(np.zeros_like(counts), counts)
        above_m = self.above_m(line.take(owner), first.take(owner) + n * every * ((last - first) / steps).take(owner))
        return np.minimum.reduceat(above_m, np.cumsum(counts) - counts)

    def crested(self, line: Indices, every: int = 1) -> Indices:
        """Those of these lines that run into the ground."""
        if self._grid is FLAT or not len(line):
            return line[:0]
        return line[self.least_m(line, np.zeros(len(line)), np.ones(len(line)), every) < 0]


@dataclass(frozen=True)
class Outlook:
    """All but the units that sight depends on."""

    grid: HeightGrid
    cover: Cover
    limit_mm: float
    in_cover_mm: float
    cover_m: float

    def nearest(self, eyes: Floats, targets: Floats) -> tuple[Floats, Indices]:
        """For each target, the gap to the nearest eye that sees it, and which that is; or infinity and -1."""
        found_mm, seer = np.full(len(targets), np.inf), np.full(len(targets), -1)
        at_once = max(PAIRS_AT_ONCE // max(len(eyes), 1), 1)
        for first in range(0, len(targets) if len(eyes) else 0, at_once):
            some = slice(first, first + at_once)
            self._seek(eyes, targets[some], found_mm[some], seer[some])
        return found_mm, seer

    def bars(self, eyes: Floats, targets: Floats, apart_mm: Floats) -> Indices:
        """The `Bar` on each line, distance aside."""
        rays, turned = self.rays(eyes, targets)
        bars = np.zeros(len(eyes), np.intp)
        bars[rays.crested(np.arange(len(bars)), GLANCE)] = Bar.CREST
        spans = self.spans(rays, np.flatnonzero(bars == 0))
        round_eye, round_target, in_the_way = self.parts(rays, turned, spans)
        length_mm = np.minimum(spans.to_mm, rays.lengths_mm[spans.line]) - np.maximum(spans.from_mm, 0)
        hiding = (np.bincount(spans.line, length_mm * round_target, len(bars)) > 0) & (targets[:, EXPOSED] == 0)
        bars[hiding & (apart_mm > self.in_cover_mm)] = Bar.TARGET_IN_COVER
        depth_mm = np.bincount(spans.line, length_mm * (round_eye & in_the_way), len(bars))
        bars[depth_mm > self.in_cover_mm] = Bar.EYE_IN_COVER
        bars[spans.line[in_the_way & ~round_eye & ~round_target]] = Bar.SCREEN
        bars[rays.crested(np.flatnonzero(bars == 0))] = Bar.CREST
        return bars

    def rays(self, eyes: Floats, targets: Floats) -> tuple[Rays, Flags]:
        """Each runs from its western end, so that rounding treats both ways alike; and which start at the target."""
        dx, dy = (targets[:, XY] - eyes[:, XY]).T
        turned = (dx < 0) | ((dx == 0) & (dy < 0))
        starts, ends = np.where(turned[:, None], (targets, eyes), (eyes, targets))
        return Rays(self.grid, starts[:, XY], ends[:, XY], starts[:, STATURE], ends[:, STATURE]), turned

    def spans(self, rays: Rays, lines: Indices) -> Spans:
        spans = self.cover.spans(rays.starts[lines], rays.ends[lines])
        return spans._replace(line=lines[spans.line])

    def parts(self, rays: Rays, turned: Flags, spans: Spans) -> tuple[Flags, Flags, Flags]:
        """Which spans are of the eye's own cover, which of the target's, and which the line does not pass over."""
        length_mm, turned = rays.lengths_mm[spans.line], turned[spans.line]
        area = np.zeros(len(spans.line), np.intp)
        area[1:] = np.cumsum((spans.line[1:] != spans.line[:-1]) | (spans.area[1:] != spans.area[:-1]))
        round_start = np.bincount(area, spans.from_mm <= 0)[area] > 0
        round_end = np.bincount(area, spans.to_mm >= length_mm)[area] > 0
        round_target = np.where(turned, round_start, round_end)
        first, last = (np.array([spans.from_mm, spans.to_mm]) / np.maximum(length_mm, 1e-9)).clip(0, 1)
        in_the_way = rays.above_m(spans.line, first) < self.cover_m
        if (high := ~in_the_way).any():
            in_the_way[high] = rays.least_m(spans.line[high], first[high], last[high]) < self.cover_m
        return np.where(turned, round_end, round_start) & ~round_target, round_target, in_the_way

    def _seek(self, eyes: Floats, targets: Floats, found_mm: Floats, seer: Indices) -> None:
        target, eye = near_pairs(targets, eyes, self.limit_mm)
        if not len(target):
            return
        apart_mm = gaps_mm(eyes[eye], targets[target])
        order = np.lexsort((apart_mm, target))
        order = order[apart_mm[order] <= self.limit_mm]
        target, eye, apart_mm = target[order], eye[order], apart_mm[order]
        rank = np.arange(len(target)) - np.searchsorted(target, target)
        waiting, depth = np.arange(len(target)), 1
        while len(waiting):
            due = (rank[waiting] < depth) | (len(waiting) <= FEW_LINES)
            for lines in np.array_split(waiting[due], np.count_nonzero(due) // LINES_AT_ONCE + 1):
                lines = lines[seer[target[lines]] < 0]
                clear = lines[self.bars(eyes[eye[lines]], targets[target[lines]], apart_mm[lines]) == 0]
                seen, first = np.unique(target[clear], return_index=True)
                found_mm[seen], seer[seen] = apart_mm[clear[first]], eye[clear[first]]
            waiting, depth = waiting[~due & (seer[target[waiting]] < 0)], depth * 8
