"""Keys for caches of work on values that never change, and would take long to compare."""

from collections.abc import Iterable
from typing import Generic, TypeVar

T = TypeVar("T")


class Very(Generic[T]):
    """Stands for these very objects. Holding them keeps their ids from being given to others."""

    def __init__(self, objects: Iterable[T]) -> None:
        self.objects = tuple(objects)
        self._ids = tuple(map(id, self.objects))

    def __hash__(self) -> int:
        return hash(self._ids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Very) and self._ids == other._ids
