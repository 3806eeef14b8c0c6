"""The long straight edges in a photo, and how well each is borne out along its length."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from companion.vision.raster import lengths
from companion.vision.teach.photo import Lens
from companion.vision.teach.pixels import Array, disc

MOST_LINES = 48
STEP = 1 / 400
"""About a pixel of the reduced picture, in the units of rays."""
REACH = 1.25
_STEPS = 2 * round(REACH / STEP) + 1
_ANGLES = 360
_VOTE_SPREAD = 8
_FAINT_EDGE, _CLEAR_EDGE = 14, 45
_ON_LINE_STEPS = 2.0
_ALONG_LINE = np.cos(np.radians(20))
_GAP_COST = 1.5
_RIM_SHARE = 0.012
_COLOUR_BINS = 16
_RARE_ON_RIM = 0.004


@dataclass(frozen=True)
class Edges:
    points_px: Array
    normals: Array
    weights: Array

    @classmethod
    def of(cls, picture: Array) -> Self:
        soft = cv2.GaussianBlur(picture, (0, 0), 1)
        slopes = np.stack([cv2.Sobel(soft, cv2.CV_32F, 1, 0), cv2.Sobel(soft, cv2.CV_32F, 0, 1)], -1)
        rows, columns = np.nonzero(cv2.Canny(soft, _FAINT_EDGE, _CLEAR_EDGE, L2gradient=True))
        by_colour = slopes[rows, columns]
        steepest = by_colour[np.arange(len(rows)), lengths(by_colour).argmax(1)]
        strength = np.maximum(lengths(steepest), 1)
        weights = np.minimum(strength / _CLEAR_EDGE, 1) * _unlike_the_table(soft)[rows, columns]
        return cls(np.column_stack([columns, rows]), steepest / strength[:, None], weights)


@dataclass(frozen=True)
class Lines:
    normals: Array
    offsets: Array
    merit: Array
    """For each line, a running sum along it, which gains where there is an edge and loses where there is none."""

    @classmethod
    def among(cls, edges: Edges, lens: Lens) -> Self:
        points = lens.rays(edges.points_px)
        angles, offsets = _most_voted(points, edges)
        normals = np.column_stack([np.cos(angles), np.sin(angles)])
        support = np.zeros((len(normals), _STEPS), np.float32)
        for row, normal, offset in zip(support, normals, offsets, strict=True):
            near = np.abs(points @ normal - offset) < _ON_LINE_STEPS * STEP
            on = near & (np.abs(edges.normals @ normal) > _ALONG_LINE)
            np.maximum.at(row, _step(points[on] @ (-normal[1], normal[0])), edges.weights[on])
        bridged = cv2.dilate(support, np.ones((1, 3), np.uint8)) if len(support) else support
        return cls(normals, offsets, np.cumsum(bridged - _GAP_COST * (1 - bridged), 1))

    def merit_between(self, which: Array, start: Array, end: Array) -> Array:
        along = self.normals[which] @ np.array([[0, 1], [-1, 0]])
        steps = np.sort([_step((place * along).sum(-1)) for place in (start, end)], 0)
        return np.asarray(self.merit[which, steps[1]] - self.merit[which, steps[0]])


def _most_voted(points: Array, edges: Edges) -> tuple[Array, Array]:
    """Hough's method. An edge votes only for lines that run its own way, so a busy map raises no false ones."""
    own = np.round(np.arctan2(edges.normals[:, 1], edges.normals[:, 0]) / np.pi * _ANGLES).astype(int)
    turns = (own[:, None] + np.arange(-_VOTE_SPREAD, _VOTE_SPREAD + 1)) % _ANGLES
    angles = np.arange(_ANGLES) * np.pi / _ANGLES
    steps = _step(points[:, :1] * np.cos(angles)[turns] + points[:, 1:] * np.sin(angles)[turns])
    counted = np.bincount((turns * _STEPS + steps).ravel(), edges.weights.repeat(turns.shape[1]), _ANGLES * _STEPS)
    votes = cv2.GaussianBlur(counted.reshape(_ANGLES, _STEPS).astype(np.float32), (3, 1), 0)
    turn, step = np.nonzero((votes == cv2.dilate(votes, np.ones((7, 7), np.uint8))) & (votes > 1))
    best = np.argsort(-votes[turn, step])[:MOST_LINES]
    return angles[turn[best]], step[best] * STEP - REACH


def _step(distances: Array) -> Array:
    return np.asarray(np.clip(np.round((distances + REACH) / STEP), 0, _STEPS - 1), int)


def _unlike_the_table(picture: Array) -> Array:
    """About 0 among the colours of the picture's rim, so that planks and checked cloths count for little."""
    rim_px = max(1, round(_RIM_SHARE * max(picture.shape)))
    rim = np.ones(picture.shape[:2], bool)
    rim[rim_px:-rim_px, rim_px:-rim_px] = False
    colours = (picture // (256 // _COLOUR_BINS)) @ _COLOUR_BINS ** np.arange(3)
    on_rim = np.bincount(colours[rim], minlength=_COLOUR_BINS**3) / rim.sum()
    rare = (_RARE_ON_RIM**2 / (_RARE_ON_RIM**2 + on_rim**2)).astype(np.float32)[colours]
    # The blend of two colours along an edge is rare too, so a rare colour must cover some ground.
    return cv2.dilate(cv2.erode(rare, disc(2)), disc(5))
