"""The devices that the umpire may approve or forget. A request names one by its id here, and never by a path."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from companion.devices.cameras.names import name_cameras
from companion.devices.listing import identity, is_listable, list_cameras, list_ports
from companion.errors import Refused
from companion.files.devices import Devices, TableCamera, read_devices, write_devices
from companion.host.wired.wiring import Wiring, camera_source

Use = Literal["serial", "camera", "dice-camera"]
_CAMERA_USES: tuple[Use, ...] = ("camera", "dice-camera")


@dataclass(frozen=True)
class Offer:
    source: str
    title: str
    uses: tuple[Use, ...]
    """What it can be approved for; nothing, unless it is plugged in."""
    use: Use | None
    fixed: str | None
    """Why the page cannot change it."""

    @property
    def id(self) -> str:
        # Of a stream only the title is hashed, or the id would be a way to guess its password.
        return hashlib.sha256(repr(self.title if self.fixed else self.source).encode()).hexdigest()[:16]


def offers(named: Wiring) -> list[Offer]:
    """Those that are plugged in, and then those that are approved and are not."""
    if named.approved_in is None:
        return []
    in_use = named.with_approved()
    uses: dict[str, Use] = dict.fromkeys(in_use.ports, "serial")
    uses.update(dict.fromkeys(in_use.cameras, "camera"))
    if in_use.dice_camera:
        uses[in_use.dice_camera] = "dice-camera"
    unlisted = {identity(source): source for source in uses}
    listed = []
    for found, can_be in ((list_ports(), ("serial",)), (list_cameras(), _CAMERA_USES)):
        for one in found:
            source = unlisted.pop(identity(one.source), one.source)
            listed.append(Offer(source, one.title, can_be, uses.get(source), _fixed(source, named)))
    others = name_cameras(list(unlisted.values())).items()
    return listed + [Offer(source, title, (), uses[source], _fixed(source, named)) for title, source in others]


def choose(named: Wiring, offer_id: str, use: Use | None) -> None:
    """Approves a device in the file, or with no `use` forgets it."""
    offer = next((one for one in offers(named) if one.id == offer_id), None)
    if offer is None or (path := named.approved_in) is None:
        raise Refused("That device is not on the list. Plug it in, and choose it from the list again.")
    if use == offer.use:
        return
    if offer.fixed:
        raise Refused(f"{offer.title} is {offer.fixed}. Change it there.")
    if use and use not in offer.uses:
        raise Refused(f"{offer.title} cannot be used in that way. Choose one of the uses that the list gives it.")
    if use == "dice-camera":
        _check_no_fixed_dice_camera(named)
    write_devices(_with(_without(read_devices(path), offer.source, path), offer.source, use), path)


def _fixed(source: str, named: Wiring) -> str | None:
    if source in named.sources:
        return "named on the command line"
    # Once forgotten, it could not be approved again from the page.
    return None if is_listable(source) else "named in devices.toml"


def _check_no_fixed_dice_camera(named: Wiring) -> None:
    if (source := named.with_approved().dice_camera) and (where := _fixed(source, named)):
        raise Refused(f"Another dice camera is {where}. Take it out there first.")


def _without(devices: Devices, source: str, path: Path) -> Devices:
    def is_another(camera: str) -> bool:
        return identity(camera_source(camera, path)) != identity(source)

    return devices.but(
        ports=tuple(port for port in devices.ports if identity(port) != identity(source)),
        cameras=tuple(camera for camera in devices.cameras if is_another(camera.source)),
        dice_camera=devices.dice_camera if devices.dice_camera and is_another(devices.dice_camera) else None,
    )


def _with(devices: Devices, source: str, use: Use | None) -> Devices:
    match use:
        case "serial":
            return devices.but(ports=(*devices.ports, source))
        case "camera":
            return devices.but(cameras=(*devices.cameras, TableCamera(source=source)))
        case "dice-camera":
            return devices.but(dice_camera=source)
    return devices
