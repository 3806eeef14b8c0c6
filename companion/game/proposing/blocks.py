"""Where each unit's block was last confirmed, and the chores that arise when the game has it elsewhere."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from companion.game.field.geometry import Place, turn_deg
from companion.game.field.units import UNDER, Unit
from companion.game.proposing.pieces import Piece
from companion.game.truth.world import Ground, World
from companion.game.values import Value, in_a_list

STILL = (2.0, 10.0)
"""A shift under these millimetres and degrees is no move."""

ON_SCREENS = "on_screens"
"""Attribute of the game: it is played with no table, so no block need be moved."""

MARKERS = "markers"
"""Attribute: the kinds of marker that should lie beside the unit's block, such as a check."""
INDEXED = "indexed"
"""Attribute: true while the order that its swords or arrows gave is in force."""


class Laid(Value):
    piece: str
    place: Place


class Marks(Value):
    """The markers that were last confirmed at a block."""

    markers: tuple[str, ...] = ()
    """The kinds of those that the game asked for."""
    indices: tuple[Laid, ...] = ()
    lifted: bool = False
    """The umpire says that he has taken up the indices. An old picture that shows them then orders nothing."""


class Block(Value):
    piece: str
    place: Place
    stands_for: Place | None = None
    """The unit's place that the block was accepted as showing, although a hand set it down a little off."""
    marks: Marks | None = None


@dataclass(frozen=True)
class Chore:
    unit: Unit
    kind: Literal["set-out", "take-off", "exchange", "move", "mark"]
    block: Block | None
    pieces: Mapping[str, Piece] = field(default_factory=dict, compare=False, repr=False)

    @property
    def text(self) -> str:
        marking = [] if self.kind == "take-off" else _marking(self.unit, self.block)
        if self.kind == "mark":
            return f"At {self.unit.name}, {' and '.join(marking)}"
        return ", and ".join([self._of_the_block, *marking])

    @property
    def _exchange(self) -> str:
        old, new = (self.pieces.get(name or "") for name in (self.block and self.block.piece, self.unit.piece))
        if not (old and new and old.kind == new.kind) or None in (old.scores, new.scores):
            return f"Exchange {self.unit.name} for a {self.unit.piece}"
        return f"Turn the block of {self.unit.name} to show {new.scores or 'no'} score{'s' * (new.scores != 1)}"

    @property
    def _of_the_block(self) -> str:
        return {
            "set-out": f"Set out a {self.unit.piece} for {self.unit.name}",
            "take-off": f"Take {self.unit.name} off the map",
            "exchange": self._exchange,
            "move": f"Move the block of {self.unit.name} to its place",
        }[self.kind]


def _marking(unit: Unit, block: Block | None) -> list[str]:
    """What must be laid beside its block, and taken up."""
    if not (block and block.marks) and MARKERS not in unit.attrs:
        return []
    marks = (block and block.marks) or Marks()
    wanted, laid = Counter[str](unit.attrs.get(MARKERS, ())), Counter(marks.markers)
    spent = ["its indices"] if marks.indices and not (marks.lifted or unit.attrs.get(INDEXED)) else []
    deeds = {"lay": _some(wanted - laid), "take up": [*_some(laid - wanted), *spent]}
    return [f"{verb} {in_a_list(things)}" for verb, things in deeds.items() if things]


def _some(kinds: Counter[str]) -> list[str]:
    return [(f"a {kind}" if count == 1 else f"{count} {kind}s").replace("-", " ") for kind, count in kinds.items()]


def marks_as_asked(unit: Unit, block: Block | None) -> Marks | None:
    """The marks of its block once the umpire has done what he was asked."""
    marks = (block and block.marks) or Marks()
    lifted = marks.lifted or bool(marks.indices and not unit.attrs.get(INDEXED))
    marks = marks.but(markers=tuple(unit.attrs.get(MARKERS, ())), lifted=lifted)
    return None if marks == Marks() else marks


def near(ground: Ground, piece: str, one: Place, other: Place, limits: tuple[float, float] = STILL) -> bool:
    turn = turn_deg(one.facing_deg, other.facing_deg, ground.pieces[piece].symmetry)
    return one.distance_mm(other) < limits[0] and abs(turn) < limits[1]


def wanted_block(unit: Unit) -> Block | None:
    """What should be in view on the table for this unit."""
    if unit.place is None or unit.piece is None or not unit.on_table or UNDER in unit.attrs:
        return None
    return Block(piece=unit.piece, place=unit.place)


def misplaced(ground: Ground, unit: Unit, block: Block) -> bool:
    if unit.place is None:
        return True
    return unit.place not in (block.place, block.stands_for) and not near(ground, block.piece, block.place, unit.place)


def chores(world: World, blocks: Mapping[str, Block]) -> list[Chore]:
    if world.attrs.get(ON_SCREENS):
        return []
    found = []
    for unit in world.with_departed():
        block, wanted = blocks.get(unit.id), wanted_block(unit)
        if block is None:
            found += [Chore(unit, "set-out", None)] if wanted else []
        elif wanted is None:
            found.append(Chore(unit, "take-off", block))
        elif wanted.piece != block.piece:
            found.append(Chore(unit, "exchange", block, world.ground.pieces))
        elif misplaced(world.ground, unit, block):
            found.append(Chore(unit, "move", block))
        elif (block.marks or MARKERS in unit.attrs) and _marking(unit, block):
            found.append(Chore(unit, "mark", block))
    return found
