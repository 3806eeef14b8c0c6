"""A height image: a grey picture of the whole map, in which black is the lowest ground and white the highest."""

from pathlib import Path

import numpy as np
from PIL import Image

from companion.errors import BadInput
from companion.files.pictures import read_upright
from companion.game.field.heights.grid import MOST_CELLS_A_SIDE, MOST_HEIGHT_M, WHITE, Floats, Heights

MOST_PIXELS = 40_000_000
MOST_TINT = 12
"""Levels of 255 by which the colours of a grey pixel may differ, as they do in a JPEG."""
MOST_TINTED = 0.02
MOST_STRETCH = 1.1


def read_heights(path: Path, low_m: float, high_m: float, size_mm: tuple[float, float] | None = None) -> Heights:
    """With the map's `size_mm`, a picture of another shape is refused."""
    if not -MOST_HEIGHT_M <= low_m < high_m <= MOST_HEIGHT_M:
        raise BadInput(
            f"The heights of {path} run from {low_m:g} to {high_m:g} m. Give black's height as `lowest_m` "
            f"and white's, which must be greater, as `highest_m`, both within {MOST_HEIGHT_M:,} m of 0."
        )
    image = read_upright(path, MOST_PIXELS)
    if size_mm and not 1 / MOST_STRETCH <= image.width / image.height * size_mm[1] / size_mm[0] <= MOST_STRETCH:
        raise BadInput(
            f"{path} is {image.width} × {image.height} pixels, which is not the shape of the map, "
            f"{size_mm[0]:g} × {size_mm[1]:.0f} mm. Crop it to the same ground as the map's picture."
        )
    shares = Image.fromarray(_shares(image, path).astype(np.float32))
    cells = image.size
    if (reduction := max(image.size) / MOST_CELLS_A_SIDE) > 1:
        cells = max(1, round(image.width / reduction)), max(1, round(image.height / reduction))
    return Heights.of(np.asarray(shares.resize(cells, Image.Resampling.BOX), np.float64), low_m, high_m)


def _shares(image: Image.Image, path: Path) -> Floats:
    if image.mode.startswith(("I", "F")):
        levels = np.asarray(image, np.float32)
        white = 1 if image.mode == "F" else WHITE
        if not (levels.min() >= 0 and levels.max() <= white):
            raise BadInput(f"{path} holds numbers that are no shades of grey. Export it as a 16-bit grey PNG.")
        return np.divide(levels, white)
    if image.mode != "L":
        colours = np.asarray(image.convert("RGB"))
        if np.mean(np.ptp(colours, axis=2) > MOST_TINT) > MOST_TINTED:
            raise BadInput(f"{path} is in colour, so its heights cannot be told. Export it in shades of grey.")
    # What is transparent was not painted, and is the lowest ground.
    grey = np.asarray(image.convert("LA"))
    return np.asarray(np.multiply(grey[..., 0], grey[..., 1], dtype=np.float32) / 255**2)
