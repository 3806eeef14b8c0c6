"""Frames of a plain cloth or floor, with the four printed markers at its corners."""

import numpy as np
from PIL import Image

from companion.sim.table import SimulatedTable
from companion.vision.targets import (
    CORNER_DICTIONARY,
    MARKER_CELLS,
    MARKER_MM,
    Corner,
    marker_cells,
    marker_corners_mm,
)

BESIDE_MM, ABOVE_MM = 110, 60


class Cloth:
    def __init__(self, folder, scenario, colour, frame_px):
        setup = scenario.game.setup
        width_mm, height_mm = round(setup.width_mm), round(setup.height_mm)
        picture = np.full((height_mm + 2 * ABOVE_MM, width_mm + 2 * BESIDE_MM, 3), colour, np.uint8)
        cell_mm = int(MARKER_MM // MARKER_CELLS)
        for corner in Corner:
            black = np.pad(marker_cells(CORNER_DICTIONARY, corner), 1)
            card = np.kron(np.where(black, 15, 245), np.ones((cell_mm, cell_mm)))
            top_left_mm = marker_corners_mm(corner, width_mm, height_mm)[0] + (BESIDE_MM, ABOVE_MM)
            left, top = top_left_mm.round().astype(int) - cell_mm
            picture[top : top + len(card), left : left + len(card)] = card[..., None]
        Image.fromarray(picture).save(folder / "cloth.png")
        self._table = SimulatedTable(folder / "cloth.png", picture.shape[1], scenario.kit, frame_px=frame_px)

    def frame(self, blocks):
        return self._table.frame(
            (piece, at.but(x_mm=at.x_mm + BESIDE_MM, y_mm=at.y_mm + ABOVE_MM)) for piece, at in blocks
        )
