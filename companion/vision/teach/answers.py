"""What the umpire says of a type of piece, the answers that are ready for him, and the kit's entry that results."""

from collections.abc import Container
from itertools import count
from typing import Annotated, Literal, get_args

import numpy as np
from pydantic import Field, StringConstraints

from companion.errors import BadInput
from companion.game.field.units import NEUTRAL
from companion.game.proposing.pieces import Piece
from companion.game.values import Value
from companion.vision.finding.faces import LONGEST_SIDE_MM, SHORTEST_SIDE_MM
from companion.vision.teach.likeness import is_plain, symmetry_of
from companion.vision.teach.pixels import Array, encoded
from companion.vision.teach.shapes import Shape
from companion.vision.teach.specimens import Height, Specimen
from companion.vision.teach.tops import Top

PLAIN = "plain"
_LONG_AND_THIN = 1.5
_COLOURFUL = 30

Front = Literal["top", "right", "bottom", "left"]
EDGES: tuple[Front, ...] = get_args(Front)
_Word = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1, max_length=40)]


class Answers(Value):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
    side: _Word
    kind: _Word
    front: Front = "top"
    """Which edge of the specimen, as it is shown."""
    height_mm: Height
    symmetry: Literal[0, 90, 180, 360]
    scores: int | None = Field(default=None, ge=0, le=100)


def ready_answers(top: Top, height_mm: float) -> Answers:
    symmetry = symmetry_of(top)
    side, kind = _likely_side(top.colours.astype(int)), _likely_kind(top, symmetry)
    # A plain block shows no front, and troops are wider than they are deep.
    front: Front = "right" if kind == PLAIN and symmetry == 180 and top.size_mm[1] > top.size_mm[0] else "top"
    return Answers(name=f"{side}-{kind}", side=side, kind=kind, front=front, height_mm=height_mm, symmetry=symmetry)


def free_name(stem: str, taken: Container[str]) -> str:
    return next(name for n in count(1) if (name := stem if n == 1 else f"{stem}-{n}") not in taken)


def kit_entry(specimen: Specimen, answers: Answers) -> tuple[Piece, bytes]:
    """The piece, and a PNG of its face."""
    top = Top.of(specimen, answers.height_mm).turned(EDGES.index(answers.front))
    if not top.is_readable:
        raise BadInput(
            f"`{answers.name}` measures {top.size_mm[0]:g} by {top.size_mm[1]:g} mm, and the camera reads pieces of "
            f"{SHORTEST_SIDE_MM} to {LONGEST_SIDE_MM} mm a side. Check its height, or drop it."
        )
    fields = answers.model_dump(exclude={"front", "height_mm"})
    if answers.kind == PLAIN or is_plain(top):  # The grain of one block would only mislead the camera about the others.
        top = top.bare()
        fields["symmetry"] = symmetry_of(top)
    return Piece(**fields, size_mm=(*top.size_mm, answers.height_mm)), encoded(top.face, "png")


def _likely_side(colours: Array) -> str:
    """The warm army is Red and the cool one Blue, whatever their paint."""
    paints = colours[np.ptp(colours, axis=1) > _COLOURFUL]
    if len(paints) < len(colours) / 8:
        return NEUTRAL
    blue, green, red = np.median(paints, 0)
    return "red" if red > (blue + green) / 2 else "blue"


def _likely_kind(top: Top, symmetry: int) -> str:
    if top.shape is Shape.CUT_OUT:
        return "arrow"
    if is_plain(top) and top.shape is Shape.BLOCK:
        return PLAIN
    by_symmetry = {0: "counter", 90: "commander", 180: "skirmishers"}
    return by_symmetry.get(symmetry, "infantry" if max(top.size_mm) > _LONG_AND_THIN * min(top.size_mm) else "cavalry")
