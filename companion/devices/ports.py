"""The serial ports that the user has named or approved: a thread for each, which reopens its port for ever."""

import errno
import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import serial

from companion.devices.asking import Want
from companion.devices.conversation import Conversation
from companion.devices.lighting import MOST_LIGHTS, Light
from companion.devices.lines import BAUD, LineReader
from companion.devices.listing import lasting_port
from companion.devices.statuses import Statuses
from companion.errors import Unavailable
from companion.game.proposing.readings import DeviceStatus, Throw

READ_FOR_S = 0.02
WRITE_WITHIN_S = 2.0
REOPEN_AFTER_S = 0.5
CLOSE_WITHIN_S = 2.0

_IN_USE = "Another program is using the port. Close that program."
_PROBLEMS: dict[int | None, str] = {
    errno.ENOENT: "There is no such port. Plug the device in, or check the port's name.",
    errno.EACCES: "Permission denied. Close any program that has the port; on Linux, join the group `dialout` "
    "and log in again.",
    errno.EBUSY: _IN_USE,
    errno.EAGAIN: _IN_USE,
}

_log = logging.getLogger(__name__)


class SerialPorts:
    """`on_throw` must return only once the roll is on disk. It may be given the same roll more than once."""

    def __init__(
        self, on_throw: Callable[[Throw], None], on_status: Callable[[tuple[DeviceStatus, ...]], None]
    ) -> None:
        self.dropped_lines: Counter[str] = Counter()
        """How many torn, damaged or overlong lines have come from each port."""
        self._on_throw = on_throw
        self._statuses = Statuses({}, on_status)
        self._want = Want()
        self._lights: tuple[Light, ...] = ()
        self._open: dict[str, tuple[threading.Thread, threading.Event]] = {}

    def use(self, ports: Sequence[str]) -> None:
        """Talk to just these. One that is already in use is not disturbed. One thread at a time may call this."""
        for port in self._stop([port for port in self._open if port not in ports]):
            self._statuses.forget(port)
        for port in ports:
            if port not in self._open:
                stop = threading.Event()
                thread = threading.Thread(target=self._keep_open, args=(port, stop), name=f"serial {port}", daemon=True)
                self._open[port] = thread, stop
                self._statuses.update({port: DeviceStatus(port, "serial", connected=False)})
                thread.start()

    def want(self, request: str | None, dice: int) -> None:
        """Ask every tray for dice, in place of what was asked before; `(None, 0)` for none. Never blocks."""
        want = Want(request, dice) if request is not None and dice > 0 else Want()
        if (want.request, want.pockets) != (self._want.request, self._want.pockets):
            self._want = want

    def light(self, lights: Sequence[Light]) -> None:
        """Have every pegboard show just these, now and whenever it comes back. Never blocks."""
        self._lights = tuple(lights[:MOST_LIGHTS])

    def close(self) -> None:
        self._stop(list(self._open))

    def _stop(self, ports: list[str]) -> list[str]:
        stopping = [self._open.pop(port) for port in ports]
        for _, stop in stopping:
            stop.set()
        for thread, _ in stopping:
            thread.join(CLOSE_WITHIN_S)
        return ports

    def _keep_open(self, port: str, stop: threading.Event) -> None:
        last, lasting = DeviceStatus(port, "serial", connected=False), None
        while not stop.is_set():
            try:
                name = lasting if lasting and Path(lasting).exists() else port
                with serial.serial_for_url(
                    name, BAUD, timeout=READ_FOR_S, write_timeout=WRITE_WITHIN_S, exclusive=True
                ) as link:
                    lasting = lasting_port(name)
                    for last in self._talk(port, link, stop):
                        self._show(port, last, stop)
            except Exception as error:  # A vanishing port also raises termios.error, which is no OSError.
                _log.debug("Lost %s", port, exc_info=True)
                self._show(port, DeviceStatus(last.id, last.kind, False, problem=f"{port}: {_in_words(error)}"), stop)
            stop.wait(REOPEN_AFTER_S)

    def _talk(self, port: str, link: serial.Serial, stop: threading.Event) -> Iterator[DeviceStatus]:
        lines, dropped_before = LineReader(), self.dropped_lines[port]
        conversation = Conversation(lines, self._on_throw, time.monotonic())
        while not stop.is_set():
            if said := conversation.say(self._want, time.monotonic(), self._lights):
                link.write(said)
            # Asking for more than has come would wait out the whole timeout, with a roll in hand.
            conversation.hear(link.read(max(1, link.in_waiting)), time.monotonic())
            self.dropped_lines[port] = dropped_before + lines.dropped
            if conversation.status:
                yield conversation.status
        link.write(conversation.goodbye(time.monotonic()))

    def _show(self, port: str, status: DeviceStatus, stop: threading.Event) -> None:
        if not stop.is_set():
            self._statuses.update({port: status})


def _in_words(error: Exception) -> str:
    if isinstance(error, Unavailable):
        return str(error)
    general = "The port does not work. Check its name, and plug the device in again."
    return _PROBLEMS.get(error.errno, general) if isinstance(error, OSError) else general
