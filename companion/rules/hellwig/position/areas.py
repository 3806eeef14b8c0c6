"""Rectangles and lists of squares, written as `5:3-8:4, 9:9`."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator

from companion.rules.hellwig.position.squares import Square

MOST_SQUARES = 20_000


class Rectangle(NamedTuple):
    """Between two opposite corners. A corps is steered by the first."""

    first: Square
    last: Square

    @classmethod
    def named(cls, name: str) -> "Rectangle":
        corners = re.fullmatch(r"(.*?\d)(?:\s*[-–]\s*(\d.*))?", name.strip()[:50])
        first = Square.named(corners[1] if corners else name)
        rectangle = cls(first, Square.named(corners[2]) if corners and corners[2] else first)
        if rectangle.size > MOST_SQUARES:
            raise ValueError(f"name at most {MOST_SQUARES:,} squares")
        return rectangle

    @classmethod
    def around(cls, squares: Collection[Square]) -> "Rectangle":
        columns, rows = [one.column for one in squares], [one.row for one in squares]
        return cls(Square(min(columns), min(rows)), Square(max(columns), max(rows)))

    @property
    def size(self) -> int:
        return (abs(self.last.column - self.first.column) + 1) * (abs(self.last.row - self.first.row) + 1)

    def squares(self) -> list[Square]:
        low, high = Rectangle.around(self)
        return [Square(c, r) for r in range(low.row, high.row + 1) for c in range(low.column, high.column + 1)]

    def from_each_corner(self) -> set["Rectangle"]:
        crossed = Square(self.first.column, self.last.row), Square(self.last.column, self.first.row)
        return {Rectangle(*corners) for corners in (self, self[::-1], crossed, crossed[::-1])}

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}-{self.last}"


def _listed(given: object) -> object:
    if not isinstance(given, str):
        return given
    return re.sub(r" ?([-–:]) ?", r"\1", " ".join(given.split())).replace(",", " ").replace(";", " ").split()


def _few_enough(names: tuple[str, ...]) -> tuple[str, ...]:
    if sum(Rectangle.named(name).size for name in names) > MOST_SQUARES:
        raise ValueError(f"name at most {MOST_SQUARES:,} squares")
    return names


RectangleName = Annotated[str, AfterValidator(lambda name: str(Rectangle.named(name)))]
Squares = Annotated[tuple[RectangleName, ...], BeforeValidator(_listed), AfterValidator(_few_enough)]


def squares_in(names: Iterable[str]) -> frozenset[Square]:
    return frozenset(square for name in names for square in Rectangle.named(name).squares())


@lru_cache(256)
def read(text: str) -> frozenset[Square]:
    return squares_in(text.split())


def written(squares: Iterable[Square]) -> str:
    """As short runs along the rows. `read` takes it back."""
    runs: list[Rectangle] = []
    for square in sorted(squares, key=lambda one: one[::-1]):
        if runs and runs[-1].last == (square.column - 1, square.row):
            runs[-1] = Rectangle(runs[-1].first, square)
        else:
            runs.append(Rectangle(square, square))
    return " ".join(map(str, runs))


def flood(starts: Iterable[Square], is_open: Callable[[Square], bool]) -> Iterator[Square]:
    """The starts, and every square that open ones lead to, nearest first. Corners count, as they do for a march."""
    queue = list(starts)
    met = set(queue)
    for square in queue:
        yield square
        fresh = [one for one in square.neighbours() if one not in met]
        met.update(fresh)
        queue += filter(is_open, fresh)
