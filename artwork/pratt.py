"""Draw the kit and the charts of Pratt's game again: `python -m artwork.pratt`."""

import json

import numpy as np
import shapely
from PIL import Image

from artwork.canvas import Canvas
from artwork.faces import GOLD, PAINT, WHITE, Face
from artwork.kits import PX_PER_MM, bar, save_faces
from artwork.plate import XY
from artwork.sea_chart import SEA, SIZE_MM, coasts_of, draw_chart
from companion.files.text import read_toml
from companion.game.proposing.pieces import Piece
from companion.game.truth.world import METRES_A_YARD
from companion.resources import SCENARIOS

SEED = 1932
COLOURS = 64
OPEN_WATER = ("the-open-floor", "the-open-sea")


# fmt: off
MARKS: dict[str, tuple[list[tuple[float, float, float]], list[list[XY]]]] = {
    "gunboat": ([], [[(5.5, 1), (10, 8), (1, 8)], bar(1, 11, 4, 17), bar(7, 11, 10, 17)]),
    "submarine": ([(4, 4.5, 2.2)], [bar(2.8, 10, 5.2, 23)]),
    "destroyer": ([(5, 19, 2.4)], [[(5, 1), (9, 11), (1, 11)]]),
    "leader": ([(5, 29, 2.4)], [[(5, 1), (9, 8), (1, 8)], bar(1, 11, 9, 14), bar(1, 18, 9, 21)]),
    "cruiser": ([(6, 19, 2.8), (6, 28, 2.8)], [[(6, 1), (11, 13), (1, 13)], bar(1, 35, 11, 38)]),
    "carrier": ([(13, 22, 2.4)], [[(2, 8), (5.5, 1), (9, 8), (9, 42), (2, 42)]]),
    "liner": ([(6.5, 7, 3)], [bar(1, 14, 4, 44), bar(9, 14, 12, 44)]),
    "battleship": ([(8.5, 15, 3.4), (8.5, 43, 3.4)], [[(8.5, 1), (15, 9), (2, 9)], bar(2, 22, 15, 35)]),
    "torpedo": ([], [[(4, 1), (7.2, 8), (5.3, 8), (5.3, 17), (2.7, 17), (2.7, 8), (0.8, 8)]]),
    "smoke": ([(4.5, 5, 2.8), (9.5, 21, 2.8), (7, 13, 3.2)], []),
    "aircraft": ([], [bar(7.5, 1, 10.5, 15), bar(1, 4, 17, 7.5), bar(5, 12.5, 13, 15)]),
}
"""Each kind's badges (centre and radius) and outlines, in millimetres from the top left of its face."""
# fmt: on
MARKERS = ("torpedo", "smoke", "aircraft")


def draw_face(piece: Piece) -> Image.Image:
    badges, outlines = MARKS[piece.kind]
    face, canvas = Face(piece.side, *piece.footprint_mm), Canvas(piece.footprint_mm, PX_PER_MM, PAINT[piece.side])
    for outline in [*outlines, *([(x, y) for x, y in face.badge(*badge).exterior.coords] for badge in badges)]:
        canvas.polygon(outline, GOLD if piece.kind in MARKERS else WHITE)
    return canvas.picture()


def draw_kit() -> None:
    save_faces("pratt", draw_face)


def draw_charts() -> None:
    folder = SCENARIOS / "the-narrows"
    mm_a_yard = METRES_A_YARD * 1000 / read_toml(folder / "scenario.toml")["map"]["scale"]
    draw_chart(mm_a_yard, np.random.default_rng(SEED)).quantize(COLOURS).save(folder / "chart.png", optimize=True)
    features = [
        {"type": "Feature", "properties": {"kind": "marsh", "name": name.title()}, "geometry": _shore(coast)}
        for name, coast in coasts_of(np.random.default_rng(SEED)).items()
    ]
    (folder / "coast.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": features}) + "\n")
    for name in OPEN_WATER:
        Image.new("RGB", (1200, 800), SEA).save(SCENARIOS / name / "sea.png", optimize=True)


def _shore(coast: shapely.Polygon) -> object:
    on_the_chart = coast.intersection(shapely.box(0, 0, *SIZE_MM)).simplify(0.4)
    return shapely.geometry.mapping(shapely.set_precision(on_the_chart, 0.1))


def draw() -> None:
    draw_kit()
    draw_charts()


if __name__ == "__main__":
    draw()
