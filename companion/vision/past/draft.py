"""A first picture of the map, pieces and all, and roughly where each photograph lies on it."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.errors import BadInput
from companion.files.pictures import read_picture
from companion.vision.past.filling import filled
from companion.vision.past.joining import Links, View, from_above, through
from companion.vision.raster import Array, lengths
from companion.vision.teach.corners import find_corners
from companion.vision.teach.light import level_map
from companion.vision.teach.photo import LONGEST_SIDE_PX, Photo
from companion.vision.teach.rectangle import Corners, Rectangle, as_corners

_MOST_SEARCHED = 6
_MOST_PRINT = 0.7
"""An outline is the map's if it holds this share of the landmarks that the photographs have in common."""
_SAME_EDGE = 0.015
_ROUGH_PX = 1200
_MARGIN = 0.06
_UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


@dataclass(frozen=True)
class Draft:
    picture: Array
    to_shares: dict[View, Array]
    """Homographies from each view to shares of the picture's width and height."""
    edges_found: bool


def make_draft(group: dict[View, Array], links: Links, width_px: int) -> Draft:
    common = {view: [np.empty((0, 2))] if links else [view.landmarks.points] for view in group}
    for (known, view), matches in links.items():
        common[known].append(matches.frame_px)
        common[view].append(matches.map_mm)
    landmarks = {view: np.concatenate(points) for view, points in common.items()}
    return _from_one(group, landmarks, width_px) or _from_all(from_above(group), landmarks, width_px)


def _from_one(group: dict[View, Array], landmarks: dict[View, Array], width_px: int) -> Draft | None:
    """If some photographs show all four edges: the most nearly overhead of those that agree on them."""
    outlines = {}
    for view in list(group)[:: 1 + (len(group) - 1) // _MOST_SEARCHED]:
        if (corners := find_corners(Photo(view.small, view.size))) is not None:
            to_shares = _squaring(corners * view.size) @ np.linalg.inv(group[view])
            if _share_held({one: to_shares @ group[one] for one in group}, landmarks) > _MOST_PRINT:
                outlines[view] = corners, to_shares
    if not outlines:
        return None

    def merit(view: View) -> float:
        corners, to_shares = outlines[view]
        others = [through(to_shares @ np.linalg.inv(other), _UNIT_SQUARE) for _, other in outlines.values()]
        agreeing = sum(np.abs(np.abs(other - 0.5) - 0.5).max() < _SAME_EDGE for other in others)
        sides = lengths((np.roll(corners, 1, 0) - corners) * view.size)
        return float(agreeing - np.abs(np.log(sides[:2] / sides[2:])).sum())

    best = max(outlines, key=merit)
    return cut_out(group, best, as_corners(outlines[best][0]), width_px)


def cut_out(group: dict[View, Array], best: View, corners: Corners, width_px: int) -> Draft:
    """From one view, in which the map's corners are known."""
    pixels = read_picture(best.path, LONGEST_SIDE_PX)
    rectangle = Rectangle(Photo(pixels, best.size), corners)
    to_shares = _squaring(np.array(corners) * best.size) @ np.linalg.inv(group[best])
    picture = level_map(rectangle.straightened((width_px, round(width_px / rectangle.proportion))))
    return Draft(picture, {view: to_shares @ homography for view, homography in group.items()}, edges_found=True)


def _from_all(plane: dict[View, Array], landmarks: dict[View, Array], width_px: int) -> Draft:
    """The map's edges are sought once the photographs are pasted together. Failing them, it is all that was seen."""
    seen = np.concatenate([through(plane[view], view.landmarks.points) for view in plane])
    reach = lengths(seen - np.median(seen, 0))
    box = cv2.boxPoints(cv2.minAreaRect(seen[reach < 2 * np.quantile(reach, 0.8)].astype(np.float32)))
    outline = np.roll(box, -int((np.roll(box, -1, 0) - box)[:, 0].argmax()), 0)
    wide = outline + 2 * _MARGIN * (outline - outline.mean(0))
    rough = _pasted({view: _squaring(wide) @ plane[view] for view in plane}, _size(wide, _ROUGH_PX), finely=False)
    corners, edges_found = find_corners(Photo(rough, rough.shape[1::-1])), False
    if corners is not None:
        edges = through(np.linalg.inv(_squaring(wide)), corners)
        if (
            edges_found := _share_held({view: _squaring(edges) @ plane[view] for view in plane}, landmarks)
            > _MOST_PRINT
        ):
            outline = edges
    to_shares = {view: _squaring(outline) @ plane[view] for view in plane}
    return Draft(level_map(_pasted(to_shares, _size(outline, width_px), finely=True)), to_shares, edges_found)


def _pasted(to_shares: dict[View, Array], size: tuple[int, int], finely: bool) -> Array:
    """Each place is taken from the photograph that has it nearest its middle."""
    picture, best = np.zeros((*size[::-1], 3), np.uint8), np.zeros(size[::-1], np.float32)
    for view, homography in to_shares.items():
        pixels = read_picture(view.path, 2 * max(size)) if finely else view.small
        centred = np.outer(*(np.hanning(side + 2)[1:-1] for side in view.size[::-1])).astype(np.float32)
        weight, shown = (_laid(one, homography, view, size) for one in (centred, pixels))
        if (shared := (weight > 0.01) & (best > 0.01)).any():
            gain = np.median(picture[shared][::16] / (shown[shared][::16] + 1.0), 0)
            shown = cv2.transform(shown, np.diag(gain))
        np.copyto(picture, shown, where=(weight > best)[..., None])
        best = np.maximum(best, weight)
    return filled(picture, best == 0)


def _laid(pixels: Array, to_shares: Array, view: View, size: tuple[int, int]) -> Array:
    half, scale = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]]), view.size[0] / pixels.shape[1]
    homography = np.linalg.inv(half) @ np.diag([*size, 1]) @ to_shares @ np.diag([scale, scale, 1]) @ half
    border = cv2.BORDER_REPLICATE if pixels.ndim == 3 else cv2.BORDER_CONSTANT
    return cv2.warpPerspective(pixels, homography, size, borderMode=border)


def _size(outline: Array, width_px: int) -> tuple[int, int]:
    top, right, bottom, left = lengths(np.roll(outline, -1, 0) - outline)
    tallness = (left + right) / (top + bottom)
    if not 0.1 < tallness < 10:
        raise BadInput("The photographs do not add up to a map. Give a picture of the whole map.")
    return width_px, round(width_px * tallness)


def _squaring(outline: Array) -> Array:
    return cv2.getPerspectiveTransform(outline.astype(np.float32), _UNIT_SQUARE)


def _share_held(to_shares: dict[View, Array], landmarks: dict[View, Array]) -> float:
    shares = np.concatenate([through(to_shares[view], points) for view, points in landmarks.items()])
    return float((np.abs(shares - 0.5) < 0.5).all(1).mean())
