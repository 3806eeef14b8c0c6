"""Blocks that stand together become a body, and every block and body gets a name."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from shapely import STRtree

from companion.files.forces.kinds import PLAIN_KIND
from companion.game.field.geometry import Place, footprint
from companion.game.field.roster import Word
from companion.game.proposing.pieces import Piece
from companion.game.values import Json

WIDEST_GAP_MM = 12
"""Between the blocks of one body."""
ESCORT_REACH_MM = 60
ESCORTS = frozenset({"commander", "skirmishers"})
"""Kinds that stand apart from the body that they belong to."""
_BLOCK_NOUNS = {"exchange": "Infantry", "cavalry": "Squadron", "artillery": "Battery", PLAIN_KIND: "Unit"}
_BODY_NOUNS = {"infantry": "Brigade", "exchange": "Brigade", "commander": "Staff", PLAIN_KIND: "Brigade"}


class Block(Place):
    id: int
    piece: str
    kind: Word | None = None
    """In place of the piece's, for a plain block that may stand for anything."""
    ring: int | None = None
    """Blocks that were ringed together have the same."""

    def kind_in(self, pieces: Mapping[str, Piece]) -> str:
        return self.kind or pieces[self.piece].kind

    def entry(self) -> dict[str, Json]:
        return self.model_dump(exclude={"id", "ring"}, exclude_none=True)


@dataclass(frozen=True)
class Grouped:
    bodies: list[dict[str, Json]]
    units: list[dict[str, Json]]


def grouped(blocks: Sequence[Block], pieces: Mapping[str, Piece]) -> Grouped:
    """A ring is the body `ring-N-SIDE`, and a block the unit `block-N`. They are numbered from the left of the map."""
    found, counts = Grouped([], []), Counter[tuple[str, str]]()

    def entry(listed: list[dict[str, Json]], entry_id: str, side: str, noun: str, parent: str | None) -> str:
        counts[side, noun] += 1
        name = f"{side.capitalize()} {ordinal(counts[side, noun])} {noun}"
        listed.append({"id": entry_id, "name": name, "side": side, "parent": parent})
        return entry_id

    commands: dict[tuple[str, int | None], list[Block]] = {}
    for block in sorted(blocks, key=lambda one: (one.ring is None, one.ring, one.xy)):
        commands.setdefault((pieces[block.piece].side, block.ring), []).append(block)
    for (side, ring), members in commands.items():
        groups = _groups(members, pieces)
        command = None if ring is None else entry(found.bodies, f"ring-{ring}-{side}", side, "Division", None)
        for group in groups:
            parent = command
            if len(group) > 1 and (command is None or len(groups) > 1):
                kinds = [one.kind_in(pieces) for one in group]
                [(kind, _)] = Counter([kind for kind in kinds if kind not in ESCORTS] or kinds).most_common(1)
                body_id = f"group-{min(one.id for one in group)}"
                parent = entry(found.bodies, body_id, side, _BODY_NOUNS.get(kind, kind.capitalize()), command)
            for block in group:
                kind = block.kind_in(pieces)
                entry(found.units, f"block-{block.id}", side, _BLOCK_NOUNS.get(kind, kind.capitalize()), parent)
                found.units[-1] |= block.entry()
    return found


def ordinal(n: int) -> str:
    return f"{n}{'th' if n % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(n % 10, 'th')}"


def _groups(blocks: Sequence[Block], pieces: Mapping[str, Piece]) -> list[list[Block]]:
    """An escort joins the nearest troops, and never makes one body of two."""
    troops = [one for one in blocks if one.kind_in(pieces) not in ESCORTS]
    groups = _crowds(troops, pieces)
    group_of = {block.id: group for group in groups for block in group}
    alone: list[Block] = []
    for escort in (one for one in blocks if one.id not in group_of):
        nearest = min(troops, key=escort.distance_mm, default=None)
        near = nearest is not None and escort.distance_mm(nearest) <= ESCORT_REACH_MM
        (group_of[nearest.id] if nearest and near else alone).append(escort)
    return [*groups, *_crowds(alone, pieces)]


def _crowds(blocks: Sequence[Block], pieces: Mapping[str, Piece]) -> list[list[Block]]:
    outlines = [footprint(block, pieces[block.piece].footprint_mm) for block in blocks]
    tree, left, crowds = STRtree(outlines), set(range(len(blocks))), []
    while left:
        crowd = [min(left)]
        left.remove(crowd[0])
        for n in crowd:
            near = left.intersection(tree.query(outlines[n], "dwithin", WIDEST_GAP_MM).tolist())
            left -= near
            crowd += near
        crowds.append([blocks[n] for n in sorted(crowd)])
    return crowds
