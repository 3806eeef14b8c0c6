"""kill -9, while commands, backups and snapshots are being written and while the game is being opened."""

import http.client
import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count

from companion.host.opening import open_session
from companion.store.recovery.snapshot import snapshot_path
from tests.faults.evening import FIRE, replayed_whole, rounds
from tests.served import Served, wait_for

EAGER = """from companion.store.recovery import safekeeping
safekeeping.EVENTS_BETWEEN_SNAPSHOTS, safekeeping.BACKUP_WITHIN_S = 5, 0
from companion.cli import main
main()"""
UMPIRES_ROUND = [
    {"type": "hold"},
    {"type": "place", "unit": "b1", "x_mm": 124, "y_mm": 200, "facing_deg": 270},
    FIRE,
    {"type": "roll", "values": [3]},
    {"type": "release"},
    {"type": "undo"},
    {"type": "advance", "turns": 1},
]


class Sender:
    """Like a page, it sends a command that got no answer again, under the same id."""

    def __init__(self, seat, commands):
        self.seat, self.answered = seat, []
        self._commands = (command | {"id": str(n)} for n, command in enumerate(commands))
        self._next = next(self._commands)

    def send(self, served):
        status, body = served.ask(self.seat, "/api/commands", self._next)
        assert status in (200, 429), body
        if status == 200:
            self.answered.append(self._next)
            self._next = next(self._commands)
        return status == 200

    def send_until_cut_off(self, served, going):
        with suppress(OSError, http.client.HTTPException):
            while True:
                self.send(served)
                going.set()


def test_whenever_it_is_killed_each_answered_command_is_there_once(folder):
    chance, command = random.Random(1824), [sys.executable, "-c", EAGER]
    senders = [
        Sender("umpire", (one for _ in count() for one in UMPIRES_ROUND)),
        *(Sender(seat, ({"type": "note", "text": f"Note {n}"} for n in count())) for seat in ("red", "blue")),
    ]
    with Served(folder.path, command=command) as served, ThreadPoolExecutor() as pool:
        for kill in range(rounds(quickly=4)):
            going = threading.Event()
            sending = [pool.submit(one.send_until_cut_off, served, going) for one in senders]
            going.wait(60)
            time.sleep(chance.uniform(0, 0.4))
            served.kill()
            for one in sending:
                one.result()
            started = time.monotonic()
            served.start()
            if kill % 4 == 3:  # The game is opened in the last part of a start.
                moment_s = (time.monotonic() - started) * chance.uniform(0.7, 1)
                served.kill()
                with subprocess.Popen([*command, "serve", "--data", folder.path, "--host=127.0.0.1", "--port=0"]) as it:
                    time.sleep(moment_s)
                    it.kill()
                served.start()
        for one in senders:
            wait_for(lambda one=one: one.send(served))
        wait_for(snapshot_path(folder).exists)

    with closing(folder.open_log()) as log:
        logged = [(record.seat, log.stored(record.seq)[1], record.command["type"]) for record in log.records(after=1)]
    for one in senders:
        assert [row[1:] for row in logged if row[0] == one.seat] == [(it["id"], it["type"]) for it in one.answered]
    with open_session(folder) as session:
        assert session.state == replayed_whole(folder)
    assert not list(folder.path.glob("damaged-*"))
