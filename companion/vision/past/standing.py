"""Pieces that stand in the photographs from which the map is made, some of them in every one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.vision.finding.choice import Find
from companion.vision.finding.faces import Face
from companion.vision.finding.poses import placed
from companion.vision.finding.survey import Survey, survey
from companion.vision.past.barest import FACTOR, Stack, paper_of
from companion.vision.past.filling import filled
from companion.vision.past.layers import Layer
from companion.vision.placing.sheet import Sheet
from companion.vision.preparing.scene import Scene, make_scene
from companion.vision.raster import Array, blur, broad_parts, grow, lengths, resize, shrink

_BOLD, _FAINT = 115, 25
_SHADOW_MM = 2.5


def bold_patches(picture: Array) -> Array:
    """With no kit, nothing tells a block that never moves from a solid patch of print. This is both."""
    small = shrink(picture, FACTOR)
    bold = lengths(small.astype(np.float32) - paper_of(small)) > _BOLD
    # A block's marks may be as pale as the paper.
    return _broad(blur(bold.astype(np.float32), 2) > 0.4, 3, picture)


def without_patches(picture: Array) -> Array:
    """The map's thin print alone, against which even a pale piece stands out."""
    small = shrink(picture, FACTOR)
    unlike_paper = lengths(cv2.medianBlur(small, 5).astype(np.float32) - paper_of(small)) > _FAINT
    return filled(picture, _broad(unlike_paper, 2, picture))


def _broad(mask: Array, radius_px: int, picture: Array) -> Array:
    """At the picture's size."""
    patches = grow(broad_parts(mask, radius_px), 2)
    return resize(patches.view(np.uint8), (picture.shape[1], picture.shape[0]), cv2.INTER_NEAREST) > 0


def pieces_in(layers: Sequence[Layer], sheet: Sheet, faces: Sequence[Face]) -> Iterator[Sequence[Find]]:
    scene: Scene | None = None
    last: Survey | None = None
    for layer in layers:
        scene = make_scene(layer.picture, replace(layer.warp), sheet, scene)
        last = survey(scene, faces, {face: [] for face in faces}, last)
        yield last.finds


def ground_under(finds: Sequence[Sequence[Find]], least_evidence: float, stack: Stack, sheet: Sheet) -> Array:
    """For each layer, on the stack's grid, shadows included. A piece that is found in one is in all that look so."""
    grid = sheet.grid.coarser(FACTOR)
    taken = np.zeros((len(finds), *grid.shape), np.uint8)
    for number, found in enumerate(finds):
        for fit in (find.fit for find in found if find.fit.score > least_evidence):
            columns, rows = grid.to_px(np.dstack(placed(fit.top, fit.face.core))[0]).round().astype(int).T
            face = np.array([rows.clip(0, grid.rows - 1), columns.clip(0, grid.columns - 1)])
            for layer in {number, *np.flatnonzero(stack.showing_the_same(number, face))}:
                grid.fill(taken[layer], fit.silhouette(_SHADOW_MM), 1)
    return taken > 0
