"""Plain colour for ground of which nothing is known."""

import cv2
import numpy as np

from companion.vision.raster import Array, resize


def filled(picture: Array, unknown: Array) -> Array:
    """Each gap takes the colours round it, smoothly. No print is made up."""
    if not unknown.any() or unknown.all():
        return picture
    weight = np.dstack([~unknown] * 3).astype(np.float32)
    return np.where(unknown[..., None], _spread(picture * weight, weight).round(), picture).astype(np.uint8)


def _spread(sums: Array, weight: Array) -> Array:
    if weight.min() > 0 or max(weight.shape[:2]) <= 2:
        return np.asarray(sums / (weight + 1e-12))
    wider = resize(_spread(cv2.pyrDown(sums), cv2.pyrDown(weight)), (sums.shape[1], sums.shape[0]))
    return np.asarray((sums + 0.05 * wider) / (weight + 0.05))
