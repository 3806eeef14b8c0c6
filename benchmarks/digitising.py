"""The whole of `companion digitise`: python -m benchmarks.digitising ../shared scenes|pieced|hour [SCENE]

`scenes` and `pieced` score the game tier, with its scan and without. `hour` times an hour of 1080p video of 30 turns.
"""

import json
import math
import resource
import subprocess
import sys
import tempfile
import time
import tomllib
from collections import Counter
from fractions import Fraction
from pathlib import Path

import av
import cv2

from benchmarks.filming import film, played, spoiled
from companion.game.proposing.pieces import MARKER_KINDS

COMMAND = [sys.executable, "-m", "companion"]
FPS, CLIP_S, TURN_S, TURNS, TABLES = 30, 2, 120, 30, 3


def digitised(scene, sources, scratch, scan=True):
    truth, data, out = json.loads((scene / "truth.json").read_text()), scratch / scene.name, scratch / "out.json"
    kit = scene.parent / "kits" / truth["kit"] / "kit.toml"
    terms = ["--map-width-mm", str(truth["map_width_mm"]), "--kit", kit, "--data", data]
    terms += ["--map", scene.parent / "maps" / truth["map"] / "map.jpg"] if scan else []
    subprocess.run([*COMMAND, "digitise", *sources, *terms], check=True, stdout=subprocess.DEVNULL)
    subprocess.run([*COMMAND, "export", "--data", data, "--format", "json", "--out", out], check=True)
    sides = {
        one["name"]: one["side"] for one in tomllib.loads(kit.read_text())["piece"] if one["kind"] not in MARKER_KINDS
    }
    return truth["frames"], json.loads(out.read_text())["turns"], sides


def score(shared, scratch, scan, scenes="game-*"):
    """A position is right if a unit of its side is within 2 mm; a link, if that is the unit that the piece last was."""
    for scene in sorted((shared / "scenes").glob(scenes)):
        frames, turns, sides = digitised(scene, sorted(scene.glob("frame-*.jpg")), scratch, scan)
        counts, last = Counter(), {}
        for frame, turn in zip(frames, turns, strict=True):
            for piece in (one for one in frame["pieces"] if one["type"] in sides and not one["hidden"]):
                own = [one for one in turn["units"] if one["side"] == sides[piece["type"]]]
                near = [one for one in own if math.dist(*((at["x_mm"], at["y_mm"]) for at in (one, piece))) <= 2]
                counts["positions", bool(near)] += 1
                if near and piece["id"] in last:
                    counts[f"links {near[0]['provenance']['link']}", last[piece["id"]] == near[0]["id"]] += 1
                last |= {piece["id"]: near[0]["id"]} if near else {}
        figures = (
            f"{what}: {counts[what, True]} right, {counts[what, False]} wrong" for what in sorted(dict(counts.keys()))
        )
        print(scene.name, *figures, sep=" | ", flush=True)


def hour(shared, scratch):
    scene = shared / "scenes" / "game-prussian-2"
    tables = [cv2.resize(cv2.imread(str(scene / f"frame-{n:02}.jpg")), (1920, 1080)) for n in range(1, TABLES + 1)]
    options, clips = {"preset": "superfast", "b": 8_000_000, "g": FPS, "bf": 0, "sc_threshold": 0}, []
    for n, table in enumerate(tables):
        move = film(scratch / f"move-{n}.mp4", spoiled(played([tables[n - 1], table], 0, CLIP_S * FPS)), FPS, **options)
        rest = film(scratch / f"rest-{n}.mp4", spoiled([table] * CLIP_S * FPS), FPS, **options)
        clips += [move, *[rest] * (TURN_S // CLIP_S - 1)]
    video = joined(clips * (TURNS // TABLES), scratch / "hour.mp4")
    started = time.monotonic()
    _, turns, _ = digitised(scene, [video], scratch)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"{len(turns)} turns of {TURNS} from {video.stat().st_size / 1e9:.1f} GB: "
        f"{(used.ru_utime + used.ru_stime) / 60:.1f} processor minutes, "
        f"{(time.monotonic() - started) / 60:.1f} by the clock, {used.ru_maxrss / 1000:.0f} MB at the peak"
    )


def joined(clips, path):
    with av.open(str(path), "w") as whole:
        for number, clip in enumerate(clips):
            with av.open(str(clip)) as source:
                stream = source.streams.video[0]
                copy = whole.streams.video[0] if number else whole.add_stream_from_template(stream)
                for packet in (one for one in source.demux(stream) if one.size):
                    packet.pts = packet.dts = packet.pts + int(Fraction(number * CLIP_S) / stream.time_base)
                    packet.stream = copy
                    whole.mux(packet)
    return path


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        if sys.argv[2] == "hour":
            hour(Path(sys.argv[1]), Path(folder))
        else:
            score(Path(sys.argv[1]), Path(folder), sys.argv[2] == "scenes", *sys.argv[3:])
