"""The edges of a sheet, followed closely: they settle its corners, and show how far the lens bows straight lines."""

import cv2
import numpy as np
from scipy.optimize import least_squares

from companion.vision.raster import lengths
from companion.vision.teach.photo import Lens, Photo
from companion.vision.teach.pixels import Array, reduced, sampled

TRACE_PX = 1600
BOW_RANGE = (-0.04, 0.24)
_STATIONS = np.linspace(0.02, 0.98, 120)
_ACROSS_PX = np.arange(-9, 9.1, 0.25)
_EDGE_WIDTH_STEPS = 6
_BOWS_TRIED = 71
_BOW_MUST_GAIN = 1.3


def fitted_to_margins(photo: Photo, corners: Array, bow: float) -> Array:
    picture = _for_tracing(photo)
    lens = Lens(picture.shape, bow)
    points_px, steepness = _across_the_sides(picture, lens, corners)
    on_edge_px = points_px[np.arange(len(points_px)), steepness.argmax(1)].reshape(4, -1, 2)

    def misses_px(guess: Array) -> Array:
        bowed = Lens(picture.shape, guess[8])
        starts = bowed.rays_at(guess[:8].reshape(4, 2))
        aside = (bowed.rays(on_edge_px) - starts[:, None]) * _normals(starts)[:, None]
        return np.asarray(aside.sum(-1).ravel() * lens.unit_px)

    fitted = least_squares(misses_px, [*corners.ravel(), bow], loss="cauchy", f_scale=1.5)
    return np.asarray(fitted.x[:8].reshape(4, 2).clip(0, 1))


def bow_between(photo: Photo, corners: Array) -> float:
    """The distortion that lays the sides on the sheet's edges. None, unless the edges clearly ask for it."""
    picture = _for_tracing(photo)

    def sharpness(bow: float) -> float:
        steepness = _across_the_sides(picture, Lens(picture.shape, bow), corners)[1]
        middle = steepness.shape[1] // 2
        return float(steepness[:, middle - _EDGE_WIDTH_STEPS : middle + _EDGE_WIDTH_STEPS + 1].mean())

    best = max(np.linspace(*BOW_RANGE, _BOWS_TRIED).tolist(), key=sharpness)
    return float(best) if sharpness(best) > _BOW_MUST_GAIN * sharpness(0) else 0.0


def _for_tracing(photo: Photo) -> Array:
    return cv2.GaussianBlur(reduced(photo.pixels, TRACE_PX).astype(np.float32), (0, 0), 1)


def _across_the_sides(picture: Array, lens: Lens, corners: Array) -> tuple[Array, Array]:
    """Short rows of points that cross the four sides, and how fast the colour changes at each."""
    starts = lens.rays_at(corners)
    stations = starts[:, None] + _STATIONS[:, None] * (np.roll(starts, -1, 0) - starts)[:, None]
    across = _normals(starts)[:, None, None] * _ACROSS_PX[:, None] * max(picture.shape) / TRACE_PX
    points_px = (lens.pixels(stations)[:, :, None] + across).reshape(-1, len(_ACROSS_PX), 2)
    return points_px, lengths(np.gradient(sampled(picture, points_px), axis=1))


def _normals(corners: Array) -> Array:
    sides = np.roll(corners, -1, 0) - corners
    return np.asarray(sides[:, ::-1] * (1, -1) / lengths(sides)[:, None])
