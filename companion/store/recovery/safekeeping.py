"""Opens a game for play, mending it if need be, and keeps up its backups and snapshot on a thread of its own."""

import errno
import logging
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial

from companion.game.truth.events import Record
from companion.game.truth.state import State, blank, replayed
from companion.store.folder import GameFolder
from companion.store.log import Log
from companion.store.recovery.auto_backup import AutoBackups, Reached
from companion.store.recovery.damage import Damaged
from companion.store.recovery.mending import mend
from companion.store.recovery.snapshot import read_snapshot, write_snapshot

BACKUP_WITHIN_S = 30.0
EVENTS_BETWEEN_SNAPSHOTS = 5000
EVENTS_WORTH_A_LAST_SNAPSHOT = 500
LEFT_FOR_THE_LOG_BYTES = 10_000_000

_log = logging.getLogger(__name__)


class Safekeeping:
    """Whoever makes one holds the folder's lock."""

    def __init__(self, folder: GameFolder) -> None:
        self._folder, self._backups = folder, AutoBackups(folder)
        self._events = self._events_at_snapshot = 0
        self.restored: str | None = None
        """What was damaged and what is lost, if the log had to be restored."""
        try:
            self._read()
        except Damaged as damage:
            self.restored = mend(folder, damage)
            _log.warning("%s", self.restored)
            self._read()
        self._true = dict.fromkeys(self._backups.copies, False)
        self._failing: set[str] = set()
        self._woken, self._closed = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name="safekeeping", daemon=True)

    def start(self) -> None:
        self._woken.set()
        self._thread.start()

    def follow(self, record: Record, state: State) -> None:
        """Is told of each record once it is on disk. It never blocks."""
        self.state = state
        self._events += len(record.events)
        self._woken.set()

    def close(self) -> None:
        self._closed = True
        self._woken.set()
        self._thread.join()

    def _read(self) -> None:
        with closing(Log.open(self._folder.log_path, read_only=True)) as log:
            log.check()
            self._backups.check(log)
            self.game = self._folder.game(log)
            self.state = read_snapshot(self._folder, log) or blank(self.game)
            for record in log.records(after=self.state.seq):
                self.state = replayed(self.state, [record])
                self._events += len(record.events)

    def _run(self) -> None:
        saved, saved_at, closing_down = None, 0.0, False
        while not closing_down:
            self._woken.wait(None if saved is self.state else max(saved_at + BACKUP_WITHIN_S - time.monotonic(), 0))
            self._woken.clear()
            closing_down, events, state = self._closed, self._events, self.state
            self._attempt("note of the turn", partial(self._backups.note, Reached.of(state)))
            overdue = closing_down or time.monotonic() >= saved_at + BACKUP_WITHIN_S
            if saved is None or _is_a_landmark(saved, state) or (overdue and saved is not state):
                self._attempt("automatic backup", self._back_up)
                saved, saved_at = state, time.monotonic()
            enough = EVENTS_WORTH_A_LAST_SNAPSHOT if closing_down else EVENTS_BETWEEN_SNAPSHOTS
            if events - self._events_at_snapshot >= enough:
                self._attempt("snapshot", partial(self._take_snapshot, state))
                self._events_at_snapshot = events

    def _back_up(self) -> None:
        self._check_room()
        with closing(Log.open(self._folder.log_path, read_only=True)) as log:
            for copy, known_true in self._true.items():
                self._true[copy] = False
                if known_true or self._backups.is_true(copy, log):
                    self._backups.catch_up(copy)
                else:
                    # A log that has been damaged in play must not take the place of a good backup.
                    log.check()
                    self._backups.check(log)
                    self._backups.remake(copy, self._folder.log_path)
                self._true[copy] = True

    def _take_snapshot(self, state: State) -> None:
        self._check_room()
        with closing(Log.open(self._folder.log_path, read_only=True)) as log:
            write_snapshot(self._folder, log, state)

    def _check_room(self) -> None:
        if shutil.disk_usage(self._folder.path).free < self._folder.log_path.stat().st_size + LEFT_FOR_THE_LOG_BYTES:
            raise OSError(errno.ENOSPC, "The disk is nearly full")

    def _attempt(self, what: str, work: Callable[[], None]) -> None:
        """The game goes on without it. A failure is told once, until it has worked again."""
        try:
            work()
            self._failing.discard(what)
        except Exception as error:
            if what not in self._failing:
                _log.warning("The game's %s could not be written: %s", what, getattr(error, "strerror", error))
            self._failing.add(what)


def _is_a_landmark(saved: State, state: State) -> bool:
    return state.world.clock.turn != saved.world.clock.turn or state.seats is not saved.seats
