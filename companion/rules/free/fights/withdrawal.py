"""Where beaten troops come to: straight away from the enemy, as they stand to one another."""

from collections.abc import Sequence

from shapely import STRtree

from companion.game.field.bodies import in_short, middle
from companion.game.field.geometry import Place
from companion.game.field.units import Unit
from companion.game.proposing.stacks import moved_together
from companion.game.ruling.desk import Desk
from companion.game.ruling.pairing import outline
from companion.game.ruling.working import BY_THE_UMPIRE
from companion.game.truth.events import WorldEvent
from companion.game.truth.world import Ground, World
from companion.rules.free.fights.outcome import Outcome
from companion.rules.free.marches.routes import halts

STAGES = 20
"""The way is tried in this many stages, to find where the ground stops it."""


def withdraw(
    world: World, troops: Sequence[Unit], enemies: Sequence[Unit], outcome: Outcome, desk: Desk
) -> list[WorldEvent]:
    routs, ground = outcome.conduct == "routs", world.ground
    usual = desk.tables["free.rout-paces" if routs else "free.fall-back-paces"]
    paces, by = (usual.value, usual) if outcome.paces is None else (outcome.paces, BY_THE_UMPIRE)
    away_deg = _away_deg(troops, enemies)

    def after(unit: Unit, stage: int) -> Place:
        spot = unit.position.but(facing_deg=away_deg).shifted(ground.mm(paces) * stage / STAGES)
        facing_deg = round(away_deg, 2) if routs else unit.position.facing_deg
        return Place(x_mm=round(spot.x_mm, 2), y_mm=round(spot.y_mm, 2), facing_deg=facing_deg)

    hindrances = (
        (stage - 1, what)
        for stage in range(1, 2 * STAGES + 1)
        for one in troops
        if (what := _hindrance(ground, one.position, after(one, stage)))
    )
    last, what = next(hindrances, (2 * STAGES, None))
    moving = {one.id for one in troops}
    others = STRtree(
        [outline(one.position, one.size_mm) for one in world.on_map() if one.id not in moving and one.has_eyes]
    )

    def is_free(stage: int) -> bool:
        return not any(len(others.query(outline(after(one, stage), one.size_mm), "intersects")) for one in troops)

    # Two blocks cannot stand in one place, so they go on through any that are in the way, or else stop short.
    usual_stage = min(last, STAGES)
    stage = next(filter(is_free, (*range(usual_stage, last + 1), *range(usual_stage - 1, 0, -1))), usual_stage)
    what = what if last < STAGES else None
    text = f"{in_short(world, troops)}: {ground.in_words(paces * stage / STAGES)}"
    text += f", as far as {what}" if what else ""
    desk.note("Rout" if routs else "Retreat", text, by)
    return [*moved_together(world, {one.id: after(one, stage) for one in troops}), *halts(world, troops, desk)]


def _away_deg(troops: Sequence[Unit], enemies: Sequence[Unit]) -> float:
    here = middle(troops)
    if enemies and middle(enemies).xy != here.xy:
        return middle(enemies).bearing_deg(here)
    return (here.facing_deg + 180) % 360


def _hindrance(ground: Ground, start: Place, end: Place) -> str | None:
    if ground.holds(start) and not ground.holds(end):
        return "the map's edge"
    crossed = {feature.kind for feature in ground.terrain.along(start.xy, end.xy, ("water", "bridge"))}
    return "the water" if crossed == {"water"} and not ground.terrain.at(start.xy, ("water",)) else None
