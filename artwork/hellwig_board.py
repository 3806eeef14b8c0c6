"""A board of squares. Each bears its name, which also gives the camera something to register by."""

from collections.abc import Mapping

import numpy as np
from PIL import Image

from artwork.canvas import Canvas
from artwork.plate import XY, Colour
from companion.rules.hellwig.position.squares import Grid, Square

PX_PER_MM = 4
INK: Colour = (84, 68, 52)
PLAIN: tuple[Colour, Colour] = ((243, 234, 210), (230, 217, 186))
FIELDS: tuple[Colour, ...] = ((206, 196, 146), (192, 198, 150), (208, 184, 146))
WATER: Colour = (170, 203, 222)
GROUNDS: dict[str, tuple[Colour, Colour]] = {
    "mountain": ((205, 178, 142), (140, 106, 74)),
    "forest": ((184, 204, 156), (92, 128, 82)),
    "marsh": ((200, 214, 192), (96, 128, 120)),
    "water": (WATER, (112, 154, 186)),
    "bridge": (WATER, (196, 162, 112)),
    "ditch": ((150, 182, 202), (112, 154, 186)),
    "entrenchment": ((214, 200, 168), (150, 130, 98)),
    "fortress": ((196, 188, 176), (110, 102, 92)),
    "magazine": ((236, 218, 160), (150, 120, 60)),
    "town": ((232, 204, 178), (160, 104, 84)),
}
"""The colours of a square and of its sign."""

# fmt: off
SIGNS: dict[str, list[list[XY]]] = {
    "mountain": [[(3, 25), (12, 9), (17, 18), (21, 13), (27, 25)]],
    "forest": [[(x - 4.5, y + 10), (x, y), (x + 4.5, y + 10)] for x, y in ((7.5, 15), (15, 8), (22.5, 16))],
    "marsh": [[(x - 3, y - 4), (x - 1, y), (x + 1, y), (x + 3, y - 4), (x + 1, y - 2), (x, y - 6), (x - 1, y - 2)]
              for x, y in ((8, 24), (17, 16), (23, 26))],
    "water": [[(x, y), (x + 4, y - 1.4), (x + 8, y), (x + 12, y - 1.4), (x + 8, y + 1), (x + 4, y - 0.4)]
              for x, y in ((4, 14), (14, 22))],
    "bridge": [[(7, 0), (23, 0), (21, 15), (23, 30), (7, 30), (9, 15)]],
    "ditch": [[(3, 14), (27, 14), (27, 16), (3, 16)]],
    "entrenchment": [[(3, 22), (9, 12), (15, 19), (21, 12), (27, 22), (21, 16), (15, 23), (9, 16)]],
    "fortress": [[(4, 7), (15, 11), (26, 7), (22, 17), (26, 27), (15, 23), (4, 27), (8, 17)]],
    "magazine": [[(6, 25), (6, 14), (15, 8), (24, 14), (24, 25), (18, 25), (18, 18), (12, 18), (12, 25)]],
    "town": [[(x, y), (x, y - 6), (x + 3.5, y - 9.5), (x + 7, y - 6), (x + 7, y)]
             for x, y in ((3, 26), (11.5, 21), (20, 26))],
}
"""Outlines in a square of 30 mm, from its top left."""
# fmt: on


def draw_board(grid: Grid, terrain: Mapping[Square, str], chance: np.random.Generator | None = None) -> Image.Image:
    """`chance` strews the plain with fields. A large board needs them: from afar its squares' names cannot be read."""
    side_mm = grid.square_mm
    canvas = Canvas((grid.columns * side_mm, grid.rows * side_mm), PX_PER_MM, INK)
    for square in (Square(column + 1, row + 1) for column in range(grid.columns) for row in range(grid.rows)):
        left, top = grid.place(square, "north").shifted(side_mm / 2, -side_mm / 2).xy
        kind = terrain.get(square, "plain")
        ground, sign = GROUNDS.get(kind, (PLAIN[sum(square) % 2], INK))
        corners = [(left, top), (left + side_mm, top), (left + side_mm, top + side_mm), (left, top + side_mm)]
        canvas.polygon(corners, ground)
        if chance and kind == "plain":
            _draw_field(canvas, (left, top), chance)
        for outline in SIGNS.get(kind, []):
            canvas.polygon([(left + x, top + y) for x, y in outline], sign)
        canvas.line([*corners, corners[0]], 0.3, INK)
        canvas.text((left + 5.5, top + 2.6), str(square), 3.4, INK)
    return canvas.picture()


def _draw_field(canvas: Canvas, corner: XY, chance: np.random.Generator) -> None:
    for _ in range(chance.integers(3)):
        centre = np.add(corner, chance.uniform((7, 11), (23, 23)))
        angles = chance.uniform(0, np.pi) + np.array([0, 1, np.pi, np.pi + 1]) + chance.uniform(-0.2, 0.2, 4)
        outline = centre + chance.uniform(3, 6) * np.column_stack([np.cos(angles), np.sin(angles)])
        canvas.polygon(outline.tolist(), FIELDS[chance.integers(len(FIELDS))])
