"""A short past game, photographed on the simulated table."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from subprocess import CompletedProcess
from unittest.mock import patch

import pytest
from PIL import ExifTags, Image

from companion.cli import main
from tests.vision.tables import WIDTH_MM, at, printed_map, saved, table_of

RED, HORSE, BLUE, GUNS = "red-half-battalion", "red-squadron", "blue-half-battalion", "blue-battery"
TURNS = [
    [(RED, at(80, 90)), (HORSE, at(90, 200)), (BLUE, at(330, 100, 270)), (GUNS, at(340, 210, 270))],
    [(RED, at(120, 90)), (HORSE, at(90, 200)), (BLUE, at(300, 110, 270)), (GUNS, at(340, 210, 270))],
    [(RED, at(160, 100)), (HORSE, at(150, 220)), (BLUE, at(300, 110, 270))],
]
NAMES = ["Turn 1.JPG", "turn 2.jpg", "Turn 10.JPG"]


@cache
def photograph(base):
    """Gives the map's scan, and a folder of photos that say where on earth they were taken."""
    (folder := base / "past-game").mkdir()
    scan, photos = saved(printed_map(), folder / "map.png"), folder / "photos"
    photos.mkdir()
    table = table_of(scan)
    for name, blocks in zip(NAMES, TURNS, strict=True):
        exif = Image.Exif()
        exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (52.0, 31.0, 12.0)
        Image.open(io.BytesIO(table.photograph(blocks))).save(photos / name, "JPEG", quality=92, exif=exif)
    return scan, photos


def companion(*args):
    """In this process, which has OpenCV loaded already."""
    argv, out, err = ["companion", *map(str, args)], io.StringIO(), io.StringIO()
    with (
        patch("sys.argv", argv),
        patch.dict("os.environ"),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return CompletedProcess(argv, ended.value.code, out.getvalue(), err.getvalue())


def terms(scan):
    return "--map", scan, "--map-width-mm", WIDTH_MM, "--kit", "prussian"


def exported(data):
    out = data.parent / "out.json"
    done = companion("export", "--data", data, "--format", "json", "--out", out)
    assert done.returncode == 0, done.stderr
    return json.loads(out.read_text("utf-8"))
