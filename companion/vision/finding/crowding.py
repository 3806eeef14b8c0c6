"""Two blocks cannot stand on the same ground, even by the width of a stripe that would suit them both."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

from companion.vision.finding.fitting import Fit
from companion.vision.raster import Array

_SLACK_MM = 0.4
"""Blocks that only touch may seem to overlap by so much."""

_EVIDENCE_PER_MM = 12.0
_FILLS_ITS_RECTANGLE = 0.95
_LOWEST_BLOCK_MM = 3


def crowding(fits: Sequence[Fit]) -> sparse.csr_array:
    """For each two, either way round: the evidence against their both being there, times the smaller's area.

    Only marked blocks count, as plain ones and flat markers are placed less exactly.
    """
    blocks = np.flatnonzero([_is_a_marked_block(fit) for fit in fits])
    if not len(blocks):
        return sparse.csr_array((len(fits), len(fits)))
    feet = np.array([fit.foot for fit in fits])
    halves_mm = np.array([fit.face.piece.footprint_mm for fit in fits]) / 2
    reach_mm = np.hypot(*halves_mm[blocks].T).max()
    one, other = blocks[KDTree(feet[blocks, :2]).query_pairs(2 * reach_mm, output_type="ndarray").T]
    depth_mm = np.minimum(_depth_mm(feet, halves_mm, one, other), _depth_mm(feet, halves_mm, other, one))
    areas_mm2 = 4 * halves_mm.prod(1)
    cost = _EVIDENCE_PER_MM * (depth_mm - _SLACK_MM) * np.minimum(areas_mm2[one], areas_mm2[other])
    costs = sparse.csr_array((cost[cost > 0], (one[cost > 0], other[cost > 0])), shape=(len(fits), len(fits)))
    return sparse.csr_array(costs + costs.T)


def _is_a_marked_block(fit: Fit) -> bool:
    face = fit.face
    is_a_rectangle = face.area_mm2 > _FILLS_ITS_RECTANGLE * face.width_mm * face.depth_mm
    return fit.marked and is_a_rectangle and face.height_mm >= _LOWEST_BLOCK_MM


def _depth_mm(feet: Array, halves_mm: Array, one: Array, other: Array) -> Array:
    """How far `other` must go to be clear of `one`, moving square to a side of `one`."""
    gap = (feet[other, :2] - feet[one, :2]) @ (1, 1j) * np.exp(-1j * feet[one, 2])
    turn = feet[other, 2] - feet[one, 2]
    spans_mm = np.abs(np.cos(turn)) * halves_mm[other].T + np.abs(np.sin(turn)) * halves_mm[other].T[::-1]
    return np.asarray((halves_mm[one].T + spans_mm - np.abs([gap.real, gap.imag])).min(0))
