"""Choose the most valuable set of offers in which no two claim the same thing."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
from scipy import optimize, sparse

from companion.vision.raster import Array

_LONGEST_SOLVE_S = 3


def best_packing(claims: Sequence[Sequence[int]], worth: Array) -> list[int]:
    """The numbers of the offers to take. Each claims some things, which are numbered too."""
    offers = np.flatnonzero(worth > 0).tolist()
    if not offers:
        return []
    things = np.concatenate([claims[offer] for offer in offers])
    columns = np.repeat(np.arange(len(offers)), [len(claims[offer]) for offer in offers])
    once = optimize.LinearConstraint(sparse.csr_array((np.ones(len(things)), (things, columns))), ub=1)
    # Allowing fractions is much quicker, and the answer nearly always has none.
    for whole in (0, 1):
        taken = optimize.milp(
            -worth[offers],
            constraints=once,
            integrality=np.full(len(offers), whole),
            bounds=optimize.Bounds(0, 1),
            options={"time_limit": _LONGEST_SOLVE_S, "mip_rel_gap": 1e-6, "presolve": False},
        ).x
        if taken is not None and np.allclose(taken, taken.round(), atol=1e-4):
            return list(compress(offers, taken > 0.5))
    return _greedily(claims, worth, offers)


def _greedily(claims: Sequence[Sequence[int]], worth: Array, offers: list[int]) -> list[int]:
    taken: set[int] = set()
    chosen = []
    for offer in sorted(offers, key=lambda offer: -worth[offer] / len(claims[offer])):
        if taken.isdisjoint(claims[offer]):
            taken.update(claims[offer])
            chosen.append(offer)
    return chosen
