"""The reader's speed beside the two baselines, on one core: `python -m benchmarks.recognition SHARED`.

Times are the processor's, so that other load matters little. Each is the least of a few runs, taken in turn.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import json
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from benchmarks.recognition_kits import draw_up
from companion.files.kit import read_kit
from companion.files.pictures import read_picture
from companion.sim.table import SimulatedTable
from companion.vision.naming.ledger import Ledger
from companion.vision.reader import TableReader

RUNS = 3
MAP_SIZE_MM = 841, 594
FRAME_PX = 3840, 2160


def ours(_, map_path, kit_path):
    reader = TableReader(map_path, MAP_SIZE_MM[0], read_kit(kit_path))
    ledger = Ledger(reader.pieces)
    return lambda frame: ledger.enter(reader.read(read_picture(frame), ledger.expected).reading)


def prototype(shared, map_path, kit_path):
    code = runpy.run_path(str(shared / "baselines/fit_scan.py"))
    sheet, kit = code["Sheet"](cv2.imread(str(map_path)), MAP_SIZE_MM[0]), code["load_kit"](kit_path)
    tracker = code["Tracker"]()
    return lambda frame: tracker.update(code["read_frame"](cv2.imread(str(frame)), sheet, kit))


def thresholds(shared, map_path, kit_path):
    code = runpy.run_path(str(shared / "baselines/hsv_scan.py"))
    size_px = [round(side * code["PPM"]) for side in MAP_SIZE_MM]
    sheet = cv2.resize(cv2.imread(str(map_path)), size_px, interpolation=cv2.INTER_AREA)
    known, kit = code["features"](sheet), code["load_kit"](str(kit_path))
    return lambda frame: code["detect"](code["rectify"](str(frame), sheet, known), sheet, kit)


def last_frame_s(prepare, shared, map_path, kit_path, frames):
    read = prepare(shared, map_path, kit_path)
    for frame in frames[:-1] if prepare is ours else ():
        read(frame)
    start = time.process_time()
    read(frames[-1])
    return time.process_time() - start


def compare(label, shared, map_path, kit_path, frames, readers=(ours, prototype, thresholds)):
    runs = [[last_frame_s(reader, shared, map_path, kit_path, frames) for reader in readers] for _ in range(RUNS)]
    report(label, np.min(runs, axis=0))


def report(label, seconds):
    gain = f"{seconds[1] / seconds[0]:8.1f}" if len(seconds) > 1 else ""
    print(f"{label:<36}", *(f"{each:10.2f}" for each in seconds), gain, flush=True)


def inputs(scene):
    truth = json.loads((scene / "truth.json").read_text())
    frames = [scene / frame["file"] for frame in truth["frames"]]
    return scene.parent / "maps" / truth["map"] / "map.jpg", scene.parent / "kits" / truth["kit"] / "kit.toml", frames


def rendered(map_path, kit_path, folder):
    """Frames of 80 pieces, of the same with ten moved, and of 800."""
    kit, random = read_kit(kit_path), np.random.default_rng(0)
    table = SimulatedTable(map_path, MAP_SIZE_MM[0], kit, frame_px=FRAME_PX)
    first = draw_up(kit, MAP_SIZE_MM, 80, random)
    tables = first, draw_up(kit, MAP_SIZE_MM, 90, random, first)[10:], draw_up(kit, MAP_SIZE_MM, 800, random)
    for number, blocks in enumerate(tables):
        (folder / f"{number}.jpg").write_bytes(table.photograph(blocks))
    return [folder / f"{number}.jpg" for number in range(len(tables))]


def whole_run(command, scene):
    """The seconds and the peak megabytes of a scan, start-up included."""
    map_path, kit_path, frames = inputs(scene)
    options = ["--map", map_path, "--map-width-mm", str(MAP_SIZE_MM[0]), "--kit", kit_path, "--json"]
    scan = subprocess.Popen(
        [*command, "scan", *frames, *options, "--empty", scene / "empty.jpg"], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(scan.pid, 0)
    if status:
        sys.exit(f"{command[-1]} failed on {scene}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(shared):
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    cv2.setNumThreads(1)
    print(f"{'':<36} {'ours, s':>10} {'prototype':>10} {'thresholds':>10} {'gain':>8}")
    rigs, games = (sorted((shared / "scenes").glob(f"{tier}-*")) for tier in ("rig", "game"))
    # A child's peak memory is never less than its parent's was, so these come first.
    commands = [[Path(sys.executable).with_name("companion")]]
    commands += [[sys.executable, shared / "baselines" / name] for name in ("fit_scan.py", "hsv_scan.py")]
    report("game tier, with start-up", np.sum([[whole_run(each, game)[0] for each in commands] for game in games], 0))
    print(f"{'peak MB, two 4K frames':<36}", *(f"{whole_run(each, rigs[0])[1]:10.0f}" for each in commands))
    for scene in rigs:
        map_path, kit_path, frames = inputs(scene)
        name = kit_path.parent.name
        compare(f"{name}: first 4K frame", shared, map_path, kit_path, frames[:1])
        with tempfile.TemporaryDirectory() as folder:
            first, moved, crowded = rendered(map_path, kit_path, Path(folder))
            compare(f"{name}: ten of 80 moved", shared, map_path, kit_path, [first, moved])
            compare(f"{name}: 80 pieces", shared, map_path, kit_path, [first], [ours])
            compare(f"{name}: 800 pieces", shared, map_path, kit_path, [crowded], [ours])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
