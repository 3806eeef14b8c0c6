"""The width of a map that nobody has measured, from the size of a known kit's pieces on it."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from companion.files.kit import Kit
from companion.files.pictures import read_face, read_picture
from companion.vision.finding.faces import Face
from companion.vision.finding.finder import Leads, find_pieces
from companion.vision.finding.palette import Palette
from companion.vision.past.placing import place_photo
from companion.vision.past.standing import without_patches
from companion.vision.placing.sheet import Sheet
from companion.vision.preparing.scene import MOST_ODDNESS, Scene, make_scene
from companion.vision.raster import Array, blur, broad_parts

_USUAL_MM = 841.0
_STEP = 2 ** (1 / 8)
_MOST_STEPS = 12
_CLIMB = (1, 1, 1, 0.5, 0.25)
_SCAN_PX = 3400
_SEARCHED_SHARE = 0.1
_FEWEST_PIECES = 3
_ENOUGH_EXPLAINED, _LEAST_EXPLAINED = 0.4, 0.1


class _Explained(NamedTuple):
    share: float = 0
    """Of the things in the searched ground, that sure pieces cover."""
    evidence: float = 0
    """That share, weighted by the pieces' evidence."""
    names: frozenset[str] = frozenset()


def likely_width_mm(frame: NDArray[np.uint8], map_path: Path, kit: Kit) -> float | None:
    """From 300 to 2,400 mm; None if the pieces fit at no width. Raises `NeedsPoints` as `place_photo` does."""
    scan = read_picture(map_path, _SCAN_PX)
    # A map that was pieced together without the kit may still have the pieces on it.
    return _width_mm(frame, scan, kit, erased=False) or _width_mm(frame, scan, kit, erased=True)


def _width_mm(frame: Array, scan: Array, kit: Kit, erased: bool) -> float | None:
    pictures = {name: read_face(path) for name, path in kit.faces.items()}

    @cache
    def scene_at(octave: int) -> tuple[Scene, Array]:
        return _scene(frame, Sheet.of_picture(scan, _USUAL_MM * 2**octave), erased)

    @cache
    def fit(steps: float, names: frozenset[str] = frozenset(kit.pieces)) -> _Explained:
        """Within an octave the kit is scaled, which is cheaper than scaling the picture."""
        octave = round(float(np.clip(steps / 8, -1, 1)))
        scale = 2**octave / _STEP**steps
        faces = [
            Face(piece.model_copy(update={"size_mm": tuple(scale * mm for mm in piece.size_mm)}), pictures[name])
            for name, piece in kit.pieces.items()
            if name in names
        ]
        return _explained(*scene_at(octave), faces)

    best = _roughly(fit, _guessed_steps(scene_at(0)[0], kit))
    if (found := fit(best)).share < _LEAST_EXPLAINED:
        return None
    for step in _CLIMB:
        best = max(best, best - step, best + step, key=lambda steps: fit(steps, found.names).evidence)
    return float(round(_USUAL_MM * _STEP**best))


def _guessed_steps(scene: Scene, kit: Kit) -> int:
    """At which the things on the map are as thick as the kit's usual piece. Blocks in a line are no thicker."""
    solid = blur(_things(scene).astype(np.float32), 2) > 0.5
    parts, count = ndimage.label(solid)
    if not count:
        return 0
    numbers = np.arange(1, count + 1)
    radii_px = ndimage.maximum(cv2.distanceTransform(solid.view(np.uint8), cv2.DIST_L2, 3), parts, numbers)
    # Each counts by its thickness squared, so that specks have little say.
    thick_mm = 2 * np.quantile(radii_px, 0.5, weights=np.square(radii_px), method="inverted_cdf") / scene.grid.px_per_mm
    usual_mm = np.median([min(piece.footprint_mm) for piece in kit.pieces.values()])
    return round(float(np.log(usual_mm / thick_mm) / np.log(_STEP)))


def _roughly(fit: Callable[[float], _Explained], guess: int) -> float:
    """Outwards from the guess, by long strides first, until the pieces fit well."""
    tried: list[float] = []
    for steps in sorted(range(-_MOST_STEPS, _MOST_STEPS + 1), key=lambda one: ((one - guess) % 2, abs(one - guess))):
        tried.append(steps)
        if fit(steps).share > _ENOUGH_EXPLAINED:
            break
    return max(tried, key=lambda steps: fit(steps).evidence)


def _scene(frame: Array, sheet: Sheet, erased: bool) -> tuple[Scene, Array]:
    """With a mask of its most crowded ground, which is all that is searched."""
    warp = place_photo(frame, sheet).warp
    if erased:
        sheet = Sheet.of_picture(without_patches(sheet.picture[sheet.grid.window(sheet.paper)]), sheet.size_mm[0])
    scene = make_scene(warp.straighten(frame), warp, sheet)
    crowd = blur(_things(scene).astype(np.float32), max(scene.grid.size) / 40)
    return scene, crowd >= np.quantile(crowd[::8, ::8], 1 - _SEARCHED_SHARE)


def _things(scene: Scene) -> Array:
    """What is unlike the map, wider than a printed line and narrower than an arm."""
    odd = scene.oddness > 0.9 * MOST_ODDNESS
    return np.asarray(broad_parts(odd, 3) & (blur(odd.astype(np.float32), 30) < 0.6))


def _explained(scene: Scene, searched: Array, faces: list[Face]) -> _Explained:
    finds, _ = find_pieces(scene, Palette.guessed(faces, scene), Leads({}, changed=searched))
    sure = [find.fit for find in finds if not find.doubt]
    evidence, things = np.zeros(scene.grid.shape, np.float32), _things(scene) & searched
    if len(sure) < _FEWEST_PIECES or not things.any():
        return _Explained()
    for fit in sure:
        scene.grid.fill(evidence, fit.silhouette(0), fit.score)
    names = frozenset(fit.face.piece.name for fit in sure)
    return _Explained(float((evidence[things] > 0).mean()), float(evidence[things].mean()), names)
