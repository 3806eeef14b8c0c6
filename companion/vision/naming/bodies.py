"""A list of blocks as arrays, and the bodies that they form. A place on the map is a complex number."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csgraph
from scipy.spatial import KDTree

from companion.game.field.units import NEUTRAL
from companion.game.proposing.pieces import Piece
from companion.game.proposing.readings import Expected, Seen
from companion.vision.raster import Array

_WIDEST_GAP_IN_A_BODY_MM = 12
_MOST_ASKEW_IN_A_RANK = np.radians(7)


class Blocks:
    def __init__(self, blocks: Sequence[Expected | Seen], pieces: Mapping[str, Piece]) -> None:
        kinds, numbers = [pieces[block.piece] for block in blocks], {name: n for n, name in enumerate(pieces)}
        self.piece = np.array([numbers[block.piece] for block in blocks], int)
        self.points = np.array([complex(*block.place.xy) for block in blocks], complex)
        self.facing = np.radians([block.place.facing_deg for block in blocks])
        self.period = np.radians([piece.symmetry for piece in kinds])
        """The turn after which each looks the same; 0 for a round one."""
        reach_mm = np.array([max(piece.footprint_mm) / 2 for piece in kinds])
        sides = np.array([piece.side for piece in kinds], str)
        near = self.gaps_mm(self) < reach_mm[:, None] + reach_mm + _WIDEST_GAP_IN_A_BODY_MM
        near &= (sides[:, None] == sides) | (sides == NEUTRAL)
        self.crowd: Array = _components(near)
        """A number shared by friends that stand together."""
        askew = least_turn(self.facing[:, None] - self.facing, self.period)
        self.rank: Array = _components(
            near & (np.abs(askew) < _MOST_ASKEW_IN_A_RANK) & (self.period > 0) & (self.period > 0)[:, None]
        )
        """A number shared by those of a crowd that also face the same way."""
        names = np.array([(isinstance(block, Expected) and block.body) or "" for block in blocks], str)
        self.body: Array = _components((names[:, None] == names) & ((names != "") | near))
        """A number for the body that each names, or else for the nameless blocks that it stands among."""

    def __len__(self) -> int:
        return len(self.points)

    @cached_property
    def crowds(self) -> list[Array]:
        return members(self.crowd)

    @cached_property
    def tree(self) -> KDTree:
        return KDTree(np.c_[self.points.real, self.points.imag])

    def gaps_mm(self, others: "Blocks") -> Array:
        return np.asarray(np.abs(self.points[:, None] - others.points))


def members(labels: Array) -> list[Array]:
    return [np.flatnonzero(labels == label) for label in np.unique(labels)]


def least_turn(turn: Array, period: Array) -> Array:
    """The smallest turn, in radians, that looks the same as `turn` on a face of this period."""
    return np.where(period > 0, (turn + period / 2) % np.maximum(period, 1e-9) - period / 2, 0)


def _components(linked: Array) -> Array:
    return csgraph.connected_components(linked, directed=False)[1] if len(linked) else np.empty(0, int)
