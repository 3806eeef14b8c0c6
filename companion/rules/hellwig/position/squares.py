"""Squares and fronts, and where they lie on the map. Square 1:1 is at the bottom left, and north is up."""

import math
import re
from functools import lru_cache
from itertools import count, takewhile
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator

from companion.game.field.geometry import Place
from companion.game.truth.world import Ground

Front = Literal["north", "east", "south", "west"]
Direction = tuple[int, int]
"""One step, in columns and rows."""

AHEAD: dict[Front, Direction] = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
FRONTS = tuple(AHEAD)
STRAIGHT = tuple(AHEAD.values())
DIAGONAL = ((1, 1), (1, -1), (-1, -1), (-1, 1))
DIRECTIONS = STRAIGHT + DIAGONAL
QUARTER_TURN_DEG = 90


class Square(NamedTuple):
    column: int
    row: int

    @classmethod
    def named(cls, name: str) -> "Square":
        if not (parts := re.fullmatch(r"\s*(-?\d{1,5})\s*:\s*(-?\d{1,5})\s*", name)):
            raise ValueError("write a square as column:row, such as 5:12")
        return cls(int(parts[1]), int(parts[2]))

    def step(self, direction: Direction, squares: int = 1) -> "Square":
        return Square(self.column + direction[0] * squares, self.row + direction[1] * squares)

    def distance(self, other: "Square") -> int:
        return max(abs(other.column - self.column), abs(other.row - self.row))

    def neighbours(self) -> tuple["Square", ...]:
        return _neighbours(self)

    def __str__(self) -> str:
        return f"{self.column}:{self.row}"


@lru_cache(20_000)
def _neighbours(square: Square) -> tuple[Square, ...]:
    return tuple(square.step(direction) for direction in DIRECTIONS)


SquareName = Annotated[str, AfterValidator(lambda name: str(Square.named(name)))]


def front_of(place: Place) -> Front:
    return FRONTS[round(place.facing_deg / QUARTER_TURN_DEG) % len(FRONTS)]


class Grid(NamedTuple):
    columns: int
    rows: int
    square_mm: float

    @classmethod
    def over(cls, ground: Ground, square_mm: float) -> "Grid":
        """The squares of a map that is cropped to the board's edges."""
        return cls(round(ground.width_mm / square_mm), round(ground.height_mm / square_mm), square_mm)

    @property
    def extent(self) -> str:
        return f"1:1 to {self.columns}:{self.rows}"

    def holds(self, square: Square) -> bool:
        return 1 <= square.column <= self.columns and 1 <= square.row <= self.rows

    def square(self, place: Place) -> Square:
        return Square(math.floor(place.x_mm / self.square_mm) + 1, self.rows - math.floor(place.y_mm / self.square_mm))

    def place(self, square: Square, front: Front) -> Place:
        return Place(
            x_mm=(square.column - 0.5) * self.square_mm,
            y_mm=(self.rows - square.row + 0.5) * self.square_mm,
            facing_deg=FRONTS.index(front) * QUARTER_TURN_DEG,
        )


@lru_cache(50_000)
def ray(grid: Grid, start: Square, direction: Direction) -> tuple[Square, ...]:
    """The squares from the next one to the board's edge."""
    return tuple(takewhile(grid.holds, (start.step(direction, n) for n in count(1))))


def heading(start: Square, end: Square) -> Direction | None:
    """None unless the two lie on one row, column or diagonal."""
    columns, rows, squares = end.column - start.column, end.row - start.row, start.distance(end)
    if squares == 0 or (columns and rows and abs(columns) != abs(rows)):
        return None
    return columns // squares, rows // squares


def is_forward(front: Front, direction: Direction) -> bool:
    """Whether it is one of the three lines that lead forward."""
    return AHEAD[front][0] * direction[0] + AHEAD[front][1] * direction[1] > 0


def reverse(direction: Direction) -> Direction:
    return -direction[0], -direction[1]
