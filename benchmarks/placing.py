"""Whether photographs are placed rightly, refused, or placed wrongly: python -m benchmarks.placing ../shared [SEED]"""

import json
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from benchmarks.placing_cases import chequered, photograph, reprinted, sharing_a_part, tiled, two_headed, worst_miss_mm
from companion.files.pictures import read_picture
from companion.resources import SCENARIOS
from companion.vision.past.placing import NeedsPoints, place_photo
from companion.vision.placing.sheet import Sheet

WIDTH_MM = 800
RIGHT_WITHIN_MM = 3
CLICKED_WITHIN_MM = 8
"""The corners of the real board were clicked by hand, and its folds do not lie flat."""


def sheet_of(picture):
    with tempfile.TemporaryDirectory() as folder:
        cv2.imwrite(f"{folder}/map.bmp", picture)
        return Sheet(Path(folder, "map.bmp"), WIDTH_MM)


def rendered(shared, chance):
    """The kind of case, the map, the frame, and the true fit if there is one."""
    paths = [*sorted(shared.glob("real/maps/*.jpg")), *sorted(shared.glob("scenes/maps/*/map.jpg"))[:2]]
    pictures = [read_picture(path, 2400) for path in paths]

    def case(kind, sheet, picture, tilt_deg, fits=True, **how):
        photo = photograph(picture, WIDTH_MM, tilt_deg, chance, **how)
        return kind, sheet, photo.frame, photo.homography if fits else None

    for picture, other in zip(pictures, pictures[1:] + pictures[:1], strict=True):
        sheet = sheet_of(picture)
        for tilt_deg in 50, 60, 70, 78:
            yield case(f"{tilt_deg}° from overhead", sheet, picture, tilt_deg)
        yield case("70°, close, any way up", sheet, picture, 70, closeness=1.7, roll_deg=90 * chance.integers(4))
        yield case("Another printing", sheet, reprinted(picture, chance), chance.uniform(0, 60))
        yield case("Another map, or mirrored", sheet, [other, picture[:, ::-1].copy()][chance.integers(2)], 20, False)
        yield case("Another map with a part in common", sheet, sharing_a_part(picture, other, 0.2), 20, False)
    boards = [tiled(pictures[4], 3, 3), tiled(pictures[0], 2, 1), two_headed(pictures[5]), chequered(16, 12)]
    for board in [*boards, read_picture(SCENARIOS / "two-bridges" / "board.png", 2400)]:
        sheet = sheet_of(board)
        for tilt_deg, closeness in (10, 1), (60, 1), (25, 2.5):
            yield case("Boards that repeat", sheet, board, tilt_deg, closeness=closeness)


def real(shared, chance):
    folder = shared / "real" / "pieces"
    sheet = Sheet(folder / "trains-map.jpg", 795)
    for name, truth in json.loads((folder / "truth.json").read_text())["photos"].items():
        if truth.get("role") == "reference":
            continue
        frame = read_picture(folder / name)
        if "corners" not in truth:
            yield "Photographs of another game", sheet, frame, None
            continue
        corners_mm = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]) * np.float32(sheet.size_mm)
        clicked = cv2.getPerspectiveTransform(corners_mm, np.float32(truth["corners"]))
        yield "Photographs", sheet, frame, clicked
        photo = photograph(frame, 900, 70, chance, blocks=0)
        to_mm = np.diag([900 / frame.shape[1]] * 2 + [1])
        yield "Photographs, warped to 70°", sheet, photo.frame, photo.homography @ to_mm @ clicked


def main(shared, seed):
    cv2.setNumThreads(1)
    chance, outcomes = np.random.default_rng(seed), defaultdict(list)
    for cases, within_mm in (rendered, RIGHT_WITHIN_MM), (real, CLICKED_WITHIN_MM):
        for kind, sheet, frame, truth in cases(shared, chance):
            started = time.process_time()
            try:
                found = place_photo(frame, sheet)
                miss_mm = np.inf if truth is None else worst_miss_mm(found, truth)
            except NeedsPoints:
                miss_mm = np.nan
            outcomes[kind].append((miss_mm, within_mm, time.process_time() - started))
            print(f"{kind}: {miss_mm:.1f}", file=sys.stderr)
    print("| Case | Pictures | Right | Asks for points | Wrong | Worst mm | Seconds each |")
    for kind, rows in outcomes.items():
        misses, within, seconds = np.transpose(rows)
        counts = len(rows), (misses <= within).sum(), np.isnan(misses).sum(), (misses > within).sum()
        print("|", kind, "|", " | ".join(map(str, counts)), f"| {np.fmax.reduce(misses):.1f} | {seconds.mean():.1f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0)
