"""Colour as brightness and two differences, and how a camera's colours depart from a file's."""

import cv2
import numpy as np

from companion.vision.raster import Array

BGR_TO_YCC = np.array([[0.114, 0.587, 0.299], [0.5, -0.331, -0.169], [-0.081, -0.419, 0.5]], np.float32)
"""Linear and without offset, so that a change of light stays a product."""

NOISE = 9.0
"""Grey levels by which a good prediction may miss."""

TONE_TERMS = 5


def ycc_planes(bgr: Array) -> Array:
    """A BGR picture as three planes. Planes come first because NumPy is slow along a short last axis."""
    planes = np.empty((3, *bgr.shape[:2]), np.float32)
    cv2.split(cv2.transform(bgr.astype(np.float32, copy=False), BGR_TO_YCC), list(planes))
    return planes


def tone_terms(colours: Array) -> Array:
    """What a change of tone may depend on: the colour, the square of its brightness, and a constant."""
    return np.concatenate([colours, colours[:1] ** 2 / 255, np.full_like(colours[:1], 100)])


def toned(colours: Array, tone: Array) -> Array:
    """Colours (planes first) after a change of tone, which is a 3 x TONE_TERMS matrix."""
    flat = colours.reshape(3, -1)
    changed = (np.eye(3, dtype=np.float32) + tone[:, :3]) @ flat
    square = flat[0] ** 2
    for plane, (curve, offset) in zip(changed, tone[:, 3:], strict=True):
        plane += square * (curve / 255) + 100 * offset
    return np.asarray(changed.reshape(colours.shape))


def fit_tone(colours: Array, wanted: Array, weight: Array, stiffness: float) -> Array:
    """The change of tone that best takes `colours` to `wanted`; `stiffness` holds it near no change."""
    terms = tone_terms(colours).astype(float)
    weighted = terms * weight
    normal = weighted @ terms.T + stiffness * (weight.sum() + 1e-6) * np.eye(TONE_TERMS)
    return np.linalg.solve(normal, weighted @ (wanted - colours).T).T.astype(np.float32)
