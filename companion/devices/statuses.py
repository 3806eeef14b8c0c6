"""The statuses of a set of devices, told to a listener whenever they change."""

import logging
import threading
from collections.abc import Callable, Mapping

from companion.game.proposing.readings import DeviceStatus

_log = logging.getLogger(__name__)


class Statuses:
    def __init__(
        self, at_first: Mapping[str, DeviceStatus], on_status: Callable[[tuple[DeviceStatus, ...]], None]
    ) -> None:
        self._now = dict(at_first)
        self._told: tuple[DeviceStatus, ...] = ()
        self._on_status = on_status
        self._in_order = threading.Lock()

    def update(self, changes: Mapping[str, DeviceStatus]) -> None:
        with self._in_order:
            self._now.update(changes)
            self._tell()

    def forget(self, name: str) -> None:
        with self._in_order:
            del self._now[name]
            self._tell()

    def _tell(self) -> None:
        statuses = tuple(self._now.values())
        if statuses != self._told:
            self._told = statuses
            try:
                self._on_status(statuses)
            except Exception:
                _log.exception("The devices' status could not be shown")
