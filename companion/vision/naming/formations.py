"""Where a body of blocks may have gone. A pairing is a row that gives each of its blocks a new block, or `NONE`."""

from collections import Counter

import numpy as np
from scipy.optimize import linear_sum_assignment

from companion.vision.naming.bodies import Blocks, least_turn
from companion.vision.raster import Array

NONE = -1
NEAREST_WEIGHED = 24
MM_PER_RADIAN = 10.0
"""A block that is turned counts as shifted, by about as much as its ends are."""

_SLACK_MM = 3.5
_SLACK_PER_MM = 0.06
_SLACK_RADIANS = np.radians(20)
_MOST_LOOKUPS = 50_000
_NEAREST_CROWDS = 8
_NEVER = 1e9


def in_ranks(old: Blocks, new: Blocks, body: Array, kin: Array) -> tuple[Array, Array]:
    """The pairings that one shift and wheel would explain, and roughly that wheel for each.

    `kin` says which old block may have become which new one.
    """
    leaders, ends, wheels = _leads(old, new, body)
    offsets = old.points[body] - old.points[leaders, None]
    wanted = new.points[ends, None] + offsets * np.exp(1j * wheels[:, None])
    # Two, because a doubtful block has two readings in one place.
    gaps_mm, nearest = map(np.asarray, new.tree.query(np.dstack([wanted.real, wanted.imag]), k=2))
    pairings = np.full(wanted.shape, NONE)
    best_mm = _SLACK_MM + _SLACK_PER_MM * np.abs(offsets)
    for gap_mm, found in zip(np.moveaxis(gaps_mm, 2, 0), np.moveaxis(nearest % len(new), 2, 0), strict=True):
        askew = least_turn(new.facing[found] - old.facing[body] - wheels[:, None], new.period[found])
        miss_mm = gap_mm + (old.piece[body] != new.piece[found])
        better = kin[body, found] & (np.abs(askew) < _SLACK_RADIANS) & (miss_mm < best_mm)
        pairings, best_mm = np.where(better, found, pairings), np.where(better, miss_mm, best_mm)
    several = (pairings != NONE).sum(1) > 1
    pairings, first = np.unique(pairings[several], axis=0, return_index=True)
    return pairings, wheels[several][first]


def disorder(old: Blocks, new: Blocks, body: Array, pairings: Array, wheels: Array) -> tuple[Array, Array]:
    """How far each block stands from its place in the ranks, in millimetres, and each pairing's exact wheel."""
    paired = pairings != NONE
    before, after = (centred(points, paired) for points in (old.points[body], new.points[pairings]))
    period = new.period[pairings]
    turns = wheels[:, None] + least_turn(new.facing[pairings] - old.facing[body] - wheels[:, None], period)
    wheels = np.angle((after * before.conj() + MM_PER_RADIAN**2 * (paired & (period > 0)) * np.exp(1j * turns)).sum(1))
    askew = least_turn(turns - wheels[:, None], period)
    return np.hypot(np.abs(after - before * np.exp(1j * wheels[:, None])), MM_PER_RADIAN * askew) * paired, wheels


def centred(points: Array, paired: Array) -> Array:
    return np.asarray((points - (points * paired).sum(1, keepdims=True) / paired.sum(1, keepdims=True)) * paired)


def nearest_pairing(old: Blocks, new: Blocks, rows: Array, columns: Array) -> Array:
    """For every old block. With squared distances, no two paths cross and a column keeps its order."""
    alike = old.piece[rows, None] == new.piece[columns]
    prices = np.where(alike, np.abs(old.points[rows, None] - new.points[columns]) ** 2, _NEVER)
    some, others = linear_sum_assignment(prices)
    pairing = np.full(len(old), NONE)
    pairing[rows[some]] = np.where(alike[some, others], columns[others], NONE)
    return pairing


def of_like_make_up(old: Blocks, new: Blocks, body: Array) -> list[Array]:
    """A pairing with each crowd of new blocks that has all the body's pieces, and few more."""
    make_up = Counter(old.piece[body].tolist())
    crowds = [
        crowd
        for crowd in new.crowds
        if len(body) <= len(crowd) < 2 * len(body) and make_up <= Counter(new.piece[crowd].tolist())
    ]
    crowds.sort(key=lambda crowd: abs(new.points[crowd[0]] - old.points[body[0]]))
    return [nearest_pairing(old, new, body, crowd)[body] for crowd in crowds[:_NEAREST_CROWDS]]


def _leads(old: Blocks, new: Blocks, body: Array) -> tuple[Array, Array, Array]:
    """Each block of the body (some, of a large one) with each like block near it and each wheel."""
    leads = []
    for row in body[:: 1 + len(body) ** 2 * NEAREST_WEIGHED // _MOST_LOOKUPS]:
        likes = np.flatnonzero(new.piece == old.piece[row])
        likes = likes[np.argsort(np.abs(new.points[likes] - old.points[row]))[:NEAREST_WEIGHED]]
        period = old.period[row]
        for more in np.arange(0, 2 * np.pi - 1e-6, period or 2 * np.pi):
            wheels = (new.facing[likes] - old.facing[row] + more) * (period > 0)
            leads.append(np.c_[np.full(len(likes), row), likes, wheels])
    leaders, ends, wheels = np.concatenate(leads).T
    return leaders.astype(int), ends.astype(int), wheels
