"""Find where a map's sheets meet, from the way its print jumps there. Seams run along or across the map."""

import numpy as np
from scipy.spatial import KDTree

from companion.vision.raster import Array

Seams = tuple[tuple[float, ...], tuple[float, ...]]
"""The x of each seam that runs down the map, and the y of each that runs across it, in order."""

_NEIGHBOURS = 12
_LEAST_JUMP_MM = 0.9
_JUMP_IN_USUAL_STEPS = 3.5
_STEEPEST_FOLD = 0.015
_LEAST_VOTES = 20
_VOTE_AGAINST = 0.3
_STEP_MM = 2.0
_NARROWEST_SHEET_MM = 40
_MOST_SEAMS = 14


def agree_with_neighbours(points: Array, shifts: Array) -> Array:
    """Which shifts are borne out by others nearby. Places and shifts are complex, in millimetres."""
    if len(points) <= _NEIGHBOURS:
        return np.zeros(len(points), bool)
    return np.asarray((~_jumps(points, shifts)[1]).sum(1) >= _NEIGHBOURS / 4)


def find_seams(points: Array, shifts: Array) -> Seams:
    if len(points) <= _NEIGHBOURS:
        return (), ()
    neighbours, jumps = _jumps(points, shifts)
    votes = np.where(jumps, 1, -_VOTE_AGAINST).ravel()
    ends = np.stack([np.repeat(points, _NEIGHBOURS), points[neighbours].ravel()])
    spans = [np.sort(ends.real, axis=0), np.sort(ends.imag, axis=0)]
    seams: tuple[list[float], list[float]] = [], []
    for _ in range(_MOST_SEAMS):
        support, at_mm, axis = max((*_best_line(spans[axis], votes, seams[axis]), axis) for axis in (0, 1))
        if support < _LEAST_VOTES:
            break
        seams[axis].append(at_mm)
        votes[(spans[axis][0] < at_mm + 2 * _STEP_MM) & (spans[axis][1] > at_mm - 2 * _STEP_MM)] = 0
    return tuple(sorted(seams[0])), tuple(sorted(seams[1]))


def _jumps(points: Array, shifts: Array) -> tuple[Array, Array]:
    """Each point's neighbours, and whether the shift changes on the way to each by more than a fold would explain."""
    places = np.c_[points.real, points.imag]
    gaps_mm, neighbours = (np.asarray(part)[:, 1:] for part in KDTree(places).query(places, _NEIGHBOURS + 1))
    steps_mm = np.abs(shifts[neighbours] - shifts[:, None])
    least_mm = max(_LEAST_JUMP_MM, _JUMP_IN_USUAL_STEPS * float(np.median(steps_mm)))
    return neighbours, steps_mm > np.maximum(least_mm, _STEEPEST_FOLD * gaps_mm)


def _best_line(spans: Array, votes: Array, taken: list[float]) -> tuple[float, float]:
    """The support for the line that crosses the most jumps and the fewest smooth steps, and its place."""
    lines = np.arange(spans.min(), spans.max() + 2 * _STEP_MM, _STEP_MM)
    starts, stops = (np.bincount(np.searchsorted(lines, end), votes, len(lines)) for end in spans)
    support = np.cumsum(starts - stops)
    support[: round(_NARROWEST_SHEET_MM / 2 / _STEP_MM)] = support[-round(_NARROWEST_SHEET_MM / 2 / _STEP_MM) :] = 0
    for other in taken:
        support[np.abs(lines - other) < _NARROWEST_SHEET_MM] = 0
    return float(support.max()), float(lines[support.argmax()])
