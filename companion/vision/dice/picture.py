"""The frame at the size and brightness at which dice are read."""

import cv2
import numpy as np

from companion.vision.raster import Array, shrink

LONGEST_PX = 1280

_MOST_ENLARGEMENT = 2
_MOST_GAIN = 5
_SMOOTHING_PX = 0.8


def working_picture(frame_bgr: Array) -> tuple[Array, float]:
    """The picture in bytes, and how many pixels of the frame one of its pixels spans."""
    reduction = max(max(frame_bgr.shape[:2]) / LONGEST_PX, 1 / _MOST_ENLARGEMENT)
    if reduction < 1:
        picture = cv2.resize(frame_bgr, None, fx=1 / reduction, fy=1 / reduction, interpolation=cv2.INTER_CUBIC)
    else:
        picture = shrink(frame_bgr, reduction)
    picture = cv2.GaussianBlur(picture, (5, 5), _SMOOTHING_PX)
    # Eroded, so that a glint does not pass for the picture's white.
    white = int(cv2.erode(picture, np.ones((5, 5), np.uint8)).max())
    return cv2.convertScaleAbs(picture, alpha=235 / max(white, 235 / _MOST_GAIN)), reduction


def colours_at(picture: Array, points_px: Array) -> Array:
    """The colour at each of an array of points, whose last axis holds x and y."""
    places = points_px.reshape(len(points_px), -1, 2).astype(np.float32)
    colours = cv2.remap(picture, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return colours.reshape(*points_px.shape[:-1], 3).astype(np.float32)


def circle(points: int) -> Array:
    angles = np.arange(points) * 2 * np.pi / points
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)
