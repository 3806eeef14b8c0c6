"""The home folder's `devices.toml`: the ports, cameras and pins that the Companion may use."""

import os
import re
from collections.abc import MutableMapping
from pathlib import Path
from typing import Annotated, Any, Self

import tomlkit
from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from companion.errors import BadInput, Unavailable
from companion.files.durable import replacing
from companion.files.home import home_path
from companion.files.text import read_toml, toml_text
from companion.game.values import Value, hint, parse

MOST_DEVICES = 16
_HEADING = "# The devices that the Companion may use. Its Devices page changes this file, and keeps your comments.\n"


def _number_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def _printable(name: str) -> str:
    if not name.isprintable():
        raise ValueError("it holds a backslash escape; write the path with / or in single quotes")
    return name


def _as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


def _gpio_number(value: object) -> object:
    found = re.fullmatch(r"\s*(?:gpio|bcm)?\s*(\d{1,3})\s*", str(value), re.IGNORECASE)
    if not found or not 2 <= int(found[1]) <= 27:
        raise ValueError("give a GPIO number from 2 to 27, and not a place on the header")
    return int(found[1])


_Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=2000),
    BeforeValidator(_number_as_text),
    AfterValidator(_printable),
]
_Pin = Annotated[int | None, BeforeValidator(_gpio_number)]


class Pins(Value):
    """Broadcom GPIO numbers. A part with none is not fitted."""

    turn_button: _Pin = None
    buzzer: _Pin = None
    red_lamp: _Pin = None
    blue_lamp: _Pin = None
    attention_lamp: _Pin = None
    dial_a: _Pin = None
    dial_b: _Pin = None
    dial_button: _Pin = None

    @property
    def fitted(self) -> dict[str, int]:
        return self.model_dump(exclude_none=True)

    @model_validator(mode="before")
    @classmethod
    def _names_only_parts(cls, given: object) -> object:
        for key in given if isinstance(given, dict) else ():
            if key in Devices.model_fields:
                raise ValueError(f"`{key}` belongs at the top of the file; move it above the first [table]")
            if key not in cls.model_fields:
                raise ValueError(f"there is no part `{key[:40]}`; {hint(key, list(cls.model_fields))}")
        return given

    @model_validator(mode="after")
    def _can_be_wired(self) -> Self:
        if (self.dial_a is None) != (self.dial_b is None):
            raise ValueError("the dial needs both `dial_a` and `dial_b`")
        for number in self.fitted.values():
            if len(parts := [part for part, other in self.fitted.items() if other == number]) > 1:
                raise ValueError(f"`{parts[0]}` and `{parts[1]}` are both on GPIO {number}; give each its own")
        return self


class TableCamera(Value):
    source: _Name
    lens: _Name | None = None

    @model_validator(mode="before")
    @classmethod
    def _may_be_its_source_alone(cls, given: object) -> object:
        return {"source": given} if isinstance(given, str | int) else given


class Devices(Value):
    ports: Annotated[tuple[_Name, ...], BeforeValidator(_as_list), Field(max_length=MOST_DEVICES)] = ()
    cameras: Annotated[
        tuple[TableCamera, ...], BeforeValidator(_as_list), Field(max_length=MOST_DEVICES, alias="camera")
    ] = ()
    dice_camera: _Name | None = None
    pins: Pins = Field(default_factory=Pins)

    @model_validator(mode="after")
    def _each_camera_has_one_job(self) -> Self:
        if any(camera.source == self.dice_camera for camera in self.cameras):
            raise ValueError("`dice_camera` is one of the table's cameras; give the tray a camera of its own")
        return self


def devices_path() -> Path:
    return home_path() / "devices.toml"


def read_devices(path: Path) -> Devices:
    """With no file, nothing is approved."""
    return parse(Devices, read_toml(path), str(path)) if os.path.lexists(path) else Devices()


def write_devices(devices: Devices, path: Path) -> None:
    """Changes only the ports and cameras that differ, so that the user's comments, order and pins stay."""
    before = read_devices(path)
    parse(Devices, devices.model_dump(exclude_none=True), f"{path} would not be valid")
    try:
        # tomlkit would join a new table to a last line that has no line feed.
        document = tomlkit.parse(toml_text(path).rstrip() + "\n" if os.path.lexists(path) else _HEADING)
    except ValueError as error:
        raise BadInput(f"{path} cannot be changed: {error}. Mend it there.") from None
    _set_items(document, "ports", before.ports, devices.ports, tomlkit.array().multiline(True))
    cameras = "cameras" if _key(document, "cameras") in document else "camera"
    old, new = ([one.model_dump(exclude_none=True) for one in each.cameras] for each in (before, devices))
    _set_items(document, cameras, old, new, tomlkit.aot())
    if devices.dice_camera != before.dice_camera:
        document.pop(_key(document, "dice_camera"), None)
        if devices.dice_camera:
            document["dice_camera"] = devices.dice_camera
    _replace(path.resolve(), tomlkit.dumps(document), devices)


def _key(document: MutableMapping[str, Any], name: str) -> str:
    return next((key for key in document if key.lower() == name), name)


def _set_items(document: MutableMapping[str, Any], name: str, old: Any, new: Any, empty: list[Any]) -> None:
    if old == new:
        return
    key = _key(document, name)
    if not isinstance(document.get(key), list):
        document.pop(key, None)
        document[key], old = empty, ()
    items = document[key]
    for at in reversed([at for at, item in enumerate(old) if item not in new]):
        del items[at]
    for item in new:
        if item not in old:
            items.append(item)


def _replace(path: Path, text: str, meant: Devices) -> None:
    """It may hold a stream's password, so only its owner can read it."""
    try:
        with replacing(path) as draft:
            draft.touch(0o600)
            draft.write_text(text, encoding="utf-8")
            if read_devices(draft) != meant:
                cure = "Make the change there by hand"
                raise BadInput(f"{path} is laid out in a way that the page cannot change. {cure}.")
    except OSError as error:
        raise Unavailable(f"Cannot write {path}: {error.strerror}. Make room, or make that folder writable.") from None
