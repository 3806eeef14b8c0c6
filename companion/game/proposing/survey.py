"""What the camera has seen since each block was last confirmed. It is not stored: the next picture says it again."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from shapely import Point, Polygon, box, get_parts, make_valid
from shapely.geometry.base import BaseGeometry

from companion.game.field.geometry import Place, turn_deg
from companion.game.proposing.blocks import Block, misplaced
from companion.game.proposing.markers import Marker, tie
from companion.game.proposing.pieces import MARKER_KINDS
from companion.game.proposing.readings import Expected, Seen, TableReading
from companion.game.proposing.reunion import reunite
from companion.game.truth.world import Ground, World

JITTER_MM, JITTER_DEG = 0.8, 4.0
SAME_PLACE_MM = 3.0
SLIVER_MM = 3.0
EVERYWHERE = box(-1e6, -1e6, 1e6, 1e6)


@dataclass(frozen=True)
class Claim:
    """Something that the camera says: a block stands there, or with no place, is gone."""

    unit: str | None
    piece: str
    place: Place | None

    @classmethod
    def of(cls, seen: Seen) -> "Claim":
        return cls(seen.id, seen.piece, seen.place)

    def repeats(self, other: "Claim") -> bool:
        if self.place and other.place:
            same_place = self.place.distance_mm(other.place) < SAME_PLACE_MM
        else:
            same_place = self.place is other.place
        return same_place and (self.unit, self.piece) == (other.unit, other.piece)


@dataclass(frozen=True)
class Survey:
    seen: Mapping[str, Seen] = field(default_factory=dict)
    missing: frozenset[str] = frozenset()
    strangers: tuple[Seen, ...] = ()
    denied: tuple[Claim, ...] = ()
    """What the umpire has said is not so."""
    shown: BaseGeometry = field(default_factory=Polygon)
    """The ground that pictures have shown this turn."""

    def after(self, reading: TableReading, expected: Sequence[Expected]) -> "Survey":
        """A picture speaks for the part of the map that it shows, and leaves the rest as it was."""
        shown = EVERYWHERE if reading.shown is None else make_valid(Polygon(reading.shown))
        known = {one.id: _steadied(one, [self.seen.get(one.id)]) for one in reading.seen if one.id is not None}
        missing = (self.missing - set(known)) | set(reading.missing)
        elsewhere = [
            old
            for old in self.strangers
            if not shown.contains(Point(old.place.xy))
            and all(old.place.distance_mm(one.place) > SAME_PLACE_MM for one in reading.seen)
        ]
        strangers = elsewhere + [_steadied(one, self.strangers) for one in reading.seen if one.id is None]
        denied = tuple(claim for claim in self.denied if claim.place or claim.unit not in known)
        gone = [one for one in expected if one.id in missing and not self.denies(Claim(one.id, one.piece, None))]
        reunited = reunite(gone, strangers)
        known |= {one.id: one for one in reunited.values() if one.id is not None}
        return Survey(
            seen={key: one for key, one in self.seen.items() if key not in missing} | known,
            missing=missing - set(known),
            strangers=tuple(one for n, one in enumerate(strangers) if n not in reunited),
            denied=denied,
            shown=self.shown.union(shown),
        )

    def unseen(self, ground: Ground) -> list[Polygon]:
        """The parts of the map that no picture has shown this turn; nothing until there has been one."""
        rest = box(0, 0, ground.width_mm, ground.height_mm).difference(self.shown.buffer(SLIVER_MM)).simplify(1)
        return [] if self.shown.is_empty else [part for part in get_parts(rest) if part.area]

    def markers(self, ground: Ground, blocks: Mapping[str, Block]) -> list[Marker]:
        if not any(ground.pieces[one.piece].kind in MARKER_KINDS for one in self.strangers):
            return []
        standing = {key: Seen(key, block.piece, block.place, 1.0) for key, block in blocks.items()} | dict(self.seen)
        return tie([*(one for key, one in standing.items() if key not in self.missing), *self.strangers], ground.pieces)

    def for_a_new_turn(self) -> "Survey":
        return replace(self, shown=Polygon())

    def without(self, units: Mapping[str, Block | None]) -> "Survey":
        """For units whose blocks have just been settled, an older picture has nothing more to say."""
        claims = [Claim(None, block.piece, block.place) for block in units.values() if block]
        return replace(
            self,
            strangers=tuple(one for one in self.strangers if not any(map(Claim.of(one).repeats, claims))),
            seen={key: one for key, one in self.seen.items() if key not in units},
            missing=self.missing - set(units),
            denied=tuple(claim for claim in self.denied if claim.unit not in units),
        )

    def denying(self, claims: Collection[Claim]) -> "Survey":
        return replace(self, denied=(*self.denied, *claims))

    def denies(self, claim: Claim) -> bool:
        return any(claim.repeats(other) for other in self.denied)

    def expected(self, world: World, blocks: Mapping[str, Block]) -> list[Expected]:
        """What to look for next. A block is followed from picture to picture while others are still being moved."""
        found = []
        for unit_id, block in blocks.items():
            if (unit := world.unit_of_block(unit_id)) is None:
                continue
            last = self.seen.get(unit_id)
            trusted = last and not last.doubt and not self.denies(Claim.of(last))
            bound_for = unit.place if misplaced(world.ground, unit, block) else None
            place = last.place if last and trusted else block.place
            found.append(Expected(unit_id, block.piece, place, unit.parent, bound_for))
        return found


def _steadied(new: Seen, earlier: Collection[Seen | None]) -> Seen:
    """The earlier reading, if this is the same but for noise, so that a proposal keeps its id."""
    for old in earlier:
        if (
            old
            and (old.piece, old.doubt) == (new.piece, new.doubt)
            and old.place.distance_mm(new.place) < JITTER_MM
            and abs(turn_deg(old.place.facing_deg, new.place.facing_deg)) < JITTER_DEG
        ):
            return old
    x_mm, y_mm, facing_deg = (round(float(value), 1) for value in (*new.place.xy, new.place.facing_deg))
    return replace(new, place=Place(x_mm=x_mm, y_mm=y_mm, facing_deg=facing_deg % 360))
