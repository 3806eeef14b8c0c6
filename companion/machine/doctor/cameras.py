"""Cameras: a picture is taken from each one that is named or approved, and the rest are only listed."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator

from companion.devices.cameras.names import name_cameras
from companion.devices.listing import identity, list_cameras
from companion.host.wired.wiring import Wiring
from companion.machine.doctor.finding import Finding, fault

ANSWER_WITHIN_S = 60.0
FEWEST_TABLE_PX = 1900
"""On the longer side. Below it, an 8 mm block on an A1 map is under 13 px."""
DARKEST, BRIGHTEST = 25, 245
"""The picture's median grey, out of 255."""


def check_cameras(wiring: Wiring) -> Iterator[Finding]:
    sources = [*wiring.cameras, *filter(None, [wiring.dice_camera])]
    for name, source in name_cameras(sources).items():
        yield _try(name, source, sees_the_table=source in wiring.cameras)
    known = set(map(identity, sources))
    others = [f"{found.source} ({found.title})" for found in list_cameras() if identity(found.source) not in known]
    if others:
        detail = f"Not approved, and so not opened: {'; '.join(others)}."
        yield Finding("cameras", "note", detail, "Test one with --camera SOURCE.")
    elif not sources:
        yield Finding("cameras", "note", "None is named, approved or plugged in.")


def _try(name: str, source: str, sees_the_table: bool) -> Finding:
    try:
        # A driver can hang or crash, and FFmpeg prints a stream's password: hence a child process, and no stderr.
        done = subprocess.run(
            [sys.executable, "-P", "-m", "companion.machine.doctor.camera_probe"],
            input=json.dumps(source).encode(),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=dict(os.environ) | {"PYTHONPATH": os.pathsep.join(sys.path)},
            timeout=ANSWER_WITHIN_S,
            check=True,
        )
    except subprocess.SubprocessError:
        return Finding("cameras", "fault", f"{name}: its driver hung or crashed.", "Try another cable or socket.")
    seen = json.loads(done.stdout.splitlines()[-1])
    if "problem" in seen:
        return fault("cameras", f"{name}: {seen['problem']}")
    picture = f"{name} gives {seen['width_px']} × {seen['height_px']} pixels"
    if seen["grey"] < DARKEST:
        return Finding("cameras", "warning", f"{picture}, nearly black.", "Uncover the lens, and light the table.")
    if seen["grey"] > BRIGHTEST:
        return Finding("cameras", "warning", f"{picture}, nearly white.", "Dim the lamps, or lower the exposure.")
    if sees_the_table and max(seen["width_px"], seen["height_px"]) < FEWEST_TABLE_PX:
        cure = "Use a camera of 1080p at the least, and better 4K, with no hub between it and the computer."
        return Finding("cameras", "warning", f"{picture}, too few for small blocks.", cure)
    return Finding("cameras", "ok", f"{picture}.")
