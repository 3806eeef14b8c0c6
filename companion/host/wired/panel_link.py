"""The panel on the Pi's pins, wired to the game."""

import logging
import queue
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace

from companion.devices.panel import Panel, has_gpio
from companion.devices.statuses import Statuses
from companion.errors import Unavailable
from companion.files.devices import Pins
from companion.game.proposing.readings import DeviceStatus
from companion.host.host import Host
from companion.host.session import Session
from companion.host.wired.boards import Boards
from companion.host.wired.signals import Bell, attention_lamp, side_lamp
from companion.host.wired.turn_button import TurnButton

TICK_S = 0.05
RETRY_AFTER_S = 5.0
_CONNECTED = DeviceStatus("GPIO", "panel", connected=True)

_log = logging.getLogger(__name__)


class PanelLink:
    """With no pins in the file, or none on the machine, it does nothing and says nothing."""

    def __init__(
        self,
        host: Host,
        pins: Pins,
        read_table: Callable[[], None],
        on_status: Callable[[Sequence[DeviceStatus]], None],
    ) -> None:
        self._host, self._pins = host, pins
        self._button = TurnButton(host, read_table)
        self._statuses = Statuses({}, on_status)
        # The driver's thread must not wait for the game's, or clicks would be lost.
        self._touches: queue.SimpleQueue[Callable[[Boards], Boards]] = queue.SimpleQueue()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_open, name="panel", daemon=True)

    def start(self) -> None:
        if self._pins.fitted:
            self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join()

    def _keep_open(self) -> None:
        while not self._closing.is_set():
            try:
                if not has_gpio():
                    return
                with closing(Panel(self._pins)) as panel:
                    self._work(panel)
            except Exception as error:
                _log.debug("The panel failed", exc_info=True)
                problem = str(error) if isinstance(error, Unavailable) else f"{error!r}. Run `companion doctor`."
                self._show(replace(_CONNECTED, connected=False, problem=problem))
            self._closing.wait(RETRY_AFTER_S)

    def _work(self, panel: Panel) -> None:
        session, bell = self._host.session, Bell(self._host.session.timer)
        panel.listen(
            on_turn=self._press,
            on_click=lambda click: self._touches.put(lambda boards: boards.turned(click)),
            on_push=lambda: self._touches.put(lambda boards: replace(boards, pushes=boards.pushes + 1)),
        )
        while not self._closing.wait(TICK_S):
            if not self._touches.empty():
                self._host.call(self._take_touches)
            waiting = self._button.awaits_second_press
            reading: dict[str, object] = {"next_press": "confirms" if waiting else "reads"}
            self._show(replace(_CONNECTED, reading=reading, problem=self._button.problem))
            panel.show(side_lamp(session, "red"), side_lamp(session, "blue"), attention_lamp(session, waiting))
            if seconds := bell.beep_due_s():
                panel.beep(seconds)

    def _press(self) -> None:
        try:
            self._button.press()
        except Exception:  # It would end gpiozero's thread, and the button would be dead for the rest of the game.
            _log.exception("The turn button failed")

    def _take_touches(self, session: Session) -> None:
        with suppress(queue.Empty):
            while True:
                session.boards = self._touches.get_nowait()(session.boards)

    def _show(self, status: DeviceStatus) -> None:
        self._statuses.update({status.id: status})
