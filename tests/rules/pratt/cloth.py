"""Frames of a plain cloth or floor, with the four printed markers at its corners."""

import numpy as np
from PIL import Image

from companion.printing.kit import enlarged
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
    def __init__(self, folder, scenario, colour, frame_px, times=1):
        """The ground and the models are so many `times` as large as the scenario has them."""
        setup, self._times = scenario.game.setup, times
        width_mm, height_mm = round(times * setup.width_mm), round(times * setup.height_mm)
        picture = np.full((height_mm + 2 * ABOVE_MM, width_mm + 2 * BESIDE_MM, 3), colour, np.uint8)
        cell_mm = int(MARKER_MM // MARKER_CELLS)
        for corner in Corner:
            black = np.pad(marker_cells(CORNER_DICTIONARY, corner), 1)
            card = np.kron(np.where(black, 15, 245), np.ones((cell_mm, cell_mm)))
            top_left_mm = marker_corners_mm(corner, width_mm, height_mm)[0] + (BESIDE_MM, ABOVE_MM)
            left, top = top_left_mm.round().astype(int) - cell_mm
            picture[top : top + len(card), left : left + len(card)] = card[..., None]
        Image.fromarray(picture).save(folder / "cloth.png")
        self._table = SimulatedTable(
            folder / "cloth.png", picture.shape[1], enlarged(scenario.kit, times), frame_px=frame_px
        )

    def frame(self, blocks):
        return self._table.frame(
            (piece, at.but(x_mm=self._times * at.x_mm + BESIDE_MM, y_mm=self._times * at.y_mm + ABOVE_MM))
            for piece, at in blocks
        )
