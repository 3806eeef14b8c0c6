"""How sharply a frame shows each part of the map. A close-up at a slant is sharp only in a band."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.raster import Array, Grid, Window, blur

_BLURS_PX = np.array([0, 0.45, 0.6, 0.8, 1.0, 1.3, 1.7, 2.2, 2.9])
_PATCH_PX = 28
_PATCH_MARGIN_PX = 5
_MOST_PATCHES = 300
_CELL_FACTOR = 32
_NEIGHBOURHOOD_MM = 45
_ZONE_RATIO = 1.6
_ZONES = 3
_BLUR_OF_PIXELS_PX = 0.6
_BLUR_OF_BLANK_GROUND_PX = 0.8
"""It has no print to measure by, so a usual camera is assumed."""
_SMALLEST_ZONE = 0.04


@dataclass(frozen=True)
class Optics:
    blur_mm: float
    colour_blur_mm: float
    """Further blur of colour alone: sensors and JPEG both keep less of it."""
    pitch_mm: float
    """The spacing at which it is worth sampling a face."""

    @classmethod
    def of(cls, blur_mm: float, frame_px_per_mm: float) -> "Optics":
        return cls(
            blur_mm=round(float(np.hypot(0.85 * blur_mm, 0.1)), 2),
            colour_blur_mm=round(0.8 / frame_px_per_mm, 1),
            pitch_mm=round(max(0.6, 0.9 / frame_px_per_mm, 0.9 * blur_mm), 1),
        )


@dataclass(frozen=True, eq=False)
class Zone:
    """The ground that has one sharpness."""

    blur_px: float
    optics: Optics
    cells: Array

    def mask(self, grid: Grid) -> Array:
        """On any grid that covers the scene."""
        return cv2.resize(self.cells.view(np.uint8), grid.size, interpolation=cv2.INTER_NEAREST) > 0

    def holds(self, grid: Grid, places_mm: Array) -> Array:
        cell = np.clip(grid.to_px(places_mm) / grid.size, 0, 0.999) * self.cells.shape[::-1]
        return np.asarray(self.cells[cell[:, 1].astype(int), cell[:, 0].astype(int)])


def find_zones(seen: Array, bare: Array, grid: Grid, corners_mm: Array, frame_px_per_mm: float) -> list[Zone]:
    """Compare the brightness of frame and scan round the map's corners, and group ground of like blur."""
    corners_mm = corners_mm[:: 1 + len(corners_mm) // _MOST_PATCHES]
    cells = grid.coarser(min(_CELL_FACTOR, *grid.size))
    if not len(corners_mm):
        optics = Optics.of(_BLUR_OF_BLANK_GROUND_PX / grid.px_per_mm, frame_px_per_mm)
        return [Zone(_BLUR_OF_BLANK_GROUND_PX, optics, np.ones(cells.shape, bool))]
    centres_mm = cells.to_mm(np.indices(cells.shape)[::-1].reshape(2, -1).T)
    gap2 = np.abs(centres_mm @ (1, 1j) - (corners_mm @ (1, 1j))[:, None]) ** 2
    nearness = 1 / (1 + gap2 / _NEIGHBOURHOOD_MM**2) ** 3
    likeness = _likeness_by_blur(seen, bare, grid, corners_mm)
    local_px = np.hypot(_BLURS_PX[(likeness @ nearness).argmax(0)], _BLUR_OF_PIXELS_PX)
    printed = nearness.argmax(1)
    level = np.clip(np.log(local_px / np.quantile(local_px[printed], 0.3)) // np.log(_ZONE_RATIO), 0, _ZONES - 1)
    for blurred in range(_ZONES - 1, 0, -1):
        if np.mean(level[printed] == blurred) < _SMALLEST_ZONE:
            level[level == blurred] -= 1
    zones = []
    for each in np.unique(level):
        blur_px = float(_BLURS_PX[likeness[:, level[printed] == each].sum(1).argmax()])
        optics = Optics.of(blur_px / grid.px_per_mm, frame_px_per_mm)
        zones.append(Zone(blur_px, optics, (level == each).reshape(cells.shape)))
    return zones


def soften(bare: Array, zones: list[Zone], grid: Grid, window: Window) -> None:
    """Blur the planes of a window on the scan, in place, as the camera blurs the map."""
    rows, columns = window.slices()
    row, column = np.ogrid[rows, columns]
    masks = [
        zone.cells[row * len(zone.cells) // grid.rows, column * zone.cells.shape[1] // grid.columns]
        for zone in zones[1:]
    ]
    for number, plane in enumerate(bare):
        sharp = plane.copy() if len(zones) > 1 else plane
        for zone, mask in zip(zones, [True, *masks], strict=True):
            colour_blur_px = zone.optics.colour_blur_mm * grid.px_per_mm if number else 0
            soft = blur(sharp, float(np.hypot(zone.blur_px, colour_blur_px)))
            np.copyto(plane, soft, where=mask)


def _likeness_by_blur(seen: Array, bare: Array, grid: Grid, corners_mm: Array) -> Array:
    """A row for each blur and a column for each corner. Squared, so that a covered corner has little say."""
    down, across = (np.indices((_PATCH_PX, _PATCH_PX), np.float32) - _PATCH_PX // 2).reshape(2, -1)
    x_px, y_px = np.round(grid.to_px(corners_mm)).T[..., None]

    def details(plane: Array) -> Array:
        patches = (
            cv2.remap(plane, x_px + across, y_px + down, cv2.INTER_NEAREST).reshape(-1, _PATCH_PX).astype(np.float32)
        )
        return np.asarray(patches - blur(patches, 3))

    def unit_middles(patches: Array) -> Array:
        middle = slice(_PATCH_MARGIN_PX, -_PATCH_MARGIN_PX)
        rows = patches.reshape(-1, _PATCH_PX, _PATCH_PX)[:, middle, middle].reshape(len(corners_mm), -1)
        return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-3))

    shown, printed = unit_middles(details(seen)), details(bare)
    return np.array([np.maximum((shown * unit_middles(blur(printed, px))).sum(1), 0) ** 2 for px in _BLURS_PX])
