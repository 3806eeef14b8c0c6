"""Heights on a grid that covers the map: as a game stores them, and as they are looked up."""

import base64
from typing import Annotated, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from companion.game.values import Value

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

MOST_CELLS_A_SIDE = 640
MOST_HEIGHT_M = 20_000
WHITE = 65_535

Cells = Annotated[int, Field(ge=1, le=MOST_CELLS_A_SIDE)]
Metres = Annotated[float, Field(ge=-MOST_HEIGHT_M, le=MOST_HEIGHT_M)]


class Heights(Value):
    """A height image, reduced. It is stretched over the whole map."""

    columns: Cells
    rows: Cells
    low_m: Metres
    high_m: Metres
    levels: str = Field(repr=False)
    """Base 64 of two bytes a cell, low byte first, in rows from the top left. 0 is `low_m`, and 65,535 `high_m`."""

    @classmethod
    def of(cls, shares: Floats, low_m: float, high_m: float) -> Self:
        """`shares` are rows of numbers from 0, for `low_m`, to 1."""
        levels = base64.b64encode(np.round(shares.clip(0, 1) * WHITE).astype("<u2").tobytes()).decode()
        return cls(columns=shares.shape[1], rows=shares.shape[0], low_m=low_m, high_m=high_m, levels=levels)

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if len(base64.b64decode(self.levels, validate=True)) != 2 * self.columns * self.rows:
            raise ValueError("the heights do not fill their grid")
        return self

    def metres(self) -> Floats:
        levels = np.frombuffer(base64.b64decode(self.levels), "<u2").reshape(self.rows, self.columns)
        return self.low_m + levels.astype(np.float64) / WHITE * (self.high_m - self.low_m)


class HeightGrid:
    """Each height is that of the middle of its cell. Beyond the map the ground goes on as at its edge."""

    def __init__(self, metres: Floats, width_mm: float, height_mm: float) -> None:
        self._rows, self._columns = metres.shape
        self._across, self._down = self._columns / width_mm, self._rows / height_mm
        self._metres = np.pad(metres, ((0, 1), (0, 1)), "edge").ravel()
        self.cell_mm = 1 / max(self._across, self._down)

    def at(self, x_mm: Floats, y_mm: Floats) -> Floats:
        x = np.minimum(np.maximum(x_mm * self._across - 0.5, 0), self._columns - 1)
        y = np.minimum(np.maximum(y_mm * self._down - 0.5, 0), self._rows - 1)
        column, row = x.astype(np.intp), y.astype(np.intp)
        x -= column
        y -= row
        above = row * (self._columns + 1) + column
        below, take = above + self._columns + 1, self._metres.take
        upper, lower = take(above), take(below)
        upper += x * (take(above + 1) - upper)
        lower += x * (take(below + 1) - lower)
        return np.asarray(upper + y * (lower - upper), np.float64)


FLAT = HeightGrid(np.zeros((1, 1)), 1e9, 1e9)
