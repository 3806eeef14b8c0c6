"""Draw the kit and the boards of Hellwig's game again: `python -m artwork.hellwig`."""

import numpy as np
from PIL import Image

from artwork.canvas import Canvas
from artwork.faces import GOLD, PAINT, WHITE, Face
from artwork.hellwig_board import draw_board
from artwork.kits import PX_PER_MM, bar, save_faces
from companion.files.text import read_toml
from companion.game.proposing.pieces import Piece
from companion.resources import SCENARIOS
from companion.rules.hellwig.position.options import Options
from companion.rules.hellwig.position.squares import Grid

SEED = 1803
COLOURS = 64
BOARDS = {"two-bridges": Grid(16, 12, 30), "border-fort": Grid(20, 15, 30), "the-frontier": Grid(49, 33, 30)}
TIMBER = (44, 38, 32)


# fmt: off
MARKS = {
    "infantry": ([(11, 13, 3.4)], [bar(2, 12, 6, 14), bar(16, 12, 20, 14)]),
    "dragoons": ([(6, 9, 2.6)], [[(20.5, 6), (20.5, 20.5), (4, 20.5)]]),
    "light-cavalry": ([(11, 17, 2.4)], [[(2, 15), (11, 6), (20, 15), (20, 19), (11, 10), (2, 19)]]),
    "foot-dragoons": ([(16, 17, 2.6)], [[(1.5, 6), (16, 6), (1.5, 20.5)]]),
    "cannon": ([], [bar(9, 5, 13, 20.5), bar(2, 11, 5, 20.5), bar(17, 11, 20, 20.5)]),
    "howitzer": ([(5, 17.5, 2.6), (17, 17.5, 2.6)], [bar(6, 6, 16, 12.5)]),
    "mortar": ([], [[(2, 6), (6, 6), (6, 16), (16, 16), (16, 6), (20, 6), (20, 20.5), (2, 20.5)]]),
    "wagon": ([], [bar(2, 8, 20, 11.5), bar(2, 17, 20, 20.5)]),
    "bridge": ([], [bar(2, top, 18, top + 3) for top in (2, 8.5, 15)]),
    "entrenchment": ([], [[(left, 5), (left + 3, 1), (left + 6, 5)] for left in (1, 8, 15)]),
}
"""Each kind's badges (centre and radius) and outlines, in millimetres from the top left of its face."""
# fmt: on


def draw_face(piece: Piece) -> Image.Image:
    canvas = Canvas(piece.footprint_mm, PX_PER_MM, PAINT.get(piece.side, TIMBER))
    badges, outlines = MARKS[piece.name.removeprefix(f"{piece.side}-")]
    if piece.side in PAINT:
        face = Face(piece.side, *piece.footprint_mm)
        shapes = [face.front(), *(face.badge(*badge) for badge in badges)]
        outlines = [*outlines, *(shape.exterior.coords for shape in shapes)]
    for outline in outlines:
        canvas.polygon(outline, WHITE if piece.side in PAINT else GOLD)
    return canvas.picture()


def draw() -> None:
    save_faces("hellwig", draw_face)
    for name, grid in BOARDS.items():
        options = Options(**read_toml(SCENARIOS / name / "scenario.toml")["options"])
        built = dict.fromkeys(options.works, "entrenchment") | dict.fromkeys(options.citadels, "fortress")
        built |= dict.fromkeys(options.layers["red_magazine"] | options.layers["blue_magazine"], "magazine")
        board = draw_board(grid, built | options.terrain(), np.random.default_rng(SEED) if built else None)
        board.quantize(COLOURS).save(SCENARIOS / name / "board.png", optimize=True)


if __name__ == "__main__":
    draw()
