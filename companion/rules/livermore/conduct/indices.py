"""What the swords and arrows at a block say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from shapely import LineString, Point, get_coordinates

from companion.game.field.geometry import Place
from companion.game.proposing.indices import Indication
from companion.game.proposing.markers import Marker
from companion.game.proposing.pieces import Piece
from companion.game.ruleset import Interpretation
from companion.game.ruling.desk import Desk
from companion.game.ruling.pairing import outline
from companion.game.ruling.working import number
from companion.rules.livermore.apparatus import spending
from companion.rules.livermore.board import nearest
from companion.rules.livermore.conduct.orders import LayIndices
from companion.rules.livermore.fire.line import LineOfFire
from companion.rules.livermore.fire.scales import SMALL_ARMS, limit_yards
from companion.rules.livermore.forces.position import mm_of, off_the_front_deg
from companion.rules.livermore.forces.record import Rate, Shot
from companion.rules.livermore.forces.troops import Troops
from companion.rules.livermore.forces.words import counted
from companion.rules.livermore.movement.going import yards_a_minute
from companion.rules.livermore.movement.march import Gait, Stretch, gaits_of

LONGER_BY = 1.2
"""An index is a long one if it is so much longer than the shortest of its kind in the kit."""
ALL_IN_VIEW = 0.85
RIGHT_ANGLE_DEG = 90


@dataclass(frozen=True)
class _Index:
    marker: Marker
    piece: Piece
    troops: Troops

    @property
    def tail(self) -> Place:
        return self.marker.seen.place.shifted(-self.piece.size_mm[1] / 2)

    @property
    def tip(self) -> Place:
        return self.marker.seen.place.shifted(self.piece.size_mm[1] / 2)

    @property
    def is_long(self) -> bool:
        kit = self.troops.world.ground.pieces.values()
        return self.piece.size_mm[1] > LONGER_BY * min(one.size_mm[1] for one in kit if one.kind == self.piece.kind)

    @property
    def gap_mm(self) -> float:
        unit = self.troops.unit
        return Point(self.tail.xy).distance(outline(unit.position, unit.size_mm))

    @property
    def minutes(self) -> float:
        """Its scores that are in view before the block, to a half."""
        unit, tables, tip = self.troops.unit, self.troops.tables, self.tip
        hidden = LineString([self.tail.xy, tip.xy]).intersection(outline(unit.position, unit.size_mm))
        share = min(
            (Point(xy).distance(Point(tip.xy)) / self.piece.size_mm[1] for xy in get_coordinates(hidden)), default=1
        )
        if hidden.is_empty and off_the_front_deg(tip, unit.position) < RIGHT_ANGLE_DEG:
            share = 0
        scores = (self.piece.scores or tables["index.scores"].value) * (1 if share >= ALL_IN_VIEW else share)
        return float(nearest(2 * scores) / 2 * tables["index.minutes"].value)


def indicated(troops: Troops, markers: Sequence[Marker]) -> Indication | None:
    """None if they order nothing: beaten troops are the umpire's to move."""
    if troops.kind is None or troops.is_out:
        return None
    if not markers:
        return Indication(f"{troops.name} halts and ceases fire", Interpretation(LayIndices(unit=troops.id)))
    laid = [_Index(one, troops.world.ground.pieces[one.seen.piece], troops) for one in markers]
    laid = sorted((one for one in laid if one.minutes), key=lambda one: one.gap_mm)
    swords, arrows = ([one for one in laid if one.piece.kind == kind] for kind in ("sword", "arrow"))
    target = troops.other(arrows[-1].marker.points_at) if arrows else None
    order, said = LayIndices(unit=troops.id), []
    if swords:
        order, words = _march(troops, swords, order)
        said.append(words)
    if target and troops.is_combatant and target.is_combatant and target.unit.side != troops.unit.side:
        order, words = _fire(troops, target, arrows, swords, order)
        said.append(words)
    if not said:
        return None
    text = f"{troops.name} {(', by rushes, and ' if order.rushes else ', then ').join(said)}"
    remarks = [*_remarks(troops, order), *["its arrow points at no enemy"] * bool(arrows and not order.target)]
    doubt = "Its arrows point at different troops" if len({one.marker.points_at for one in arrows}) > 1 else None
    return Indication(text, Interpretation(order, remark="; ".join(remarks) or None, doubt=doubt))


def _march(troops: Troops, swords: Sequence[_Index], order: LayIndices) -> tuple[LayIndices, str]:
    """A long sword is the double for foot, and the trot for horses."""
    tables, kind, long = troops.tables, troops.kind or "infantry", any(one.is_long for one in swords)
    gaits, minutes = gaits_of(kind, tables), sum(one.minutes for one in swords)
    gait: Gait = next((one for one in gaits if long and one in ("double", "trot")), "walk")
    if "double" in gaits:
        yards = minutes * tables["index.long-sword" if long else "index.sword"].value
    else:
        yards = minutes * Stretch(kind, gait, 0, "hard").yards_a_minute(Desk(tables))
    heading = troops.unit.position.but(facing_deg=swords[0].tail.bearing_deg(swords[-1].tip))
    end = heading.shifted(mm_of(yards, troops.world.ground))
    order = order.but(to=(round(end.x_mm, 1), round(end.y_mm, 1)), gait=gait)
    return order, f"marches {yards:,.0f} yards at the {gait} in {counted(minutes, 'minute')}"


def _fire(
    troops: Troops, target: Troops, arrows: Sequence[_Index], swords: Sequence[_Index], order: LayIndices
) -> tuple[LayIndices, str]:
    first, line = arrows[0], LineOfFire(troops, target)
    rushes = bool(swords) and first.gap_mm < min(first.tail.distance_mm(one.tip) for one in swords)
    mixed = len({one.is_long for one in arrows}) > 1 and troops.weapon not in SMALL_ARMS
    rate: Rate = "rapid" if len(arrows) > 1 and not mixed else "common"
    minutes = sum(one.minutes for one in arrows) / spending(rate, troops.tables)
    minutes = min(one.minutes for one in arrows) if mixed else minutes
    shot: Shot | None = "shell" if mixed else _shot(troops, first)
    order = order.but(target=target.id, minutes=minutes, rate=rate, shot=shot, rushes=rushes)
    aim = f"{line.yards:,} yards, {line.angle_deg:.0f}° off its front"
    return order, f"fires on {target.name}: {aim}, {shot or f'{rate} fire'} for {counted(minutes, 'minute')}"


def _shot(troops: Troops, arrow: _Index) -> Shot | None:
    """In a kit whose arrows are all alike, the range decides."""
    lengths = [one.size_mm[1] for one in troops.world.ground.pieces.values() if one.kind == "arrow"]
    if troops.weapon in SMALL_ARMS or max(lengths) <= LONGER_BY * min(lengths):
        return None
    return "case" if arrow.is_long else "canister"


def _remarks(troops: Troops, order: LayIndices) -> Iterator[str]:
    """Table II, for the umpire's check of the indices."""
    if order.to and not yards_a_minute(troops, order.gait, troops.unit.position.xy, order.to):
        yield "water or a slope will stop it"
    if (target := troops.other(order.target)) is None:
        return
    line, limit = LineOfFire(troops, target), limit_yards(troops.weapon, order.shot, troops.tables)
    if line.yards > limit and not order.to:
        yield f"{order.shot or 'it'} carries only {limit:,.0f} yards"
    if not line.is_seen:
        yield "the target is out of its sight"
    if (lasts := troops.ammunition / spending(order.rate, troops.tables)) < order.minutes:
        yield f"it has ammunition for {number(lasts)} minutes"
