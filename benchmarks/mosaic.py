"""Read scenes against a map pieced together from their own frames: python -m benchmarks.mosaic ../shared SCENE...

The pieced map may lie any way up, so positions are carried to the true map by the homography between the two pictures.
With OUT set to a folder, the marked maps are saved there.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np
from scipy.spatial.distance import cdist

from companion.files.kit import read_kit
from companion.vision.past.joining import through
from companion.vision.past.mosaic import piece_together
from companion.vision.placing.landmarks import match_landmarks
from companion.vision.placing.sheet import Sheet
from companion.vision.reader import TableReader
from companion.vision.scan import scan

WITHIN_MM, PAIRED_MM = 2, 8


def measure(scenes, name, folder):
    truth = json.loads((scenes / name / "truth.json").read_text())
    kit, true_width_mm = read_kit(scenes / "kits" / truth["kit"] / "kit.toml"), truth["map_width_mm"]
    frames = [scenes / name / frame["file"] for frame in truth["frames"]]
    started = time.process_time()
    pieced = piece_together(frames, true_width_mm, kit)
    seconds = time.process_time() - started
    cv2.imwrite(str(folder / f"{name}-marked.jpg"), pieced.marked())
    cv2.imwrite(str(folder / f"{name}.png"), pieced.pixels)
    reader = TableReader(folder / f"{name}.png", true_width_mm, kit)
    true = Sheet(scenes / "maps" / truth["map"] / "map.jpg", true_width_mm)
    matches = match_landmarks(reader.sheet.landmarks(1200), true.landmarks(1200), true_width_mm)
    corners_mm = through(matches.homography, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * reader.sheet.size_mm)
    edges_mm = cdist(corners_mm, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * true.size_mm).min(1).max()
    asked = right = silent = 0
    for frame, read in zip(truth["frames"], scan(reader, [str(path) for path in frames]), strict=True):
        pieces, blocks = frame["pieces"], read.blocks
        places_mm = through(matches.homography, np.reshape([block.place.xy for block in blocks], (-1, 2)))
        gaps = cdist([(piece["x_mm"], piece["y_mm"]) for piece in pieces], places_mm)
        alike = np.array([[block.piece == piece["type"] for block in blocks] for piece in pieces], bool)
        in_view, sure = np.array([not one["hidden"] for one in pieces]), np.array([not b.doubt for b in blocks], bool)
        asked += in_view.sum()
        right += ((gaps < WITHIN_MM) & alike)[in_view].any(1).sum()
        silent += (sure & ~((gaps < WITHIN_MM) & alike).any(0) & ~(gaps[~in_view] < PAIRED_MM).any(0)).sum()
    shares = 100 * right / asked, 100 * silent / asked, 100 * pieced.never_bare.mean(), edges_mm, seconds
    print(f"| {name} | {len(frames)} | {asked} |", " | ".join(f"{share:.1f}" for share in shares), "|", flush=True)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    print("| Scene | Frames | Pieces | Right % | Silent per 100 | Never bare % | Worst corner, mm | Seconds |")
    with tempfile.TemporaryDirectory() as scratch:
        for scene in sys.argv[2:]:
            measure(Path(sys.argv[1]) / "scenes", scene, Path(os.environ.get("OUT", scratch)))
