"""How soon a change reaches 50 streams, some stalled: `python -m benchmarks.streams [--rulings 500] [--plain]`.

The real server, on loopback. Half of the streams are the umpire's, whose view holds the rulings, and half the players'.
A delay runs from sending a note until its stream has been read, and unpacked, as far as that note.
"""

import argparse
import os
import socket
import statistics
import tempfile
import threading
import time
import zlib
from contextlib import ExitStack, suppress
from http.client import IncompleteRead
from pathlib import Path

from benchmarks.long_game import new_game, play, turns
from companion.host.opening import open_session
from tests.served import Served

SEATS = ("umpire", "red", "umpire", "blue")
BETWEEN_UPDATES_S, LOST_AFTER_S = 0.25, 10


class Reader(threading.Thread):
    def __init__(self, stream):
        super().__init__(daemon=True)
        self.stream, self.received = stream, 0
        self.awaited, self.arrived, self.arrived_at = None, threading.Event(), 0.0

    def run(self):
        with suppress(IncompleteRead):  # The server stops first.
            self._read()

    def _read(self):
        packed, unpacker, line = self.stream.getheader("Content-Encoding"), zlib.decompressobj(wbits=31), []
        while piece := self.stream.read1(1 << 20):
            self.received += len(piece)
            line.append(unpacker.decompress(piece) if packed else piece)
            if b"".join(one[-2:] for one in line[-2:]).endswith(b"\n\n"):
                if self.awaited and self.awaited in b"".join(line):
                    self.awaited, self.arrived_at = None, time.perf_counter()
                    self.arrived.set()
                line.clear()


def stalled(served, seat, path):
    """A phone that has gone to sleep: it asks, and never reads."""
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    link.connect(("127.0.0.1", served.port))
    link.sendall(
        f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {served.token(seat)}\r\n\r\n".encode()
    )
    return link


def delays_ms(served, readers, text):
    for reader in readers:
        reader.arrived.clear()
        reader.awaited = text.encode()
    sent = time.perf_counter()
    served.do("umpire", type="note", text=text, to=["red", "blue"])
    return [1000 * (one.arrived_at - sent if one.arrived.wait(LOST_AFTER_S) else LOST_AFTER_S) for one in readers]


def cpu_s(pid):
    ticks = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"streams": 50, "stalled": 10, "updates": 200, "rulings": 500, "pairs": 100}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--plain", action="store_true", help="without gzip, which the pages ask for")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        os.environ["COMPANION_HOME"] = scratch
        folder, script = new_game(Path(scratch), given.pairs), turns(given.pairs, rulings=given.pairs // 2)
        with open_session(folder) as session:
            while len(session.state.world.rulings) < given.rulings:
                play(session, next(script))
        served = stack.enter_context(Served(folder.path))
        path, seats = "/api/stream" + "?gzip" * (not given.plain), [SEATS[n % 4] for n in range(given.streams)]
        for seat in seats[: given.stalled]:
            stack.enter_context(stalled(served, seat, path))
        readers = [Reader(served.open(seat, path)) for seat in seats[given.stalled :]]
        for reader in readers:
            assert reader.stream.status == 200
            reader.start()
        delays, cpu_before = [], cpu_s(served.process.pid)
        for n in range(given.updates):
            time.sleep(BETWEEN_UPDATES_S)
            delays += delays_ms(served, readers, f"Update {n}.")
        cpu_ms = 1000 * (cpu_s(served.process.pid) - cpu_before) / given.updates
        view_kb = len(served.ask("umpire", "/api/view")[1]) / 1000
        sent_kb = max(one.received for one in readers) / (given.updates + 1) / 1000
    print(f"The umpire's view is {view_kb:,.0f} kB, and {sent_kb:,.0f} kB on the wire.")
    print(f"The server takes {cpu_ms:.0f} ms of CPU for an update of {given.streams} streams, {given.stalled} stalled.")
    median, late = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
    print(f"Of {len(delays):,} deliveries: median {median:.0f} ms, 95% within {late:.0f}, worst {max(delays):.0f}.")


if __name__ == "__main__":
    main()
