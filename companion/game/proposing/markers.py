"""Index markers: which block each belongs to, and which block an arrow points at."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from shapely import LineString, Point, Polygon, get_coordinates

from companion.game.field.geometry import Place, footprint, front_middle, turn_deg
from companion.game.field.units import NEUTRAL
from companion.game.proposing.pieces import MARKER_KINDS, Piece
from companion.game.proposing.readings import Seen

POINTERS = frozenset({"sword", "arrow"})
BESIDE_MM = 15.0
"""A marker further than this from every block belongs to none."""
TOO_CLOSE_TO_CALL_MM = 1.0
AIM_DEG = 5.0
"""How far an arrow laid by hand may point beside its target."""
FURTHEST_MM = 10_000.0


@dataclass(frozen=True)
class Marker:
    seen: Seen
    belongs_to: str | None
    points_at: str | None
    doubt: str | None


@dataclass(frozen=True)
class _Holder:
    """Something that a marker may be laid against: a block, or the tip of one of its swords or arrows."""

    block: str
    side: str
    shape: Polygon | Point


def tie(on_table: Sequence[Seen], pieces: Mapping[str, Piece]) -> list[Marker]:
    """The markers among these pieces, in their order, each tied to the ids of blocks among them."""
    blocks = [
        _Holder(one.id, pieces[one.piece].side, footprint(one.place, pieces[one.piece].footprint_mm))
        for one in on_table
        if one.id is not None and pieces[one.piece].kind not in MARKER_KINDS
    ]
    markers = [one for one in on_table if pieces[one.piece].kind in MARKER_KINDS]
    tied: dict[int, Marker] = {}
    holders = list(blocks)
    # Indices are laid in file, each at the tip of the last, so ownership spreads outward from the blocks.
    while loose := [n for n in range(len(markers)) if n not in tied]:
        gaps = {n: _nearest(markers[n], pieces[markers[n].piece], holders) for n in loose}
        n = min(loose, key=lambda n: min(gaps[n].values(), default=math.inf))
        seen, piece = markers[n], pieces[markers[n].piece]
        tied[n] = marker = _tied(seen, piece, gaps[n], blocks)
        if marker.belongs_to and piece.kind in POINTERS:
            holders.append(_Holder(marker.belongs_to, piece.side, front_middle(seen.place, piece.footprint_mm)))
    return [tied[n] for n in range(len(markers))]


def _nearest(seen: Seen, piece: Piece, holders: Sequence[_Holder]) -> dict[str, float]:
    """The gap to each block that is near enough to own it. A sword or an arrow is laid with its tail to its troops."""
    pointer = piece.kind in POINTERS
    anchor = Point(seen.place.shifted(-piece.size_mm[1] / 2).xy) if pointer else Point(seen.place.xy)
    axis = LineString([anchor, Point(seen.place.shifted(piece.size_mm[1] / 2).xy)])
    gaps: dict[str, float] = {}
    for holder in holders:
        if piece.side in (holder.side, NEUTRAL) and (pointer or isinstance(holder.shape, Polygon)):
            gap = anchor.distance(holder.shape)
            # A block may stand on its index, to leave only some of the scores in view.
            if pointer and gap > BESIDE_MM and axis.crosses(holder.shape):
                gap = BESIDE_MM
            gaps[holder.block] = min(gap, gaps.get(holder.block, math.inf))
    return {block: gap for block, gap in gaps.items() if gap <= BESIDE_MM}


def _tied(seen: Seen, piece: Piece, gaps: Mapping[str, float], blocks: Sequence[_Holder]) -> Marker:
    ranked = sorted(gaps, key=gaps.__getitem__)
    owner = ranked[0] if ranked else None
    rivalled = len(ranked) > 1 and gaps[ranked[1]] - gaps[ranked[0]] < TOO_CLOSE_TO_CALL_MM
    side = next((block.side for block in blocks if block.block == owner), piece.side)
    target = _aimed_at(seen, [block for block in blocks if block.side != side]) if piece.kind == "arrow" else None
    return Marker(seen, owner, target, seen.doubt or ("it lies between two blocks" if rivalled else None))


def _aimed_at(arrow: Seen, enemies: Sequence[_Holder]) -> str | None:
    """The first enemy on its line, or else the one that it misses by least."""
    start, line = Point(arrow.place.xy), LineString([arrow.place.xy, arrow.place.shifted(FURTHEST_MM).xy])

    def miss(enemy: _Holder) -> tuple[float, float]:
        corners = (Place(x_mm=x, y_mm=y) for x, y in get_coordinates(enemy.shape))
        wide_deg = min(abs(turn_deg(arrow.place.facing_deg, arrow.place.bearing_deg(one))) for one in corners)
        return 0.0 if line.intersects(enemy.shape) else wide_deg, start.distance(enemy.shape)

    best = min(enemies, key=miss, default=None)
    return best.block if best and miss(best)[0] <= AIM_DEG else None
