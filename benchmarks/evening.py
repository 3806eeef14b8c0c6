"""The server's memory and disk over a long evening: `python -m benchmarks.evening [--hours 8]`. Linux only.

The real server is sent, as fast as it takes them, an hour's worth at a time: 45 turns of 16 commands, 30 pictures of
the table and 6 photos of paper notes, while each seat's stream is opened, read and dropped again.
"""

import argparse
import os
import tempfile
import threading
import time
from contextlib import suppress
from http.client import IncompleteRead
from pathlib import Path

import cv2
import numpy as np

from benchmarks.long_game import new_game, turns
from tests.served import Served
from tests.vision.tables import printed_map, saved, table_of

PAIRS = 30


def drain(stream):
    with stream, suppress(OSError, IncompleteRead):
        until = time.monotonic() + 5
        while time.monotonic() < until and stream.read1(1 << 20):
            pass


def send(served, seat, path, body):
    while (reply := served.ask(seat, path, body))[0] == 429:
        time.sleep(0.1)
    assert reply[0] in (200, 409), reply


def memory_mb(pid):
    """Of the process, and of its children."""
    status = Path(f"/proc/{pid}/status").read_text()
    children = [int(one) for task in Path(f"/proc/{pid}/task").iterdir() for one in _listed(task / "children")]
    return int(status.partition("VmRSS:")[2].split()[0]) / 1000, sum(sum(memory_mb(one)) for one in children)


def _listed(path):
    with suppress(FileNotFoundError):
        return path.read_text().split()
    return []


def size_mb(folder, pattern):
    return sum(path.stat().st_size for path in folder.rglob(pattern) if path.is_file()) / 1e6


def noisy_jpeg(pixels, noise):
    return cv2.imencode(".jpg", cv2.add(pixels, noise.integers(0, 6, pixels.shape, np.uint8)))[1].tobytes()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"hours": 8, "turns": 45, "pictures": 30, "photos": 6}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    given, noise = parser.parse_args(), np.random.default_rng(1824)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["COMPANION_HOME"] = os.environ["TMPDIR"] = name
        map_path = saved(printed_map(), scratch / "map.png")
        folder, script, frame = new_game(scratch, PAIRS, map_path), turns(PAIRS), table_of(map_path, 600).frame([])
        print("hour  server MB  camera's child MB  log MB  write-ahead MB  photos MB  all on disk MB")
        with Served(folder.path) as served:
            for hour in range(1, given.hours + 1):
                for seat in served.seats:
                    threading.Thread(target=drain, args=[served.open(seat, "/api/stream?gzip")], daemon=True).start()
                for _ in range(given.turns):
                    for seat, command in next(script):
                        send(served, seat, "/api/commands", command)
                for _ in range(given.pictures):
                    send(served, "umpire", "/api/frames", noisy_jpeg(frame, noise))
                for _ in range(given.photos):
                    send(served, "umpire", "/api/notes", noisy_jpeg(cv2.resize(frame, (4000, 3000)), noise))
                server, child = memory_mb(served.process.pid)
                log, wal, photos, whole = (size_mb(scratch, one) for one in ("game.sqlite", "*-wal", "notes/*", "*"))
                print(
                    f"{hour:4}{server:11.0f}{child:19.0f}{log:8.1f}{wal:16.1f}{photos:11.1f}{whole:16.1f}", flush=True
                )


if __name__ == "__main__":
    main()
