"""A scenario's map and terrain, from one sketch."""

from pathlib import Path

import numpy as np

from artwork.relief import Relief
from artwork.sketch import Sketch, survey
from artwork.staff_map import draw_map
from artwork.terrain import terrain_geojson

SEED = 1824
JPEG_QUALITY = 88


def draw_ground(sketch: Sketch, folder: Path) -> None:
    # A generator each, so that a change to the drawing moves no wood or hill from under the scenario's troops.
    surveying, raising, drawing = np.random.default_rng(SEED).spawn(3)
    ground = survey(sketch, surveying)
    relief = Relief(ground, raising)
    (folder / "terrain.geojson").write_text(terrain_geojson(ground, relief), encoding="utf-8", newline="\n")
    draw_map(ground, relief, drawing).save(folder / "map.jpg", quality=JPEG_QUALITY, optimize=True)
