"""Where the map cannot be seen: under an arm, a mug or a sheet of paper, or outside the frame."""

from collections.abc import Sequence

import numpy as np

from companion.vision.finding.choice import Find
from companion.vision.preparing.scene import MOST_ODDNESS, Scene
from companion.vision.raster import Array, blur, broad_parts, grow, shrink

COVER_FACTOR = 4
"""Cover is judged on a grid this many times coarser than the scene's."""

_NARROWEST_COVER_PX = 3
_FAINTEST_PRINT = 0.4


def find_cover(scene: Scene, finds: Sequence[Find]) -> Array:
    grid = scene.grid.coarser(COVER_FACTOR)
    pieces = np.zeros(grid.shape, np.uint8)
    for find in finds:
        grid.fill(pieces, find.fit.silhouette(1), 1)
    free = pieces == 0
    odd = (shrink(scene.oddness, COVER_FACTOR) > 0.7 * MOST_ODDNESS) & free
    return grow(broad_parts(odd | _print_is_missing(scene, free), _NARROWEST_COVER_PX), 1)


def _print_is_missing(scene: Scene, free: Array) -> Array:
    """The light model takes an arm for a patch of odd light, so only the missing print gives it away."""
    seen, printed = fine_lines(scene.halved[0]), fine_lines(scene.bare_halved)
    shared, whole = (shrink(product, COVER_FACTOR / 2) * free for product in (seen * printed, printed * printed))
    shared, whole = (blur(sums, 2) + 0.1 * blur(sums, 7) for sums in (shared, whole))
    # Blank paper has no print to miss.
    blank = 0.05 * float(np.median(whole[::3, ::3])) + 1e-4
    in_view = shrink(scene.skyline_mm, COVER_FACTOR) == 0
    usual = np.median((shared / (whole + 1e-6))[in_view & (whole >= np.median(whole[in_view]))])
    return np.asarray(in_view & (shared + usual * blank < _FAINTEST_PRINT * usual * (whole + blank)))


def fine_lines(brightness: Array) -> Array:
    lines = brightness - blur(brightness, 1.2)
    return np.asarray(lines / np.sqrt(lines * lines + 9))
