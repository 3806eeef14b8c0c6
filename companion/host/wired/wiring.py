"""Which devices a server may open: those on its command line, and those approved in the home folder."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from companion.devices.listing import identity, is_listable
from companion.files.devices import Pins, read_devices
from companion.files.lens import Lens, find_lens, read_lens
from companion.files.text import beside


@dataclass(frozen=True)
class Wiring:
    cameras: Sequence[str] = ()
    ports: Sequence[str] = ()
    lenses: Mapping[str, Lens] = field(default_factory=dict)
    """By camera."""
    dice_camera: str | None = None
    pins: Pins = field(default_factory=Pins)
    approved_in: Path | None = None
    """The file whose devices join these. With none, as in the demo, these are all."""

    @property
    def sources(self) -> list[str]:
        return [*self.ports, *self.cameras, *filter(None, [self.dice_camera])]

    def with_approved(self) -> "Wiring":
        """As the file stands now. Where it and the command line differ about a device, the command line wins."""
        if (path := self.approved_in) is None:
            return self
        approved, named = read_devices(path), {identity(source) for source in self.sources}
        listed = [(camera_source(one.source, path), one.lens) for one in approved.cameras]
        cameras = _each_once([*self.cameras, *(source for source, _ in listed if identity(source) not in named)])
        lenses = {identity(source): _lens(name, path) for source, name in listed if name}
        tray = approved.dice_camera and camera_source(approved.dice_camera, path)
        tray_is_free = tray and identity(tray) not in map(identity, cameras)
        return replace(
            self,
            cameras=cameras,
            ports=_each_once([*self.ports, *approved.ports]),
            lenses={**{one: lenses[identity(one)] for one in cameras if identity(one) in lenses}, **self.lenses},
            dice_camera=self.dice_camera or (tray if tray_is_free else None),
            pins=approved.pins,
        )


def camera_source(written: str, file: Path) -> str:
    """A folder or a video is looked for beside the file, since a service starts in a folder of its own."""
    if "://" in written or is_listable(written):
        return written
    return str(beside(file, os.path.expanduser(written)))  # noqa: PTH111 (Path's raises on an unknown user)


def _lens(name: str, file: Path) -> Lens:
    near = beside(file, name)
    return read_lens(near if os.path.isfile(near) else find_lens(name))  # noqa: PTH113 (Path's raises on a long name)


def _each_once(sources: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    for source in sources:
        first.setdefault(identity(source), source)
    return list(first.values())
