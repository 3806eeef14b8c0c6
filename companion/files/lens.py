"""A lens profile: how one camera, at one frame size, bends straight lines."""

import json
import re
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from companion.errors import BadInput, Unavailable
from companion.files.durable import replacing
from companion.files.home import home_path
from companion.files.text import beside, read_toml
from companion.game.values import Value, hint, parse

_Side = Annotated[int, Field(ge=16, le=20_000)]
_Focal = Annotated[float, Field(ge=10, le=1e6)]
_Coefficient = Annotated[float, Field(ge=-1e6, le=1e6)]


class Lens(Value):
    """OpenCV's pinhole model, in the pixels of an upright frame."""

    width_px: _Side
    height_px: _Side
    fx: _Focal
    fy: _Focal
    cx: float
    cy: float
    distortion: tuple[_Coefficient, _Coefficient, _Coefficient, _Coefficient, _Coefficient]
    """k1, k2, p1, p2, k3."""
    rms_px: float | None = None
    """How far the board's corners lay from where this profile puts them."""

    @property
    def size_px(self) -> tuple[int, int]:
        return self.width_px, self.height_px

    @model_validator(mode="after")
    def _centre_is_in_frame(self) -> Self:
        if not (0 < self.cx < self.width_px and 0 < self.cy < self.height_px):
            raise ValueError("the centre `cx`, `cy` lies outside the frame; give the size that it was calibrated at")
        return self


def lens_path(name: str) -> Path:
    """Where the profile of this name is kept."""
    if not re.fullmatch(r"\w[\w .-]{0,59}", name):
        raise BadInput(f"A lens cannot be called {name[:80]!r}. Use up to 60 letters, digits, spaces and hyphens.")
    return beside(_folder() / name, f"{name.removesuffix('.toml')}.toml")


def find_lens(name_or_path: str | Path) -> Path:
    """The file that `--lens` means: a path, or the name given to `companion calibrate`."""
    name = str(name_or_path)
    kept = {path.stem.casefold(): path for path in sorted(_folder().glob("*.toml"))}
    try:
        if Path(name).is_file():
            return Path(name)
    except OSError:
        pass  # A name that is too long for a path is reported below, like any other.
    if path := kept.get(name.casefold().removesuffix(".toml")):
        return path
    known = f" Or name one that is there: {hint(name, list(kept))}" if kept else ""
    raise BadInput(f"There is no lens profile {name[:200]!r}. Make one with `companion calibrate`.{known}")


def read_lens(path: Path) -> Lens:
    return parse(Lens, read_toml(path), str(path))


def write_lens(lens: Lens, path: Path) -> None:
    """An older profile of that name stays whole until the new one is."""
    lines = ["# A lens profile. `distortion` is k1, k2, p1, p2, k3, as in OpenCV."]
    lines += [f"{key} = {json.dumps(value)}" for key, value in lens.model_dump(exclude_none=True).items()]
    try:
        with replacing(path) as draft:
            draft.write_text("\n".join(lines) + "\n", encoding="utf-8")
    except OSError as error:
        raise Unavailable(f"Cannot write {path}: {error.strerror}. Set COMPANION_HOME to a folder of yours.") from None


def _folder() -> Path:
    return home_path() / "lenses"
