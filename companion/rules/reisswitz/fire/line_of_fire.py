"""What the map says of the line from one firer to its target."""

from collections.abc import Iterator
from typing import get_args

from shapely import Point, shortest_line

from companion.game.field.geometry import Place, front_middle, turn_deg
from companion.game.field.relief import has_heights, slope_deg, slopes_deg
from companion.game.field.sight import crest_between, in_dead_ground
from companion.game.field.sighting.stands import stature_m
from companion.game.field.terrain import COVER, XY
from companion.game.ruling.working import INVENTED, Provenance, number
from companion.rules import free
from companion.rules.reisswitz import options
from companion.rules.reisswitz.figures import ARTICLE, spaced
from companion.rules.reisswitz.fire import bands
from companion.rules.reisswitz.fire.arguments import Condition, Effect
from companion.rules.reisswitz.movement.arrangement import BLOCKS_IN_CLOSE_COLUMN, blocks_together, formation_of
from companion.rules.reisswitz.position import protections
from companion.rules.reisswitz.record import Calibre
from companion.rules.reisswitz.survey import gap_paces, in_contact, in_paces, line, offset_mm, shape
from companion.rules.reisswitz.troops import Troops

Finding = tuple[Condition, str, Provenance]


class LineOfFire:
    """From the middle of the firer's front edge to the nearest point of the nearest target's block."""

    def __init__(self, firer: Troops, targets: list[Troops]) -> None:
        muzzle = front_middle(firer.unit.position, firer.unit.size_mm)
        self.firer, self.target = firer, min(targets, key=lambda one: muzzle.distance(shape(one.unit)))
        self._ground, self._tables = firer.world.ground, firer.tables
        self._line = shortest_line(muzzle, shape(self.target.unit))
        self.start: XY = (muzzle.x, muzzle.y)
        self._end: XY = (self._line.coords[1][0], self._line.coords[1][1])
        self.paces = in_paces(self._ground, self._line.length)
        # A wood that either of them stands in is cover, and not a screen between them.
        ends = (firer.unit.position.xy, self.target.unit.position.xy)
        self._crossed = self._ground.terrain.along(self.start, self._end)
        self._screens = [
            feature
            for feature in self._crossed
            if feature.kind in COVER and not any(feature.shape.intersects(Point(xy)) for xy in ends)
        ]
        self._sight = free.Rules(self._tables).sight
        self._crest = in_dead_ground(self._ground, firer.unit, self.target.unit, self._sight)

    def slope_deg(self) -> float | None:
        """That of the whole line, or of the ground before the target if steeper. None on a map with no heights."""
        if not has_heights(self._ground):
            return None
        ends = self.start, self._end
        return max(slope_deg(self._ground, *ends), slopes_deg(self._ground, *ends)[-1], key=abs)

    def boundary_near(self, firer: str) -> float | None:
        """The end of a band that is too near for a ruler to settle."""
        doubt_paces = in_paces(self._ground, self._tables["map.contact-mm"].value)
        limits = bands.limits(firer, self._tables).value
        return next((limit for limit in limits if round(abs(limit - self.paces), 1) <= doubt_paces), None)

    def conditions(self, firer: str) -> Iterator[Finding]:
        if self._crest:
            yield "sheltering", "the target shelters behind a crest", INVENTED
        elif cover := [one for one in protections(self.target, self.start) if one.is_cover]:
            yield "cover", f"the target has the cover of a {spaced(cover[0].kind)}", ARTICLE
        elif shelter := self._shelter():
            yield "sheltering", f"the target shelters behind {shelter}", self._tables["target.shelter-wood-paces"]
        if firer in get_args(Calibre):
            yield from self._deep_target()

    def effect(self, band: int | None) -> tuple[Effect, str]:
        kinds = {feature.kind for feature in self._crossed}
        if "marsh" in kinds:
            return "none" if band == bands.BOUNCING_SHOT else "bad", "over swamp"
        if band == bands.HIGH_ELEVATION:
            return ("good", "with a clear view") if self._clear_view() else ("bad", "with no clear view")
        if self._screens:
            return "bad", f"through a {self._screens[0].kind}"
        if band == bands.BOUNCING_SHOT and (uneven := sorted(kinds & {"wall", "stream", "water"})):
            return "bad", f"over ground broken by {uneven[0]}"
        return "good", "over firm ground"

    def hindrances(self) -> Iterator[str]:
        """What may stop the fire altogether. That is for the umpire to say."""
        firer = self.firer
        if self._crest:
            yield "a crest lies in the line of fire"
        if self._screens:
            yield f"a {self._screens[0].kind} lies in the line of fire"
        if self.paces and offset_mm(firer.unit.position, self._end)[0] < 0:
            yield "the target is behind the firer"
        if self.target.unit.side == firer.unit.side:
            yield "the target is of the firer's own side"
        for other in firer.friends(self._line.length):
            crossed = self._line.intersects(shape(other.unit)) and other.arm and other.unit.id != self.target.unit.id
            if crossed and not shape(other.unit).intersects(Point(firer.unit.position.xy)):
                yield f"{other.name} stands in the line of fire"

    def _shelter(self) -> str | None:
        if any(feature.kind == "village" for feature in self._screens):
            return "a village"
        wood_paces = in_paces(self._ground, sum(one.shape.intersection(self._line).length for one in self._screens))
        deep = self._screens and wood_paces >= self._tables["target.shelter-wood-paces"].value
        return f"{number(wood_paces)} paces of wood" if deep else None

    def _deep_target(self) -> Iterator[Finding]:
        target = self.target
        if self._in_column():
            yield "column", f"the target is in {spaced(formation_of(target))}", ARTICLE
        elif target.formed and (behind := self._line_behind()):
            yield "column", f"{behind.name} makes a second line behind the target", self._tables["target.lines-paces"]
        flank = self._tables["target.flank-degrees"]
        bearing_deg = target.unit.position.bearing_deg(Place(x_mm=self.start[0], y_mm=self.start[1]))
        if abs(turn_deg(target.unit.position.facing_deg + 90, bearing_deg, 180)) < flank.value:
            yield "flank", "the guns are on the target's flank", flank
        near = self._tables["target.supported-paces"]
        lines = (
            one
            for one in target.friends(self._ground.mm(near.value))
            if one.formed and gap_paces(target, one) <= near.value
        )
        if target.block == "skirmishers" and (support := next(lines, None)):
            yield "supported", f"the skirmishers are within {number(near.value)} paces of {support.name}", near

    def _in_column(self) -> bool:
        if not self.target.formed or formation_of(self.target) == "line":
            return False
        strict = "column-is-two-battalions" in options.chosen(self._ground)
        return not strict or blocks_together(self.target) >= BLOCKS_IN_CLOSE_COLUMN

    def _line_behind(self) -> Troops | None:
        reach = self._tables["target.lines-paces"].value
        overshoot = line(*self._beyond(self._ground.mm(reach) + max(self.target.unit.size_mm)))
        near = (
            one
            for one in self.target.friends(self._ground.mm(reach))
            if one.formed and gap_paces(self.target, one) <= reach
        )
        return next(
            (one for one in near if overshoot.intersects(shape(one.unit)) and not in_contact(one, self.target)), None
        )

    def _clear_view(self) -> bool:
        reach_mm = self._ground.mm(self._tables["artillery.clear-paces"].value)
        stretches = self._beyond(-reach_mm), self._beyond(reach_mm)
        return not (self._screens or self._crest) and any(self._in_view(*stretch) for stretch in stretches)

    def _in_view(self, start: XY, end: XY) -> bool:
        cover, guns = self._ground.terrain.cover_crossed(start, end), self.firer.unit
        hidden_mm = cover.around_start_mm + cover.between_mm + cover.around_end_mm
        dead = crest_between(self._ground, guns.position.xy, end, stature_m(guns, self._sight), self._sight.foot_m)
        return not dead and hidden_mm <= self._ground.mm(self._sight.in_cover_paces)

    def _beyond(self, mm: float) -> tuple[XY, XY]:
        """The stretch of the line of fire that runs on so far from the target."""
        centre = self.target.unit.position
        away = centre.but(facing_deg=Place(x_mm=self.start[0], y_mm=self.start[1]).bearing_deg(centre))
        return away.xy, away.shifted(mm).xy
