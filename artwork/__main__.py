"""Draw the pictures that ship with the product again, in their places."""

from pathlib import Path

import numpy as np

from artwork import convoy, crossing, hellwig, pratt, tutorial
from artwork.faces import draw_face
from artwork.relief import Relief
from artwork.sketch import Sketch, survey
from artwork.staff_map import draw_map
from artwork.terrain import terrain_geojson
from companion.files.kit import find_kit, read_kit
from companion.resources import SCENARIOS

SEED = 1824
JPEG_QUALITY = 88
SKETCHES = {"the-crossing": crossing.SKETCH, "the-convoy": convoy.SKETCH, "tutorial": tutorial.SKETCH}


def draw_kit() -> None:
    kit = read_kit(find_kit("prussian"))
    for name, piece in kit.pieces.items():
        draw_face(piece).save(kit.faces[name], optimize=True)


def draw_ground(sketch: Sketch, folder: Path) -> None:
    # A generator each, so that a change to the drawing moves no wood or hill from under the scenario's troops.
    surveying, raising, drawing = np.random.default_rng(SEED).spawn(3)
    ground = survey(sketch, surveying)
    relief = Relief(ground, raising)
    (folder / "terrain.geojson").write_text(terrain_geojson(ground, relief), encoding="utf-8", newline="\n")
    draw_map(ground, relief, drawing).save(folder / "map.jpg", quality=JPEG_QUALITY, optimize=True)


if __name__ == "__main__":
    draw_kit()
    for name, sketch in SKETCHES.items():
        draw_ground(sketch, SCENARIOS / name)
    hellwig.draw()
    pratt.draw()
