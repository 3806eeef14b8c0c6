"""Choose the set of fits with the most evidence in which no two stand on the same ground."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy import optimize, sparse

from companion.game.field.geometry import turn_deg
from companion.vision.finding.crowding import crowding
from companion.vision.finding.fitting import Fit
from companion.vision.raster import Array

LEAST_EVIDENCE = -2.0
_LEAST_EVIDENCE_ALONE = 1.0
_SURE_EVIDENCE = 2.0
_SURE_LEAD = 0.8
_SURE_LEAD_OVER_ITS_REVERSE = 2.5
"""Bare paper, a shadow or a neighbour can pass for a stripe, and then only the outline tells front from rear."""

_REVERSED_DEG = 165
_SAME_MM = 2.5
_SAME_DEG = 15
_MOST_RIVALS = 3
_LONGEST_SOLVE_S = 10


@dataclass(frozen=True, eq=False)
class Find:
    """A fit that was chosen, with the reading that came nearest to displacing it."""

    fit: Fit
    rival: Fit | None = None
    lead: float = math.inf

    @property
    def confidence(self) -> float:
        """From 0 to 1, and under a half if it is doubtful."""
        presence = (self.fit.score - LEAST_EVIDENCE) / (_SURE_EVIDENCE - LEAST_EVIDENCE)
        return min(max(min(presence, self.lead / self._sure_lead) / 2, 0.0), 1.0)

    @property
    def doubt(self) -> str | None:
        if self.fit.score < _SURE_EVIDENCE:
            return "it may not be a piece"
        if not self.rival or self.lead >= self._sure_lead:
            return None
        if self.rival.face is not self.fit.face:
            return f"it may be {self.rival.face.piece.name}"
        return "its front is unclear" if _turned(self.fit, self.rival) else "its place is unclear"

    @property
    def _sure_lead(self) -> float:
        is_reversed = self.rival and self.rival.face is self.fit.face and _turned(self.fit, self.rival, _REVERSED_DEG)
        return _SURE_LEAD_OVER_ITS_REVERSE if is_reversed else _SURE_LEAD


def choose_quickly(fits: Sequence[Fit], standing: Sequence[Fit] = (), overlap: float = 0) -> list[Fit]:
    """Greedily, on the ground that `standing` leave free: good enough to say where to look further.

    `overlap` is the share of a fit's ground that they may take without barring it.
    """
    taken: set[int] = set()
    chosen = []
    for fit in sorted(_clear_of(standing, fits, overlap), key=lambda fit: -fit.score):
        if taken.isdisjoint(cells := fit.cells.tolist()):
            taken.update(cells)
            chosen.append(fit)
    return chosen


def choose(fits: Sequence[Fit], standing: Sequence[Fit] = ()) -> list[Find]:
    """Exactly, as an integer program: a greedy choice lets one block astride two displace them both."""
    fits = _clear_of(standing, fits)
    if not fits:
        return []
    ground = _ground(fits)
    worth = np.array([max(fit.score - LEAST_EVIDENCE, 0.01) * fit.face.area_mm2 for fit in fits])
    clashes = sparse.csr_array((ground.T @ ground) > 0)
    costs = crowding([*fits, *standing])[: len(fits)]
    worth -= costs[:, len(fits) :].sum(1)
    costs = costs[:, : len(fits)]
    costs = sparse.csr_array(costs - costs * clashes)
    taken = _best_set(fits, worth, ground, costs)
    borne = costs @ taken
    # A rival is not crowded by those that it would displace: such pairs have no cost.
    loss = clashes @ ((worth - borne) * taken) - (worth - borne)
    finds = []
    for number in np.flatnonzero(taken).tolist():
        fit, others = fits[number], clashes.indices[clashes.indptr[number] : clashes.indptr[number + 1]]
        ranked = (other for other in others[np.argsort(loss[others])] if _differ(fit, fits[other]))
        contests = [Find(fit, fits[n], float(loss[n] / fit.face.area_mm2)) for n in islice(ranked, _MOST_RIVALS)]
        finds.append(min(contests, key=lambda find: find.confidence, default=Find(fit)))
    # On a table with nothing certain on it, a faint find is far likelier to be print or a stain.
    deserted = not standing and all(find.fit.score < _SURE_EVIDENCE for find in finds)
    return [find for find in finds if not deserted or find.fit.score > _LEAST_EVIDENCE_ALONE]


def _best_set(fits: Sequence[Fit], worth: Array, ground: sparse.csr_array, costs: sparse.csr_array) -> Array:
    """Each pair that has a cost has a variable too, which is forced to one if both are taken."""
    pairs = sparse.triu(costs, format="coo")
    each = sparse.eye_array(len(fits), format="csr")
    both = sparse.hstack([each[pairs.row] + each[pairs.col], -sparse.eye_array(pairs.nnz, format="csr")], format="csr")
    alone = sparse.csr_array((ground.data, ground.indices, ground.indptr), shape=(ground.shape[0], both.shape[1]))
    solution = optimize.milp(
        np.r_[-worth, pairs.data],
        constraints=optimize.LinearConstraint(sparse.vstack([alone, both]), ub=1),
        integrality=np.repeat([1, 0], [len(fits), pairs.nnz]),
        bounds=optimize.Bounds(0, 1),
        options={"time_limit": _LONGEST_SOLVE_S, "mip_rel_gap": 1e-4},
    )
    if solution.x is None:
        return np.isin(np.array(fits), np.array(choose_quickly(fits)))
    return np.asarray(solution.x[: len(fits)] > 0.5)


def _clear_of(standing: Sequence[Fit], fits: Sequence[Fit], overlap: float = 0) -> Sequence[Fit]:
    if not standing or not fits:
        return fits
    claimed, occupied = (np.concatenate([fit.cells for fit in group]) for group in (fits, standing))
    counts = np.array([len(fit.cells) for fit in fits])
    clashes = np.add.reduceat(np.isin(claimed, occupied, kind="table"), counts.cumsum() - counts) > overlap * counts
    return [fit for fit, clash in zip(fits, clashes, strict=True) if not clash]


def _ground(fits: Sequence[Fit]) -> sparse.csr_array:
    """A row for each different set of fits that claim one cell, and a column for each fit."""
    cells: Array = np.concatenate([fit.cells for fit in fits])
    _, row = np.unique(cells, return_inverse=True)
    column = np.repeat(np.arange(len(fits)), [len(fit.cells) for fit in fits])
    ground = sparse.csr_array((np.ones(len(row)), (row, column))).sign()
    _, distinct = np.unique(np.asarray(ground @ np.random.default_rng(0).random(len(fits))), return_index=True)
    return sparse.csr_array(ground[distinct])


def _turned(fit: Fit, other: Fit, least_deg: float = _SAME_DEG) -> bool:
    return abs(turn_deg(math.degrees(fit.foot[2]), math.degrees(other.foot[2]), fit.face.piece.symmetry)) > least_deg


def _differ(fit: Fit, other: Fit) -> bool:
    """A plain block can always slip a little along its row, and that is not worth a question."""
    shifted = fit.marked and math.dist(fit.foot[:2], other.foot[:2]) > _SAME_MM
    return other.face is not fit.face or _turned(fit, other) or shifted
