"""All that has been found in one scene, and what of it still holds in the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.finding.choice import Find
from companion.vision.finding.faces import Face
from companion.vision.finding.finder import Leads, find_pieces
from companion.vision.finding.palette import FEWEST_TO_LEARN_FROM, Palette
from companion.vision.finding.poses import placed
from companion.vision.preparing.colour import NOISE
from companion.vision.preparing.scene import Scene
from companion.vision.raster import Array, Grid, blur, dot, grow

_SAME_VIEWPOINT = 0.05
"""Of the camera's height."""

_LEAST_CHANGE = 2 * NOISE
_REACH_OF_A_CHANGE_MM = 5
_CHANGED_FACE = 0.01
_LEAST_SHARE_KEPT = 0.3


@dataclass(frozen=True)
class Survey:
    grid: Grid
    eye_mm: Array
    palette: Palette
    finds: Sequence[Find]
    picture: Array
    """Each place as it looked when it was last searched, so that a slow creep adds up to a change."""


def survey(scene: Scene, faces: Sequence[Face], hints: Mapping[Face, Sequence[Array]], last: Survey | None) -> Survey:
    """Search only the ground that has changed since `last`, if that was seen from about the same place."""
    picture = np.stack([blur(plane, 0.7) for plane in scene.halved])
    if (
        last
        and last.grid == scene.grid
        and np.linalg.norm(scene.eye_mm - last.eye_mm) < _SAME_VIEWPOINT * last.eye_mm[2]
    ):
        grid = scene.grid.coarser(2)
        changed = _changed(last.picture, picture)
        kept = [find for find in last.finds if not find.doubt and not _touched(find, changed, grid)]
        if len(kept) >= max(FEWEST_TO_LEARN_FROM, _LEAST_SHARE_KEPT * len(last.finds)):
            ground = grow(changed, round(_REACH_OF_A_CHANGE_MM * grid.px_per_mm)).view(np.uint8)
            hints = {face: list(hints.get(face, ())) for face in faces}
            for find in set(last.finds).difference(kept):
                grid.fill(ground, find.fit.silhouette(1), 1)
                hints[find.fit.face].append(find.fit.top)
            finds, palette = find_pieces(scene, last.palette, Leads(hints, kept, ground > 0))
            return Survey(scene.grid, last.eye_mm, palette, finds, _updated(last, picture, ground, kept))
    finds, palette = find_pieces(scene, Palette.guessed(faces, scene), Leads(hints))
    return Survey(scene.grid, scene.eye_mm, palette, finds, picture)


def _changed(before: Array, now: Array) -> Array:
    """Along an edge, a tremor of the camera is allowed for."""
    edge = cv2.morphologyEx(np.minimum(before[0], now[0]), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    change = now - before
    return np.asarray(dot(change, change) > _LEAST_CHANGE**2 + (0.15 * edge) ** 2)


def _touched(find: Find, changed: Array, grid: Grid) -> bool:
    fit = find.fit
    return bool(grid.at(*placed(fit.top, fit.face.core)).nearest(changed.view(np.uint8)).mean() > _CHANGED_FACE)


def _updated(last: Survey, picture: Array, searched: Array, kept: Sequence[Find]) -> Array:
    fresh, grid = searched.copy(), last.grid.coarser(2)
    for find in kept:
        grid.fill(fresh, find.fit.silhouette(0), 0)
    for plane, before in zip(picture, last.picture, strict=True):
        cv2.copyTo(before, (fresh == 0).view(np.uint8), plane)
    return picture
