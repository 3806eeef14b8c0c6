"""A frame made ready for fitting: what it shows, what the bare map would show, and where the two differ."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.vision.placing.sheet import GRID_STEP_PX, Sheet
from companion.vision.placing.warp import Warp
from companion.vision.preparing.colour import NOISE, toned, ycc_planes
from companion.vision.preparing.focus import Zone, find_zones, soften
from companion.vision.preparing.light import LIGHT_FACTOR, Light, estimate_light
from companion.vision.raster import Array, Grid, Places, Window, blur, dot, shrink

MOST_ODDNESS = 2.6
"""The oddness of a pixel that is certainly not the map."""

OUT_OF_FRAME = 255
_DEEPEST_SHADE = 0.4
_STRIP_PX = 20 * GRID_STEP_PX
"""A whole frame is worked a strip at a time, which stays in the processor's cache."""

_MOST_CHANGED = 0.05
"""The share of a frame that may change before the light is judged afresh."""

_LAYERS = {
    "picture": (3, 1),
    "halved": (3, 2),
    "bare_halved": (1, 2),
    "oddness": (1, 1),
    "slope": (2, 1),
    "bare_slope": (2, 1),
}
"""The planes of each, and how many times coarser it is than the grid."""


@dataclass(frozen=True)
class Scene:
    grid: Grid
    sheet: Sheet
    eye_mm: Array
    zones: list[Zone]
    light: Light
    thumbnail: Array
    """The frame's own bytes, small, as each place was when its layers were last worked out."""
    picture: Array
    """YCC planes, with the light divided out."""
    halved: Array
    """The same at half the scale."""
    bare_halved: Array
    """The brightness of the map with nothing on it, at half the scale."""
    oddness: Array
    """The cost of explaining each pixel as bare map, perhaps in shadow."""
    slope: Array
    """Of brightness, along x and y, in grey levels per millimetre."""
    bare_slope: Array
    skyline_mm: Array
    """Bytes: the height of what is known to fill each pixel, which hides anything lower."""

    @property
    def map_size_mm(self) -> tuple[float, float]:
        return self.sheet.size_mm

    def slope_of(self, plane: int, places: Places) -> Array:
        """The slopes of any plane of the picture. Only those of brightness are wanted often enough to keep."""
        if not plane:
            return places.read(self.slope)
        return np.asarray(np.array(places.steps(self.picture[plane])) * np.float32(self.grid.px_per_mm / 2))


def make_scene(straight: Array, warp: Warp, sheet: Sheet, last: Scene | None = None) -> Scene:
    """If little has changed since `last`, its layers are taken over and brought up to date: do not use it again."""
    grid, thumbnail = warp.grid, shrink(straight, LIGHT_FACTOR)
    scan, map_in_view = sheet.picture[sheet.grid.window(grid)], sheet.on_paper[sheet.grid.window(grid)] & warp.in_view
    skyline_mm = (~warp.in_view).view(np.uint8) * np.uint8(OUT_OF_FRAME)
    if (
        last
        and last.grid == grid
        and last.sheet is sheet
        and (changed := _changed(last.thumbnail, thumbnail)).mean() < _MOST_CHANGED
    ):
        scene, windows = replace(last, eye_mm=warp.camera.eye_mm, skyline_mm=skyline_mm), list(_windows_over(changed))
    else:
        corners_mm = sheet.corners_mm[warp.shows(sheet.corners_mm, margin_mm=4)]
        seen, printed = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (straight, scan))
        zones = find_zones(seen, printed, grid, corners_mm, warp.camera.px_per_mm)
        light = estimate_light(straight, scan, map_in_view)
        layers = {
            name: np.empty((planes, *grid.coarser(factor).shape), np.float32).squeeze()
            for name, (planes, factor) in _LAYERS.items()
        }
        scene = Scene(grid, sheet, warp.camera.eye_mm, zones, light, thumbnail, skyline_mm=skyline_mm, **layers)
        windows = [
            Window(top, min(top + _STRIP_PX, grid.rows), 0, grid.columns) for top in range(0, grid.rows, _STRIP_PX)
        ]
    for window in windows:
        _work_out(scene, window, straight, scan, map_in_view)
        scene.thumbnail[window.slices(LIGHT_FACTOR)] = thumbnail[window.slices(LIGHT_FACTOR)]
    return scene


def _changed(before: Array, now: Array) -> Array:
    return np.asarray(cv2.inRange(cv2.absdiff(before, now), np.zeros(3), np.full(3, 1.3 * NOISE)) == 0)


def _windows_over(changed: Array) -> Iterator[Window]:
    """A speck of change is noise, or a tremor along a printed line."""
    cells = shrink(changed.view(np.uint8) * np.uint8(4), GRID_STEP_PX / LIGHT_FACTOR) >= 2
    _, _, boxes, _ = cv2.connectedComponentsWithStats(cv2.dilate(cells.view(np.uint8), np.ones((5, 5), np.uint8)))
    for left, top, columns, rows in (boxes[1:, :4] * GRID_STEP_PX).tolist():
        yield Window(top, top + rows, left, left + columns)


def _work_out(scene: Scene, window: Window, straight: Array, scan: Array, map_in_view: Array) -> None:
    """With a margin, since blurs and slopes are wrong at a window's edge."""
    wide = window.grown(GRID_STEP_PX, scene.grid)
    picture = scene.light.divided_out(straight, wide)
    bare = toned(ycc_planes(scan[wide.slices()]), scene.light.tone)
    soften(bare, scene.zones, scene.grid, wide)
    layers = {
        "picture": picture,
        "halved": np.stack([shrink(plane, 2) for plane in picture]),
        "bare_halved": shrink(bare[0], 2),
        "oddness": _oddness(picture, bare) * map_in_view[wide.slices()],
        "slope": _slopes(picture[0], scene.grid.px_per_mm),
        "bare_slope": _slopes(bare[0], scene.grid.px_per_mm),
    }
    for name, (_, factor) in _LAYERS.items():
        getattr(scene, name)[..., *window.slices(factor)] = layers[name][..., *window.within(wide).slices(factor)]


def _slopes(brightness: Array, px_per_mm: float) -> Array:
    smooth = blur(brightness, 0.6)
    along = np.empty((2, *brightness.shape), np.float32)
    cv2.Sobel(smooth, -1, 1, 0, along[0], scale=px_per_mm / 8)
    cv2.Sobel(smooth, -1, 0, 1, along[1], scale=px_per_mm / 8)
    return along


def _oddness(picture: Array, bare: Array) -> Array:
    shade = np.clip(dot(picture, bare) / (dot(bare, bare) + 1), _DEEPEST_SHADE, 1.08)
    # A shadow is wider than a printed mark.
    shade = cv2.medianBlur(cv2.convertScaleAbs(shade, alpha=200), 5) / np.float32(200)
    miss2, allowed2 = np.zeros_like(shade), np.full_like(shade, NOISE**2)
    for seen, printed in zip(picture, bare, strict=True):
        cv2.accumulateSquare(seen - shade * printed, miss2)
        # Where the print has an edge, the least error of registration makes a large one of colour.
        cv2.accumulateSquare(0.14 * cv2.morphologyEx(printed, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)), allowed2)
    return np.asarray(np.minimum(np.log(1 + miss2 / allowed2 + ((1 - shade) / 0.4) ** 2), MOST_ODDNESS))
