"""The one thread that owns the game. Commands, readings, rolls and the timer all reach it through one queue."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from companion.errors import Unavailable
from companion.game.knowing.knowledge import Knowledge
from companion.game.seats import Seat
from companion.host.board import Board
from companion.host.session import Session

T = TypeVar("T")
log = logging.getLogger(__name__)


class Host:
    def __init__(self, session: Session) -> None:
        self.session = session
        """Other threads may read its attributes, whose values never change in place. To act, they use `call`."""
        self.board = Board({name: session.view(seat) for name, seat in session.game.seats.items()})
        self.heard_at = dict.fromkeys(session.game.seats, time.monotonic())
        """When each seat last learnt anything."""
        self.after_change: Callable[[Session], None] = lambda session: None
        self._posted = session.state.knowledge
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._open = threading.Lock()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="game", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        with self._open:
            self._closed = True
            self._jobs.put(None)
        self._thread.join()
        self.board.open = False

    def submit(self, seat: Seat, body: object) -> None:
        self.call(lambda session: session.submit(seat, body))

    def call(self, job: Callable[[Session], T]) -> T:
        """Runs `job` on the game's thread, and returns once every view shows what it did."""
        outcome: Future[T] = Future()
        with self._open:
            if self._closed:
                raise Unavailable("The game is being closed. Send that again when it is open.")
            self._jobs.put(lambda: self._do(job, outcome))
        return outcome.result()

    def _run(self) -> None:
        while True:
            try:
                job = self._jobs.get(timeout=self.session.timer.seconds_to_wait())
            except queue.Empty:
                job = self._keep_time
            if job is None:
                return
            job()

    def _keep_time(self) -> None:
        outcome: Future[None] = Future()
        self._do(Session.keep_time, outcome)
        if error := outcome.exception():
            log.error("The timer is paused, because the phase could not end: %s", error)

    def _do(self, job: Callable[[Session], T], outcome: Future[T]) -> None:
        try:
            result = job(self.session)
            self._publish()
        except Exception as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(result)

    def _publish(self) -> None:
        self.session.boards = self.session.boards.following(self.session.state, self.session.devices)
        knowledge = self.session.state.knowledge
        for name, seat in self.session.game.seats.items():
            if seat.role != "player" or knowledge[name] is not self._posted.get(name):
                self.board.post(name, self.session.view(seat))
            if name not in self._posted or _has_heard(name, self._posted[name], knowledge[name]):
                self.heard_at[name] = time.monotonic()
        self._posted = knowledge
        self.after_change(self.session)


def _has_heard(seat: str, before: Knowledge, after: Knowledge) -> bool:
    told = any(report.author != seat for report in after.reports if report.n >= before.next_report())
    return told or after.trails is not before.trails or after.situation is not before.situation
