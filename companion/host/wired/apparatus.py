"""The cameras, serial ports and panel, wired to the game."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.devices.ports import SerialPorts
from companion.errors import BadInput, Unavailable
from companion.game.proposing.readings import DeviceStatus, Throw
from companion.host.eye import DiceWatch, Eye, Look
from companion.host.host import Host
from companion.host.session import Session
from companion.host.wired import approvals
from companion.host.wired.panel_link import PanelLink
from companion.host.wired.wiring import Wiring
from companion.store.folder import GameFolder


class Apparatus:
    def __init__(self, host: Host, folder: GameFolder, named: Wiring) -> None:
        self.look: Look | None = None
        """The latest picture."""
        self._host, self._folder, self._named = host, folder, named
        self._statuses: dict[str, Sequence[DeviceStatus]] = {"file": (), "cameras": (), "ports": (), "panel": ()}
        self._wiring = self._wiring_now()
        self.eye = self._new_eye()
        self._ports = SerialPorts(self._on_throw, partial(self._on_status, "ports"))
        self._panel = PanelLink(host, self._wiring.pins, self._read_table, partial(self._on_status, "panel"))
        self._changing = threading.Lock()
        self._closed = False

    def start(self) -> None:
        self._host.after_change = self._follow
        self._host.call(self._follow)  # A ruling may have been waiting since before a restart.
        self._ports.use(self._wiring.ports)
        self.eye.start()
        self._panel.start()

    def offers(self) -> list[approvals.Offer]:
        return approvals.offers(self._named)

    def choose(self, offer_id: str, use: approvals.Use | None) -> None:
        """Approves or forgets a device, and opens or closes it. A change of camera starts all cameras afresh."""
        with self._changing:
            if self._closed:
                raise Unavailable("The game is being closed. Choose the device again when one is open.")
            approvals.choose(self._named, offer_id, use)
            before, self._wiring = self._wiring, self._wiring_now()
            self._ports.use(self._wiring.ports)
            if replace(before, ports=self._wiring.ports) != self._wiring:
                self.eye.close()
                self._on_status("cameras", ())
                self.eye = self._new_eye()
                self.eye.start()

    def close(self) -> None:
        with self._changing:
            self._closed = True
            self.eye.close()  # First, since the button may be waiting for a reading.
            self._panel.close()
            self._ports.close()

    def _wiring_now(self) -> Wiring:
        """A file that has been spoilt since the server started must not keep the umpire from his game."""
        try:
            wiring = self._named.with_approved()
        except BadInput as error:
            self._on_status("file", [DeviceStatus("devices.toml", "file", connected=False, problem=str(error))])
            return self._named
        self._on_status("file", ())
        return wiring

    def _new_eye(self) -> Eye:
        host, wiring = self._host, self._wiring
        source = wiring.dice_camera
        tray = DiceWatch(source, host.session.dice_wanted, self._on_throw, self._order_matters) if source else None
        return Eye(
            self._folder.map_path,
            host.session.game.setup.width_mm,
            self._folder.kit_path,
            wiring.cameras,
            expected=partial(host.call, Session.expected),
            on_look=self._on_look,
            on_status=partial(self._on_status, "cameras"),
            lenses=wiring.lenses,
            dice=tray,
        )

    def _order_matters(self) -> bool:
        pending = self._host.session.state.pending
        return bool(pending and pending.question and pending.question.ordered)

    def _follow(self, session: Session) -> None:
        self._ports.want(*session.dice_wanted())
        self._ports.light(session.lights())

    def _read_table(self) -> None:
        """With no camera, the button takes the proposals of the photographs that have been sent."""
        if self._wiring.cameras or self.look is None:
            self.eye.read_cameras()

    def _on_look(self, look: Look) -> None:
        self.look = look
        self._host.call(lambda session: session.take_reading(look.reading, look.quality))

    def _on_throw(self, throw: Throw) -> None:
        self._host.call(lambda session: session.take_throw(throw))

    def _on_status(self, group: str, statuses: Sequence[DeviceStatus]) -> None:
        def show(session: Session) -> None:
            self._statuses[group] = statuses
            session.devices = [status for listed in self._statuses.values() for status in listed]

        self._host.call(show)
