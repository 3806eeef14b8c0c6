"""Follows units through the readings, turn by turn, and carries each correction forward. It opens no picture."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from companion.game.field.geometry import Place
from companion.game.proposing.pieces import MARKER_KINDS, Piece
from companion.game.truth.sources import Link
from companion.host.digitising.standing import Standing
from companion.store.album import Album, Correction, Picture, Readings, Tracked

SAME_BLOCK_MM = 5.0
"""How far from a hand's placing, or from an earlier reading, the camera may find the same block."""
BY_HAND = "hand-"


@dataclass(frozen=True)
class Position:
    unit: str
    name: str
    block: Standing
    link: Link | None


@dataclass(frozen=True)
class Turn:
    pictures: Sequence[Picture]
    positions: Sequence[Position]

    @property
    def minute(self) -> int | None:
        return next((one.minute for one in self.pictures if one.minute is not None), None)


@dataclass(frozen=True)
class Followed:
    turns: Sequence[Turn]
    lapsed: int
    """How many corrections are of a picture or a block that is no longer there."""


def follow(album: Album, readings: Readings, pieces: Mapping[str, Piece]) -> Followed:
    read = {one.id for one in album.kept if (found := readings.pictures.get(one.id)) and not found.problem}
    moments = [usable for moment in album.moments if (usable := [one for one in moment if one.id in read])]
    table, tables, applied = _Table(pieces, (readings.map.width_mm, readings.map.height_mm)), [], 0
    for pictures in moments:
        table.read(pictures, readings)
        by_id = {one.id: one for one in pictures}
        for number, correction in enumerate(album.corrections):
            if correction.picture in by_id:
                applied += table.correct(correction, by_id[correction.picture], f"{BY_HAND}{number}")
        tables.append(table.close(pictures))
    return Followed(_numbered(moments, tables, table.names, pieces), len(album.corrections) - applied)


@dataclass
class _Table:
    pieces: Mapping[str, Piece]
    size_mm: tuple[float, float]
    blocks: list[Standing] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)
    earlier: dict[str, list[Standing]] = field(default_factory=dict)
    """The blocks as they stood at the end of each picture's turn."""
    serials: "count[int]" = field(default_factory=count)

    def read(self, pictures: Sequence[Picture], readings: Readings) -> None:
        shown_in = {one.id: each for each in pictures for one in readings.pictures[each.id].blocks if one.in_view}
        tracked = {one.id: one for one in readings.pictures[pictures[-1].id].blocks if self._is_troops(one.piece)}
        changes = Counter(one.piece for one in self.blocks if one.left(tracked))
        for block in self.blocks:
            block.begin_turn(tracked)
        known = {block.read.id: block for block in self.blocks if block.read}
        for read in tracked.values():
            block = self._block_of(read, known.get(read.id)) or self._arrival(read, pictures[-1])
            block.take(read, shown_in.get(read.id))
            changes[block.piece] += not block.sure
        for block in self.blocks:
            block.sure |= changes[block.piece] == 1 and block.mark == "seen" and not block.doubt

    def correct(self, correction: Correction, picture: Picture, key: str) -> bool:
        was = correction.was and self._found(self.earlier.get(correction.was.picture, ()), correction.was.block)
        at = correction.at and Place(x_mm=correction.at[0] * self.size_mm[0], y_mm=correction.at[1] * self.size_mm[1])
        if (correction.was and not was) or (correction.piece and not self._is_troops(correction.piece)):
            return False
        if correction.block is None and correction.piece and at:
            self.blocks.append(Standing(next(self.serials), correction.piece, at, picture, key=key))
        if not (block := self._found(self.blocks, correction.block or key)):
            return False
        block.amend(correction, at, picture)
        if was:
            self._relink(block, was.serial)
        if correction.new:
            block.serial = next(self.serials)
        if correction.name:
            self.names[block.serial] = correction.name
        return True

    def close(self, pictures: Sequence[Picture]) -> list[Standing]:
        standing = [replace(block) for block in self.blocks if block.present]
        for block in standing:
            if block.read and not block.key:
                block.key = (
                    f"{block.read.place.x_mm / self.size_mm[0]:.6f},{block.read.place.y_mm / self.size_mm[1]:.6f}"
                )
        self.earlier |= dict.fromkeys((one.id for one in pictures), standing)
        return standing

    def _is_troops(self, piece: str) -> bool:
        return piece in self.pieces and self.pieces[piece].kind not in MARKER_KINDS

    def _arrival(self, read: Tracked, picture: Picture) -> Standing:
        self.blocks.append(Standing(next(self.serials), read.piece, read.place, picture))
        return self.blocks[-1]

    def _block_of(self, read: Tracked, known: Standing | None) -> Standing | None:
        """A block that the camera had lost, or never had, may be one that she has placed there by hand."""
        if known and (known.present or known.struck):
            return known
        side = self.pieces[read.piece].side
        own = [one for one in self.blocks if one.present and not one.read and self.pieces[one.piece].side == side]
        placed = _nearest([(one.place, one) for one in own], read.place)
        if placed and known:
            known.read = None
        return placed or known

    def _found(self, blocks: Sequence[Standing], key: str) -> Standing | None:
        """A block of the camera's is known by where it was read, which outlasts reading the pictures again."""
        blocks = [one for one in blocks if one.present]
        if key.startswith(BY_HAND):
            return next((one for one in blocks if one.key == key), None)
        try:
            x, y = map(float, key.split(","))
            place = Place(x_mm=x * self.size_mm[0], y_mm=y * self.size_mm[1])
        except ValueError:
            return None
        return _nearest([(one.read.place, one) for one in blocks if one.read], place)

    def _relink(self, block: Standing, serial: int) -> None:
        """Whichever block was taken for that unit takes this one's, unless it was only assumed to be still there."""
        for other in self.blocks:
            if other.serial == serial and other is not block:
                other.serial, other.sure = block.serial, False
                if other.present and other.mark == "carried over":
                    other.present, other.struck = False, True
        block.serial = serial


def _nearest(blocks: Sequence[tuple[Place, Standing]], place: Place) -> Standing | None:
    near = [one for one in blocks if place.distance_mm(one[0]) < SAME_BLOCK_MM]
    return min(near, key=lambda one: place.distance_mm(one[0]))[1] if near else None


def _numbered(
    moments: Sequence[Sequence[Picture]],
    tables: Sequence[Sequence[Standing]],
    names: Mapping[int, str],
    pieces: Mapping[str, Piece],
) -> list[Turn]:
    """Each side's units are numbered apart, so that the gaps in a player's own do not count her enemy's."""
    units, counts, turns = dict[tuple[int, str], tuple[str, str]](), Counter[str](), []
    for pictures, blocks in zip(moments, tables, strict=True):
        positions = []
        for block in blocks:
            piece = pieces[block.piece]
            link: Link | None = "certain" if block.sure else "guessed"
            if (block.serial, piece.side) not in units:
                counts[piece.side] += 1
                name = names.get(block.serial) or f"{piece.side} {piece.kind} {counts[piece.side]}".capitalize()
                units[block.serial, piece.side], link = (f"{piece.side}-{counts[piece.side]}", name), None
            positions.append(Position(*units[block.serial, piece.side], block, link))
        turns.append(Turn(pictures, positions))
    return turns
