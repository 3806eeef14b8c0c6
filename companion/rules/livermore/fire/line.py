"""One firer and its target: the range, the angle, and every condition that the map and the record give."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from companion.game.field.geometry import front_middle
from companion.game.field.relief import slope_deg
from companion.game.field.sight import in_dead_ground, seen_by
from companion.game.ruling.pairing import outline
from companion.rules.livermore import options
from companion.rules.livermore.fire.scales import limit_yards
from companion.rules.livermore.forces.position import EARTHWORKS, off_the_front_deg, shelter, sight_of, stands_in
from companion.rules.livermore.forces.record import Arrow, Shot, Weapon
from companion.rules.livermore.forces.troops import Troops, on_the_field
from companion.rules.livermore.movement.march import FAST_GAITS

RIGHT_ANGLE_DEG = 90
IN_SWAMP = {
    "canister": "swamp-canister",
    "solid": "swamp-shot",
    "shell": "swamp-shell",
    "percussion": "swamp-percussion",
}
Found = Iterator[tuple[str, str]]
"""Conditions, each with the reason for it."""


def arrow_in_force(troops: Troops) -> Arrow | None:
    arrow = troops.record.arrow
    return None if arrow is None or (arrow.after_march and troops.pace is not None) else arrow


def is_marching_line(troops: Troops) -> bool:
    """Only skirmishers and horsemen fire on the move, and infantry that goes by rushes."""
    rushes = troops.record.arrow and troops.record.arrow.rushes
    return troops.is_marching and not (troops.is_skirmishing or troops.arm == "cavalry" or rushes)


@dataclass(frozen=True)
class LineOfFire:
    firer: Troops
    target: Troops

    @cached_property
    def yards(self) -> float:
        """From the middle of the firer's front to the target's nearest edge."""
        firer, target = self.firer.unit, self.target.unit
        gap_mm = front_middle(firer.position, firer.size_mm).distance(outline(target.position, target.size_mm))
        return round(self.firer.world.ground.yards(gap_mm))

    @property
    def angle_deg(self) -> float:
        """How far off the target's front the fire comes."""
        return off_the_front_deg(self.target.unit.position, self.firer.unit.position)

    @cached_property
    def is_seen(self) -> bool:
        """By the firer's side, and with no crest, wood or village before the firer itself."""
        world, firer, target = self.firer.world, self.firer.unit, self.target.unit
        cover = world.ground.terrain.cover_crossed(firer.position.xy, target.position.xy)
        masked = cover.between_mm or self.is_over_a_crest
        return not masked and target.id in seen_by(world, firer.side, sight_of(self.firer.tables), {target.id})

    @cached_property
    def is_over_a_crest(self) -> bool:
        return in_dead_ground(self.firer.world.ground, self.firer.unit, self.target.unit, sight_of(self.firer.tables))

    @property
    def is_answered(self) -> bool:
        """Troops nearly always reply, if they can and have no other target."""
        firer, target = self.firer, self.target
        if firer.is_under_fire:
            return True
        aims = (one.attrs.get("arrow") for one in firer.world.on_map())
        if any(arrow and arrow["target"] == firer.id for arrow in aims):
            return True
        free = target.can_fight and target.ammunition > 0 and not (target.record.arrow or is_marching_line(target))
        return free and self.yards <= limit_yards(target.weapon, None, target.tables)

    def conditions(self, weapon: Weapon, shot: Shot | None) -> Found:
        guns = weapon not in ("rifle", "carbine")
        yield from self._of_any_firer()
        yield from self._of_guns(weapon, shot) if guns else self._of_small_arms()
        yield from self._of_the_target(shot is not None)
        yield from self._of_the_ground()

    def _of_any_firer(self) -> Found:
        record, arrow = self.firer.record, arrow_in_force(self.firer)
        if record.quality != "regulars":
            yield record.quality, "from the record"
        if self.firer.is_marching and self.firer.is_skirmishing and not (arrow and arrow.rushes):
            yield "marching", "skirmishers on the move"
            yield "slow", "they can fire no faster on the move"
        elif arrow and arrow.rushes and self.firer.is_marching:
            yield "rushes", "as its indices say"
        elif arrow and arrow.rate != "common":
            yield arrow.rate, "as its arrow says"
        if not self.is_answered:
            yield "unopposed", "nobody fires on it, and its target cannot reply"

    def _of_small_arms(self) -> Found:
        firer, record = self.firer, self.firer.record
        if firer.is_mounted and firer.is_marching:
            yield "mounted", "it fires from the saddle"
        elif record.posture in ("kneeling", "standing") and not firer.is_marching:
            yield record.posture, "as it was told"
        if firer.arm == "infantry" and not firer.is_skirmishing:
            yield "one-rank" if record.formation == "one-rank" else "two-ranks", "it is in close order"
        if not firer.is_marching and shelter(firer, self.target.unit.position.xy) & {*EARTHWORKS, "wall", "village"}:
            yield "rest", "it fires from behind a wall, a bank or a sill"
        if record.winded:
            yield "winded", "it hurried in the last turn"

    def _of_guns(self, weapon: Weapon, shot: Shot | None) -> Found:
        firer, tables = self.firer, self.firer.tables
        if shot in ("shell", "percussion") and self.is_over_a_crest:
            yield "target-sheltered", "the shells fall into dead ground"
        elif not self.is_seen:
            yield "indirect", "the target is out of its sight"
        if stands_in(firer, "marsh"):
            yield "soft-ground", "the guns stand in a marsh"
        elif stands_in(firer, "wood"):
            yield "rough-ground", "the guns stand in a wood"
        if firer.record.limbers_away:
            yield "limbers-away", "from the record"
        frontage = tables["guns.interval-yards"].value * tables["guns.battery"].value * firer.companies
        batteries = (one for one in on_the_field(firer.world, tables) if one.arm == "artillery" and one.id != firer.id)
        gaps_mm = (one.unit.position.distance_mm(firer.unit.position) for one in batteries)
        if firer.world.ground.yards(min(gaps_mm, default=math.inf)) < frontage:
            yield "crowded-guns", "another battery leaves it too little room"
        if stands_in(self.target, "marsh"):
            yield IN_SWAMP.get(shot or "", "swamp-case"), "the target is in a marsh"

    def _of_the_target(self, cannon: bool) -> Found:
        target, record = self.target, self.target.record
        around = shelter(target, self.firer.unit.position.xy)
        if target.arm == "artillery" and not (record.limbered or target.is_marching):
            yield "target-artillery", "guns in action"
        elif target.is_mounted or target.arm == "artillery":
            yield "target-mounted", "it is horsed"
        elif not (cannon and "abatis" in around):
            rushes = record.arrow and record.arrow.rushes
            posture = "standing" if target.is_marching and not rushes else record.posture
            if posture in ("standing", "kneeling"):
                yield f"target-{posture}", "it is marching" if target.is_marching else "as it was told"
        if record.formation == "column" and target.arm != "artillery":
            yield "target-column", "from the record"
        elif target.arm != "artillery" and not target.is_skirmishing and record.formation != "skirmishers":
            yield "target-line", "it is in close order"
        if target.is_marching and target.pace in FAST_GAITS:
            yield "target-moving", f"at the {target.pace}"
        if around & EARTHWORKS:
            yield "target-entrenched", "it holds a work"
        elif cover := sorted(around & ({"village"} if cannon else {"village", "wood", "wall"})):
            yield "target-covered", f"by a {cover[0]}"

    def _of_the_ground(self) -> Found:
        firer, tables = self.firer, self.firer.tables
        if abs(self.angle_deg - RIGHT_ANGLE_DEG) <= tables["fire.enfilade-deg"].value:
            yield "enfilade", f"it comes {self.angle_deg:.0f}° off the target's front"
        slope = slope_deg(firer.world.ground, firer.unit.position.xy, self.target.unit.position.xy)
        if abs(slope) >= tables["fire.slope-deg"].value:
            yield "uphill" if slope > 0 else "downhill", f"{abs(slope):.0f}°"
        weather = firer.world.attrs.get(options.WEATHER, "clear")
        if weather != "clear":
            yield weather, "the weather"
