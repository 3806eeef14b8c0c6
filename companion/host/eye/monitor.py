"""What the umpire is shown of each camera: whether it works, and its latest frame."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from companion.devices.statuses import Statuses
from companion.game.proposing.readings import DeviceStatus


class Monitor:
    def __init__(self, kinds: Mapping[str, str], on_status: Callable[[tuple[DeviceStatus, ...]], None]) -> None:
        self.jpegs: dict[str, bytes] = {}
        self._kinds = kinds
        self._links = {name: DeviceStatus(name, kind, connected=False) for name, kind in kinds.items()}
        self._readings: dict[str, dict[str, object]] = {}
        self._unreadable: dict[str, str | None] = {}
        self._statuses = Statuses(self._links, on_status)

    def is_connected(self, name: str) -> bool:
        return self._links[name].connected

    def take_links(self, links: Sequence[DeviceStatus]) -> None:
        self._links = {link.id: replace(link, kind=self._kinds[link.id]) for link in links}

    def lose_all(self, problem: str) -> None:
        self.take_links([replace(link, connected=False, problem=problem) for link in self._links.values()])

    def take_frame(self, name: str, jpeg: bytes, problem: str | None = None, **found: object) -> None:
        self._unreadable[name] = problem
        if jpeg:
            self.jpegs[name] = jpeg
            self._readings[name] = {"picture": secrets.token_hex(4), **found}

    def show(self) -> None:
        self._statuses.update(
            {
                name: replace(
                    link, reading=self._readings.get(name), problem=link.problem or self._unreadable.get(name)
                )
                for name, link in self._links.items()
            }
        )
