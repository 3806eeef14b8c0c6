"""Colour cannot place a block within a row of its like, so slide the marks of each like face along each find."""

import math
from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np
from scipy import fft

from companion.vision.finding.fitting import Trials
from companion.vision.finding.poses import on_face, placed
from companion.vision.finding.templates import AMPLE_MARKS, Pattern, flattened, same_paint
from companion.vision.preparing.scene import Scene
from companion.vision.raster import Array, dot

_SIDEWAYS_MM = 8.0
_PEAKS = 5
_NEAR_BEST_PEAK = 0.6
_LOWEST_PEAK = 0.3
"""Of what the marks would score on a perfect picture of themselves."""

_PLAIN_STEP_MM = 2.0
_GRAIN_POINTS_MM = np.mgrid[-9:9.1:0.75, -9:9.1:0.75].astype(np.float32)
_ALIGNED = np.radians(5)
_COVERED = 0.6
_MOST_STEPS_OVER_A_FACE = 70
_TURNS_OF_A_ROUND_FACE = 24
_SAME_SIZE_MM = 2.5
_ASIDE_MM = 4.0


def slide(scene: Scene, patterns: Sequence[Pattern], square: Trials, weak: Trials) -> Trials:
    """Poses beside the seeds at which each pattern may fit. Of a weak seed only the place counts, not the angle."""
    seeds, parts = Trials.joined(square, weak), []
    grain = _squared_to_the_grain(scene, weak.poses)
    found = np.unique(seeds.kinds).tolist()
    angular = np.array([pattern.face.piece.symmetry > 0 for pattern in patterns])
    for kind, pattern in enumerate(patterns):
        like_paint, like_build = np.zeros((2, len(patterns)), bool)
        for other in found:
            like_paint[other] = same_paint(patterns[other], pattern)
            like_build[other] = _same_build(patterns[other], pattern)
        tops = square.poses[(like_paint & like_build)[square.kinds]]
        if angular[kind]:
            suspect = grain[(like_paint & angular)[weak.kinds]]
            turns = (0,) if pattern.face.piece.symmetry == 90 else (0, np.pi / 2)
            tops = np.concatenate([tops, *(suspect + np.array([0, 0, turn]) for turn in turns)])
        if len(tops):
            apart = _apart(tops.astype(np.float32), pattern)
            poses = (
                _where_marks_show(scene, pattern, apart, *_reach_mm(pattern))
                if pattern.marked
                else _steps(pattern, apart)
            )
            parts.append(Trials.of(kind, poses))
    return Trials.joined(*parts)


def look_alikes(scene: Scene, patterns: Sequence[Pattern], seeds: Trials) -> Trials:
    """Each face of a seed's paint and size, each way that it could lie there, or a stripe's width aside."""
    parts, found = [], np.unique(seeds.kinds).tolist()
    for kind, pattern in enumerate(patterns):
        size_mm, symmetry = pattern.face.piece.footprint_mm, pattern.face.piece.symmetry
        tops = [
            seeds.poses[seeds.kinds == other] + np.array([0, 0, turn], np.float32)
            for other in found
            for turn, turned_mm in ((0, size_mm), (np.pi / 2, size_mm[::-1]))[: 1 + (symmetry > 90)]
            if same_paint(patterns[other], pattern)
            and math.dist(turned_mm, patterns[other].face.piece.footprint_mm) < _SAME_SIZE_MM
        ]
        if tops and pattern.marked and symmetry:
            parts.append(Trials.of(kind, _where_marks_show(scene, pattern, np.concatenate(tops), _ASIDE_MM, _ASIDE_MM)))
    return Trials.joined(*parts)


def _same_build(found: Pattern, other: Pattern) -> bool:
    both_round_or_neither = bool(found.face.piece.symmetry) == bool(other.face.piece.symmetry)
    return both_round_or_neither and 0.5 < found.face.depth_mm / other.face.depth_mm < 1.4


def _squared_to_the_grain(scene: Scene, tops: Array) -> Array:
    """In a mass of one colour the search errs in angle, but seams, walls and marks nearly all run square to it."""
    if not len(tops):
        return tops
    places = scene.grid.at(*placed(tops * (1, 1, 0), _GRAIN_POINTS_MM))
    along_x, along_y = flattened(places.read(scene.slope))
    slopes2 = (along_x + 1j * along_y) ** 2
    return np.asarray(np.c_[tops[:, :2], np.angle((slopes2 * slopes2 * places.nearest(scene.oddness) ** 2).sum(1)) / 4])


def _apart(tops: Array, pattern: Pattern) -> Array:
    """Without those whose strip an earlier one nearly covers."""
    along_mm, across_mm = _reach_mm(pattern)
    places, ways = tops[:, 0] + 1j * tops[:, 1], np.exp(-1j * tops[:, 2])
    covered, kept = np.zeros(len(tops), bool), []
    for number in range(len(tops)):
        if not covered[number]:
            kept.append(number)
            gap = (places - places[number]) * ways[number]
            same_line = np.abs((ways / ways[number]).imag) < _ALIGNED if pattern.face.piece.symmetry else True
            covered |= same_line & (np.abs(gap.real) < _COVERED * along_mm) & (np.abs(gap.imag) < _COVERED * across_mm)
    return tops[kept]


def _reach_mm(pattern: Pattern) -> tuple[float, float]:
    """How far a face is slid each way, along and across."""
    if not pattern.face.piece.symmetry:
        return _ASIDE_MM, _ASIDE_MM
    return max(0.6 * pattern.face.width_mm, _SIDEWAYS_MM), _SIDEWAYS_MM if pattern.marked else _PLAIN_STEP_MM


def _pitch_mm(pattern: Pattern) -> float:
    return max(pattern.optics.pitch_mm, 2 * pattern.face.reach_mm / _MOST_STEPS_OVER_A_FACE)


def _steps(pattern: Pattern, tops: Array) -> Array:
    """A plain face has no marks to go by, so it is tried at every step; its seams and neighbours will decide."""
    steps = round(0.6 * pattern.face.width_mm / _PLAIN_STEP_MM)
    along_mm = np.arange(-steps, steps + 1) * _PLAIN_STEP_MM
    x_mm, y_mm = placed(tops, np.array([[*along_mm, 0, 0], [*(0 * along_mm), -_PLAIN_STEP_MM, _PLAIN_STEP_MM]]))
    return np.stack([x_mm, y_mm, np.broadcast_to(tops[:, 2:], x_mm.shape)], 2).reshape(-1, 3)


def _where_marks_show(scene: Scene, pattern: Pattern, tops: Array, along_mm: float, across_mm: float) -> Array:
    face, pitch_mm = pattern.face, _pitch_mm(pattern)
    columns = int((face.width_mm / 2 + along_mm) / pitch_mm)
    rows = int((face.depth_mm / 2 + across_mm) / pitch_mm)
    points = np.mgrid[-rows : rows + 1, -columns : columns + 1][::-1] * np.float32(pitch_mm)
    edges = flattened(on_face(tops, scene.slope_of(pattern.plane, scene.grid.at(*placed(tops, points)))))
    strips = edges.reshape(2, len(tops), *points.shape[1:])
    turns, stamps = _stamps(pattern)
    scores = _correlations(strips, stamps)
    strip, way, row, column = _peaks(scores)
    u_mm, v_mm = (column - (scores.shape[3] - 1) / 2) * pitch_mm, (row - (scores.shape[2] - 1) / 2) * pitch_mm
    cos, sin = np.cos(tops[strip, 2]), np.sin(tops[strip, 2])
    return np.asarray(tops[strip] + np.c_[cos * u_mm - sin * v_mm, sin * u_mm + cos * v_mm, turns[way]], np.float32)


@lru_cache(maxsize=256)
def _stamps(pattern: Pattern) -> tuple[Array, Array]:
    """The turns at which to slide the marks along the scene's edges, and the marks' u and v planes at each."""
    inner, marks = pattern.marks_at(pattern.face.lattice(_pitch_mm(pattern)))
    inner /= inner.sum()
    power = (marks**2 * inner).sum((1, 2), keepdims=True) + 1e-6
    stamp = marks * inner * np.minimum(power, AMPLE_MARKS) / np.sqrt(power)
    stamp /= (stamp * marks).sum() + 1e-9
    count = {360: 2, 0: _TURNS_OF_A_ROUND_FACE}.get(pattern.face.piece.symmetry, 1)
    turns = np.arange(count) * 2 * np.pi / count
    return turns, np.stack([_turned(stamp, turn) for turn in turns], 1)


def _turned(slope: Array, turn: float) -> Array:
    rows, columns = slope.shape[1:]
    motion = cv2.getRotationMatrix2D(((columns - 1) / 2, (rows - 1) / 2), -math.degrees(turn), 1)
    along_u, along_v = (cv2.warpAffine(plane, motion, (columns, rows)) for plane in slope)
    cos, sin = math.cos(turn), math.sin(turn)
    return np.array([cos * along_u - sin * along_v, sin * along_u + cos * along_v])


def _correlations(strips: Array, stamps: Array) -> Array:
    """By strip, stamp, row and column, wherever the stamp lies wholly within the strip."""
    height, width = strips.shape[2:]
    size = fft.next_fast_len(height), fft.next_fast_len(width, real=True)
    spectra = dot(fft.rfft2(strips, size)[:, :, None], fft.rfft2(stamps, size).conj()[:, None])
    return np.asarray(fft.irfft2(spectra, size)[..., : height - stamps.shape[2] + 1, : width - stamps.shape[3] + 1])


def _peaks(scores: Array) -> tuple[Array, ...]:
    """The indices of the best few local peaks of each strip."""
    tall = np.ascontiguousarray(scores).reshape(-1, scores.shape[3])
    peaks = np.where(tall >= cv2.dilate(tall, np.ones((5, 5), np.uint8)), tall, 0).reshape(len(scores), -1)
    most = _PEAKS * min(2, scores.shape[1])
    best = np.argpartition(-peaks, most, axis=1)[:, :most]
    heights = np.take_along_axis(peaks, best, 1)
    strip, rank = np.nonzero(heights > np.maximum(_NEAR_BEST_PEAK * heights.max(1, keepdims=True), _LOWEST_PEAK))
    return strip, *np.unravel_index(best[strip, rank], scores.shape[1:])
