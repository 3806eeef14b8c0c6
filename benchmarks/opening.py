"""How long a long game takes to open: `python -m benchmarks.opening [--events 100000] [--pairs 50]`.

Twelve turns are played through the real session, and their records repeated. The game is opened in a fresh process: as
it was closed, as kill -9 leaves it at worst (the most records since a snapshot), and with no snapshot.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import count
from pathlib import Path

from benchmarks.long_game import new_game, play, turns
from companion.game.truth.events import LetterSet
from companion.host.opening import open_session
from companion.store.recovery.safekeeping import EVENTS_BETWEEN_SNAPSHOTS
from companion.store.recovery.snapshot import snapshot_path

TURNS_PLAYED = 12
OPENER = """import sys, time
from pathlib import Path
from companion.host.host import Host
from companion.host.opening import open_session
from companion.store.folder import GameFolder
imported, wall = time.process_time(), time.perf_counter()
with open_session(GameFolder(Path(sys.argv[1]))) as session:
    Host(session)
    cpu, wall = time.process_time() - imported, time.perf_counter() - wall
    print(f"{cpu:.2f} s of CPU, {wall:.2f} s by the clock, after {imported:.2f} s of CPU for imports")"""


def repeated(stretch, seq):
    """Each time its dispatches are new ones, so that the game grows as a real one does."""
    for lap in count():
        for record in stretch:
            events = (
                one.but(letter=one.letter.but(id=f"{lap}/{one.letter.id}")) if isinstance(one, LetterSet) else one
                for one in record.events
            )
            yield record.but(seq=(seq := seq + 1), events=tuple(events))


def lengthen(folder, more, events):
    """The game is then opened and closed, which leaves its snapshot and backups."""
    added = []
    while events > 0:
        added.append(next(more))
        events -= len(added[-1].events)
    with closing(folder.open_log()) as log:
        log.extend(added)
    with open_session(folder):
        return [len(record.events) for record in added]


def opened(folder):
    return subprocess.check_output([sys.executable, "-c", OPENER, folder.path], text=True).strip()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--pairs", type=int, default=50, help="units a side, up to 105")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["COMPANION_HOME"] = scratch
        folder, script = new_game(Path(scratch), given.pairs), turns(given.pairs)
        with open_session(folder) as session:
            for _ in range(TURNS_PLAYED):
                play(session, next(script))
        with closing(folder.open_log()) as log:
            played = list(log.records())
        more, made = repeated(played[1:], len(played)), [len(record.events) for record in played]
        made += lengthen(folder, more, given.events - sum(made) - EVENTS_BETWEEN_SNAPSHOTS)
        older = shutil.copy(snapshot_path(folder), Path(scratch, "older"))
        made += lengthen(folder, more, EVENTS_BETWEEN_SNAPSHOTS)
        log_mb, snapshot_mb = (path.stat().st_size / 1e6 for path in (folder.log_path, snapshot_path(folder)))
        print(f"{sum(made):,} events in {len(made):,} records: log {log_mb:.0f} MB, snapshot {snapshot_mb:.1f} MB")
        print(f"  as it was closed:   {opened(folder)}")
        shutil.copy(older, snapshot_path(folder))
        print(f"  killed, at worst:   {opened(folder)}")
        snapshot_path(folder).unlink()
        print(f"  with no snapshot:   {opened(folder)}")
        with closing(folder.open_log()) as log:
            started = time.process_time()
            log.seats()
        print(f"  listing its seats:  {time.process_time() - started:.2f} s of CPU")


if __name__ == "__main__":
    main()
