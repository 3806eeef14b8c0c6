"""What it costs to find the map in a frame: `python -m benchmarks.registration SCENES`. Processor time, one core."""

import json
import sys
import time
from pathlib import Path

import cv2

from companion.files.pictures import read_picture
from companion.vision.placing.registration import USUAL_MAP_PX, register
from companion.vision.placing.sheet import Sheet

REPEATS = 5


def least_s(work, *args):
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        work(*args)
        times.append(time.process_time() - start)
    return min(times)


def main(scenes):
    cv2.setNumThreads(1)
    for path in sorted(scenes.glob("rig-*/truth.json")):
        truth = json.loads(path.read_text())
        sheet = Sheet(scenes / "maps" / truth["map"] / "map.jpg", truth["map_width_mm"])
        sheet.landmarks(USUAL_MAP_PX)
        first, second = (read_picture(path.parent / frame["file"]) for frame in truth["frames"][:2])
        known = register(first, sheet)
        print(
            f"{path.parent.name}: a first frame {least_s(register, first, sheet):.3f} s,",
            f"the next {least_s(register, second, sheet, [known]):.3f} s,",
            f"straightening {least_s(known.warp.straighten, second):.3f} s",
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
