"""Time and memory for finding the rests of a 1080p video: python -m benchmarks.video ../shared [MINUTES] [FOLDER]

Four turns of the game tier are filmed by a shaking camera, with an arm in motion for half of the time, and the clip is
looped to the length asked for. Clips are kept in FOLDER, if one is given, since encoding them is slow.
"""

import multiprocessing
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import cv2
import psutil

from benchmarks.filming import film, looped, played, spoiled
from companion.vision.past.rests import rests

FPS, TURN_S, FRAMES = 30, 6, (1, 2, 3, 4)
CAMERAS = {
    "As from a phone: 17 Mbit/s, a key frame each second": {"b": 17_000_000, "g": FPS, "bf": 0, "sc_threshold": 0},
    "As from an editor: 8 Mbit/s, a key frame in 8 s": {"b": 8_000_000, "g": 8 * FPS, "bf": 3},
}


def watch(path):
    process, peak = psutil.Process(), 0

    def weigh(_):
        nonlocal peak
        peak = max(peak, process.memory_info().rss)

    clocks = time.process_time, time.thread_time, time.monotonic
    started = [clock() for clock in clocks]
    found = sum(1 for _ in rests(path, progress=weigh))
    return found, [clock() - then for clock, then in zip(clocks, started, strict=True)], peak / 1e6


def main(shared, minutes, folder):
    scene = shared / "scenes" / "game-prussian-2"
    tables = [cv2.resize(cv2.imread(str(scene / f"frame-{n:02}.jpg")), (1920, 1080)) for n in (*FRAMES, FRAMES[0])]
    clip_s, half = len(FRAMES) * TURN_S, FPS * TURN_S // 2
    times = round(60 * minutes / clip_s)
    print(
        "| Video | Rests | Found | Processor minutes an hour | Of those, in the main thread | By the clock | Peak MB |"
    )
    for number, (name, options) in enumerate(CAMERAS.items()):
        if not (clip := folder / f"clip-{number}.mp4").exists():
            frames = spoiled(islice(played(tables, half, half), clip_s * FPS), shake_px=4)
            film(clip, frames, FPS, preset="superfast", **options)
        video = looped(clip, folder / "video.mp4", times)
        with multiprocessing.get_context("spawn").Pool(1) as apart:
            found, seconds, peak_mb = apart.apply(watch, [video])
        video.unlink()
        hourly = 60 / (times * clip_s)
        figures = times * len(FRAMES), found, *(f"{each * hourly:.1f}" for each in seconds), round(peak_mb)
        print("|", name, "|", " | ".join(map(str, figures)), "|", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), float(sys.argv[2]) if sys.argv[2:] else 60, Path([*sys.argv[3:], scratch][0]))
