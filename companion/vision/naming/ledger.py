"""The blocks of one table, carried from frame to frame where there is no umpire to confirm them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count

from shapely import Point, Polygon, make_valid
from shapely.geometry.base import BaseGeometry

from companion.game.proposing.pieces import Piece
from companion.game.proposing.readings import FAINT, UNSURE_IDENTITY, Expected, Seen, TableReading
from companion.game.proposing.survey import EVERYWHERE
from companion.vision.naming.ground import Shows
from companion.vision.naming.identity import Sighting, identify

_SURE = 0.5


@dataclass(frozen=True)
class _Entry:
    block: Seen
    first_seen: int
    last_seen: int
    arrived: bool = False
    """It turned up on ground that had been seen without it."""


class Ledger:
    def __init__(self, pieces: Mapping[str, Piece]) -> None:
        self._pieces = pieces
        self._entries: dict[str, _Entry] = {}
        self._gone: dict[str, _Entry] = {}
        """Blocks that have left their places, and may be under an arm or out of frame."""
        self._shown: BaseGeometry = Polygon()
        self._frame = 0
        self._numbers = count(1)

    @property
    def blocks(self) -> tuple[Seen, ...]:
        """Every block on the table; one that is covered or out of frame is where it was last seen."""
        return tuple(entry.block for entry in self._entries.values())

    @property
    def expected(self) -> list[Expected]:
        return _expected(self._entries)

    def enter(self, reading: TableReading) -> None:
        self._frame += 1
        shown = EVERYWHERE if reading.shown is None else make_valid(Polygon(reading.shown))
        gone = {name: self._entries.pop(name) for name in reading.missing}
        self._gone |= {name: entry for name, entry in gone.items() if entry.block.doubt != FAINT}
        for block in reading.seen:
            self._enter(block)
        self._forget_ghosts(shown)
        self._reunite(partial=reading.shown is not None)
        if reading.shown is None and all(entry.last_seen == self._frame for entry in self._entries.values()):
            self._gone = {}
        self._shown = self._shown.union(shown)

    def _enter(self, block: Seen) -> None:
        if block.id is None:
            name, on_known_ground = f"p{next(self._numbers)}", self._shown.contains(Point(block.place.xy))
            self._entries[name] = _Entry(replace(block, id=name), self._frame, self._frame, on_known_ground)
            return
        name, entry = block.id, self._entries[block.id]
        # The reader takes an expected block as confirmed, but here nobody has confirmed it.
        if not block.doubt and block.confidence < _SURE and entry.block.doubt != UNSURE_IDENTITY:
            block = replace(block, doubt=entry.block.doubt)
        self._entries[name] = replace(entry, block=block, last_seen=self._frame)

    def _forget_ghosts(self, shown: BaseGeometry) -> None:
        """What may never have been a piece, and is not found at a second look, was none."""
        for name, entry in list(self._entries.items()):
            block = entry.block
            if block.doubt == FAINT and entry.last_seen < self._frame and shown.contains(Point(block.place.xy)):
                del self._entries[name]

    def _reunite(self, partial: bool) -> None:
        """A block gone from one picture and found in another has moved, whichever picture came first."""
        found = {name: entry.block for name, entry in self._entries.items() if self._may_be_a_gone_one(entry, partial)}
        sightings = [Sighting((replace(block, id=None),)) for block in found.values()]
        reading = identify(sightings, _expected(self._gone), self._pieces, lambda _: Shows.BARE_MAP)
        for name, block in zip(found, reading.seen, strict=True):
            if block.id is not None:
                last_seen = self._entries.pop(name).last_seen
                self._entries[block.id] = replace(self._gone.pop(block.id), block=block, last_seen=last_seen)

    def _may_be_a_gone_one(self, entry: _Entry, partial: bool) -> bool:
        likes = (gone for gone in self._gone.values() if gone.block.piece == entry.block.piece)
        is_new = entry.first_seen == self._frame or (partial and entry.arrived)
        return is_new and any(gone.last_seen < entry.first_seen for gone in likes)


def _expected(entries: Mapping[str, _Entry]) -> list[Expected]:
    return [Expected(name, entry.block.piece, entry.block.place) for name, entry in entries.items()]
