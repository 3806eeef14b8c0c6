"""Photographs whose true fit is known: from any side and slant, of other printings, wrong maps and plain boards."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from companion.sim.table_camera import TableCamera, pixels_to_mm, transformed

WOOD_BGR = (52, 84, 128)


@dataclass(frozen=True)
class Photo:
    frame: np.ndarray
    homography: np.ndarray
    """From the millimetres of what lay on the table to pixels, counted from the frame's corner."""


def photograph(picture, width_mm, tilt_deg, chance, frame_px=(2000, 1500), closeness=1.0, roll_deg=0, blocks=40):
    """From a side chosen by chance, with blocks standing on the map, uneven light, blur, noise and JPEG."""
    size_mm = np.array([width_mm, width_mm * picture.shape[0] / picture.shape[1]])
    angles = [chance.uniform(0, 360), -tilt_deg, roll_deg + chance.uniform(-5, 5)]
    rotation = Rotation.from_euler("zxz", angles, degrees=True).as_matrix()
    aim_mm = size_mm * (0.5 + chance.uniform(-0.5, 0.5, 2) * (1.05 - 1 / closeness))
    camera = TableCamera(frame_px, rotation, np.array([*aim_mm, 0]) - rotation[2] * 1.25 * size_mm.max() / closeness)
    doubled = np.array([[2, 0, 0.5], [0, 2, 0.5], [0, 0, 1]]) @ camera.homography()
    frame = cv2.warpPerspective(
        picture, doubled @ pixels_to_mm(picture.shape, size_mm), np.multiply(frame_px, 2), borderValue=WOOD_BGR
    )
    frame = cv2.resize(frame, frame_px, interpolation=cv2.INTER_AREA)
    for _ in range(blocks):
        foot_mm = cv2.boxPoints((tuple(chance.uniform(0, size_mm)), (20, 9), chance.uniform(0, 180)))
        paint = np.array([(40, 40, 190), (170, 80, 30)][chance.integers(2)])
        top, foot = (camera.project(foot_mm, height_mm).astype(np.int32) for height_mm in (8, 0))
        cv2.fillConvexPoly(frame, cv2.convexHull(np.r_[top, foot]), (0.6 * paint).tolist(), cv2.LINE_AA)
        cv2.fillConvexPoly(frame, top, paint.tolist(), cv2.LINE_AA)
    light = cv2.resize(chance.uniform(0.7, 1, (3, 3, 1)).astype(np.float32) * np.float32((0.9, 1, 1.05)), frame_px)
    frame = cv2.GaussianBlur(frame * light, (0, 0), 0.8) + 3 * chance.standard_normal(frame.shape, np.float32)
    jpeg = cv2.imencode(".jpg", frame.clip(0, 255).astype(np.uint8), (cv2.IMWRITE_JPEG_QUALITY, 85))[1]
    return Photo(cv2.imdecode(jpeg, 1), np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]]) @ camera.homography())


def reprinted(picture, chance):
    """The same ground in other inks, with heavier lines, and some of it drawn otherwise."""
    other = cv2.erode(picture, np.ones((2, 2), np.uint8))
    other = cv2.transform(other, np.eye(3)[chance.permutation(3)] * 0.5 + 0.15)
    rows, columns = np.array(picture.shape[:2]) // 5
    for top, left in chance.integers(0, (4 * rows, 4 * columns), (5, 2)):
        other[top : top + rows, left : left + columns] = other[top : top + rows, left : left + columns][::-1, ::-1]
    return other


def sharing_a_part(picture, other, share):
    """Another map, which has this share of the first in it, as the sheets of one series have a margin and a legend."""
    mixed, columns = cv2.resize(other, picture.shape[1::-1]), round(share * picture.shape[1])
    mixed[:, -columns:] = picture[:, :columns]
    return mixed


def tiled(picture, across, down):
    tile = cv2.resize(picture, (picture.shape[1] // across, picture.shape[0] // down), interpolation=cv2.INTER_AREA)
    return np.tile(tile, (down, across, 1))


def two_headed(picture):
    """Alike from both sides of the table, as a playing card is."""
    half = picture[: picture.shape[0] // 2]
    return np.r_[half, half[::-1, ::-1]]


def chequered(across, down):
    squares = np.where(np.indices((down, across)).sum(0) % 2, 70, 225).astype(np.uint8)
    return cv2.cvtColor(np.kron(squares, np.ones((80, 80), np.uint8)), cv2.COLOR_GRAY2BGR)


def worst_miss_mm(registration, homography):
    """Over all the ground that the fit takes to be in view."""
    places_mm = np.mgrid[0.02:0.98:25j, 0.02:0.98:25j].reshape(2, -1).T * registration.sheet.size_mm
    places_mm = places_mm[registration.warp.shows(places_mm, margin_mm=2)].astype(np.float32)
    laid = registration.layout.laid(places_mm @ (1, 1j))
    shown_mm = transformed(np.linalg.inv(homography), registration.warp.to_frame(np.c_[laid.real, laid.imag]))
    return float(np.linalg.norm(shown_mm - places_mm, axis=1).max())
