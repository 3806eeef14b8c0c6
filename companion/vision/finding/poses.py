"""Poses, and the parallax between a piece's top and its foot.

A pose is x and y in millimetres and a facing in radians. Functions take many at once, one to a row.
"""

import math

import numpy as np

from companion.game.field.geometry import Place
from companion.vision.finding.faces import Face
from companion.vision.raster import Array


def placed(poses: Array, points: Array) -> tuple[Array, Array]:
    """The x and y on the map, for each pose, of points given as u and v on a face."""
    poses, flat = poses.reshape(-1, 3), points.reshape(2, -1)
    motion, terms = np.empty((2, len(poses), 3), np.float32), np.ones((3, flat.shape[1]), np.float32)
    motion[0, :, 0] = motion[1, :, 1] = np.cos(poses[:, 2])
    motion[1, :, 0] = sin = np.sin(poses[:, 2])
    motion[0, :, 1] = -sin
    motion[:, :, 2] = poses[:, :2].T
    terms[:2] = flat
    x_mm, y_mm = motion @ terms
    return x_mm, y_mm


def each_placed(poses: Array, points: Array) -> tuple[Array, Array]:
    """The same, where each pose has its own row of points."""
    cos, sin = np.cos(poses[:, 2:]), np.sin(poses[:, 2:])
    return poses[:, :1] + cos * points[0] - sin * points[1], poses[:, 1:2] + sin * points[0] + cos * points[1]


def on_face(poses: Array, slope: Array) -> Array:
    """Slopes along the map's x and y, turned to run along each pose's u and v."""
    cos, sin = np.cos(poses[:, 2:]), np.sin(poses[:, 2:])
    return np.array([cos * slope[0] + sin * slope[1], cos * slope[1] - sin * slope[0]])


def foot_of(top: Array, face: Face, eye_mm: Array) -> Array:
    """Where a piece stands, if its top face is seen at `top`."""
    foot = top.astype(np.float32)
    foot[..., :2] += (eye_mm[:2] - top[..., :2]) * face.height_mm / eye_mm[2]
    return foot


def top_of(place: Place, face: Face, eye_mm: Array) -> Array:
    """Where the top face is seen, of a piece that stands at `place`."""
    seen_mm = place.xy + (place.xy - eye_mm[:2]) * face.height_mm / max(eye_mm[2] - face.height_mm, 1)
    return np.array([*seen_mm, np.radians(place.facing_deg)], np.float32)


def corners(pose: Array, face: Face, margin_mm: float = 0.0) -> Array:
    """The corners of a face's rectangle, clockwise from its front left, one to a row."""
    right, rear = face.width_mm / 2 + margin_mm, face.depth_mm / 2 + margin_mm
    places = []
    # Plain arithmetic: for so few points NumPy takes ten times as long.
    for x_mm, y_mm, facing in pose.reshape(-1, 3).tolist():
        cos, sin = math.cos(facing), math.sin(facing)
        for u, v in (-right, -rear), (right, -rear), (right, rear), (-right, rear):
            places.append((x_mm + cos * u - sin * v, y_mm + sin * u + cos * v))
    return np.array(places, np.float32)
