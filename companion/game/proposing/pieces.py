"""A type of piece in a kit, as the game knows it: everything but its picture."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from companion.game.field.geometry import Size
from companion.game.values import Value

MARKER_KINDS = frozenset({"sword", "arrow", "check", "counter", "minute-mark"})
"""Kinds that annotate the map and stand for no troops."""

_Length = Annotated[float, Field(gt=0, le=1000)]
_Symmetry = Annotated[
    Literal[0, 90, 180, 360], BeforeValidator(lambda given: int(given) if str(given).strip().isdecimal() else given)
]


class Piece(Value):
    name: str = Field(min_length=1, max_length=100)
    side: str = Field(min_length=1, max_length=40)
    kind: str = Field(min_length=1, max_length=40)
    size_mm: tuple[_Length, _Length, Annotated[float, Field(ge=0, le=1000)]]
    """Frontage, depth, height."""
    scores: int | None = None
    symmetry: _Symmetry = 360
    """The turn after which it looks the same; 0 for a round piece."""

    @property
    def footprint_mm(self) -> Size:
        return self.size_mm[0], self.size_mm[1]
