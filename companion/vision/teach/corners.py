"""The four corners of a sheet or a map, as shares of the photo's width and height, clockwise from the top left."""

import numpy as np

from companion.vision.raster import lengths
from companion.vision.teach.borders import outermost
from companion.vision.teach.lines import STEP, Edges, Lines
from companion.vision.teach.margins import bow_between, fitted_to_margins
from companion.vision.teach.photo import Lens, Photo
from companion.vision.teach.pixels import Array, reduced
from companion.vision.teach.rectangle import clockwise, turning

SEARCH_PX = 720
BOWS = (0.0, 0.04, 0.08, 0.12, 0.17)
_MOST_CONVERGENCE = np.cos(np.radians(40))
_SHARPEST_CORNER = np.cos(np.radians(50))
_SHORTEST_SIDE = 0.25
_BEYOND_THE_PHOTO = 0.01
_LEAST_MERIT_OF_A_SIDE = -0.25
"""For each step of its length. A side passes with an edge along half of it."""


def find_corners(photo: Photo) -> Array | None:
    """The longest outline that has an edge all the way round: a map's margin, and not the frame printed inside it."""
    small = reduced(photo.pixels, SEARCH_PX)
    edges = Edges.of(small)
    lenses = [Lens(small.shape, bow) for bow in BOWS]
    outlines = [(*found, lens) for lens in lenses if (found := _best_outline(Lines.among(edges, lens), lens))]
    if not outlines:
        return None
    _, rays, lens = max(outlines, key=lambda outline: outline[0])
    clearest = fitted_to_margins(photo, clockwise(lens.shares(rays), photo), lens.bow)
    bow = bow_between(photo, clearest)
    return fitted_to_margins(photo, outermost(small, clearest, bow), bow)


def _best_outline(lines: Lines, lens: Lens) -> tuple[float, Array] | None:
    sides = _fours(lines)
    equations = np.column_stack([lines.normals, -lines.offsets])
    meetings = np.cross(equations[:, None], equations[None])[sides, np.roll(sides, 1, 1)]
    starts = meetings[..., :2] / meetings[..., 2:]
    ends = np.roll(starts, -1, 1)
    side_lengths = lengths(ends - starts)
    merits = lines.merit_between(sides, starts, ends)
    fit = (
        (side_lengths > _SHORTEST_SIDE).all(1)
        & (merits > _LEAST_MERIT_OF_A_SIDE * side_lengths / STEP).all(1)
        & (np.abs(lens.shares(starts) - 0.5) < 0.5 + _BEYOND_THE_PHOTO).all((1, 2))
        & (np.abs(np.sign(turning(starts)).sum(1)) == 4)
    )
    if not fit.any():
        return None
    totals = merits[fit].sum(1)
    return float(totals.max()), starts[fit][totals.argmax()]


def _fours(lines: Lines) -> Array:
    """Every four lines that could be a rectangle in perspective, in order round it."""
    alignment = np.abs(lines.normals @ lines.normals.T)
    pairs = np.argwhere(np.triu(alignment > _MOST_CONVERGENCE, 1))
    one, other = (pairs[which] for which in np.triu_indices(len(pairs), 1))
    sides = np.column_stack([one[:, 0], other[:, 0], one[:, 1], other[:, 1]])
    return np.asarray(sides[(alignment[sides, np.roll(sides, 1, 1)] < _SHARPEST_CORNER).all(1)])
