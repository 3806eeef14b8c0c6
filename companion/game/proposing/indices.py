"""What the markers at a block mean: orders that swords and arrows give, and checks that were asked for."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol, runtime_checkable

from companion.game.field.geometry import footprint
from companion.game.field.units import Unit
from companion.game.proposing.blocks import INDEXED, MARKERS, Block, Laid, Marks, near
from companion.game.proposing.markers import POINTERS, Marker
from companion.game.proposing.pieces import Piece
from companion.game.proposing.readings import FAINT
from companion.game.proposing.survey import Survey
from companion.game.ruleset import Interpretation
from companion.game.truth.change import changed
from companion.game.truth.events import WorldEvent
from companion.game.truth.world import World

UNMOVED = (3.0, 8.0)
"""An index within these millimetres and degrees of where it was confirmed gives no new order."""
HIDING_MM2 = 15.0


@dataclass(frozen=True)
class Indication:
    text: str
    meaning: Interpretation


@runtime_checkable
class ReadsIndices(Protocol):
    """A rule set that is played with swords and arrows, and with blocks that are turned to show their scores."""

    def indicated(self, world: World, unit: Unit, markers: Sequence[Marker]) -> Indication | None:
        """What these indices at a unit's block order. With none, what it means that they have been taken up."""

    def turned(self, world: World, unit: Unit, face: Piece) -> Sequence[WorldEvent]:
        """What it means that the umpire has turned its block, unasked, to this face. The unit has it already."""


@dataclass(frozen=True)
class Remarked:
    """A change in the markers at one block."""

    unit: Unit
    text: str
    marks: Marks
    first: Laid | None = None
    """One of the markers that have come, if any has."""
    meaning: Interpretation | None = None
    doubt: str | None = None


def remarked(
    rules: object, world: World, moves: Sequence[WorldEvent], blocks: Mapping[str, Block], survey: Survey
) -> Iterator[Remarked]:
    """The markers are read with the troops where the same picture's `moves` would bring them."""
    reader = rules if isinstance(rules, ReadsIndices) else None
    shown_by_blocks = [unit for unit in world.on_map() if unit.id in blocks]
    if not (reader or any(MARKERS in unit.attrs or blocks[unit.id].marks for unit in shown_by_blocks)):
        return
    world, at_block = changed(world, moves), _by_block(world, blocks, survey)
    for unit in (world.units[one.id] for one in shown_by_blocks):
        marks, markers = blocks[unit.id].marks or Marks(), at_block.get(unit.id, [])
        wanted, looked_at = unit.attrs.get(MARKERS, ()), unit.id in survey.seen
        asked = [one for one in markers if _kind(world, one) in (*wanted, *marks.markers)]
        indices = [one for one in markers if _kind(world, one) in POINTERS and one not in asked]
        if found := reader and _of_indices(reader, world, unit, marks, indices, looked_at):
            yield found
            continue
        # That a marker has gone needs a picture of the block since it was last settled.
        shown = looked_at or not Counter(marks.markers) - Counter(wanted)
        if shown and Counter(_kind(world, one) for one in asked) == Counter(wanted) != Counter(marks.markers):
            text = f"The markers of {unit.name} are as they should be"
            yield Remarked(unit, text, marks.but(markers=tuple(wanted)), doubt=_doubt(asked))


def _of_indices(
    rules: ReadsIndices, world: World, unit: Unit, marks: Marks, indices: Sequence[Marker], looked_at: bool
) -> Remarked | None:
    if new := [one for one in indices if not any(_is(world, one, laid) for laid in marks.indices)]:
        said = rules.indicated(world, unit, indices)
        marks = marks.but(indices=tuple(map(_laid, indices)), lifted=False)
        if said is None:
            return None
        return Remarked(unit, said.text, marks, _laid(new[0]), said.meaning, _doubt(indices) or said.meaning.doubt)
    if indices or not (marks.indices and looked_at):
        return None
    in_force = unit.attrs.get(INDEXED)
    if in_force and any(_lies_under(world, laid, unit) for laid in marks.indices):
        return None
    marks = marks.but(indices=(), lifted=False)
    if in_force and (said := rules.indicated(world, unit, ())):
        return Remarked(unit, said.text, marks, None, said.meaning, "Its indices are not where they lay")
    return Remarked(unit, f"The indices of {unit.name} are taken up", marks)


def _by_block(world: World, blocks: Mapping[str, Block], survey: Survey) -> dict[str, list[Marker]]:
    """An index that was confirmed stays with its block, though that has marched on."""
    confirmed = [(key, laid) for key, block in blocks.items() if block.marks for laid in block.marks.indices]
    found: dict[str, list[Marker]] = {}
    for marker in survey.markers(world.ground, blocks):
        owner = next((key for key, laid in confirmed if _is(world, marker, laid)), None)
        if owner:
            found.setdefault(owner, []).append(replace(marker, belongs_to=owner))
        elif marker.belongs_to and marker.seen.doubt != FAINT:
            found.setdefault(marker.belongs_to, []).append(marker)
    return found


def _lies_under(world: World, laid: Laid, unit: Unit) -> bool:
    """A block that marches along its sword hides it from the camera."""
    return (
        footprint(laid.place, world.ground.pieces[laid.piece].footprint_mm).intersection(unit.outline).area > HIDING_MM2
    )


def _kind(world: World, marker: Marker) -> str:
    return world.ground.pieces[marker.seen.piece].kind


def _laid(marker: Marker) -> Laid:
    return Laid(piece=marker.seen.piece, place=marker.seen.place)


def _is(world: World, marker: Marker, laid: Laid) -> bool:
    return marker.seen.piece == laid.piece and near(world.ground, laid.piece, laid.place, marker.seen.place, UNMOVED)


def _doubt(markers: Sequence[Marker]) -> str | None:
    return next((f"A marker is doubtful: {one.doubt}" for one in markers if one.doubt), None)
