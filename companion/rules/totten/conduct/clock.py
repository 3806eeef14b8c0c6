"""The second step: what earlier turns carry into a new one."""

from collections.abc import Iterator, Mapping

from companion.game.ruleset import Encounter
from companion.game.ruling.tables import Tables
from companion.game.truth.events import ClockSet, WorldEvent
from companion.game.truth.world import Clock, World
from companion.game.values import Json
from companion.rules.totten.book import spaced
from companion.rules.totten.combat.engagement import contacts, ids_of
from companion.rules.totten.forces.casualties import Changes, tell, turned
from companion.rules.totten.forces.morale import after_rest, rank
from companion.rules.totten.forces.strength import teams_of
from companion.rules.totten.forces.troops import Troops, troops_of
from companion.rules.totten.movement.works import carry_on


def set_clock(world: World, clock: Clock, marched_mm: Mapping[str, float], tables: Tables) -> list[WorldEvent]:
    changes = Changes(world, tables)
    if clock.minute > world.clock.minute:
        troops = [one for one in troops_of(world.units.values(), world, tables) if one.record.men]
        fighting = [one for one in troops if one.record.fight and one.unit.place]
        touching = {unit_id for sides in contacts(fighting) for unit_id in ids_of(sides)}
        for one in troops:
            changes.add(*_carried(one, clock, one.id in marched_mm, one.id in touching))
            if one.record.task:
                changes.add(*carry_on(changes.now(one), clock.minute))
    return [*changes.events, ClockSet(clock=clock)]


def _carried(troops: Troops, clock: Clock, marched: bool, touching: bool) -> Iterator[WorldEvent]:
    record, then = troops.record, troops.world.clock
    moved = marched or troops.moved_by_hand
    fought = record.fight is not None or record.fought_at == then.minute
    new: dict[str, Json] = {"marched_turn": clock.turn} if marched else {}
    if troops.shaken_by and not (moved or fought or then.turn in (record.fired_turn, record.fired_on_turn)):
        state, rested = after_rest(record.morale, record.rested + clock.minute - then.minute, troops.tables)
        new |= {"morale": None if state == "steady" else state, "rested": rested or None}
    if record.no_attack_until is not None and record.no_attack_until <= clock.minute:
        new["no_attack_until"] = None
    if record.flight and record.flight.until < clock.minute:
        new["flight"] = None
    if record.fight and not touching:
        new["fight"] = None
    if moved and record.posture != "standing":
        new["posture"] = None
    if troops.arm == "artillery":
        new |= _guns(troops, moved, clock.minute - then.minute)
    if new := {key: value for key, value in new.items() if troops.unit.attrs.get(key) != value}:
        yield troops.noted(**new)
    if "guns_abandoned" in new:
        yield from tell([troops], "has left guns behind, for want of horses")
    after = troops.unit.attrs | new
    if (
        record.beaten
        and after.get("no_attack_until") is None
        and rank(after.get("morale") or "steady") < rank("disordered")
    ):
        yield from (*turned(troops, face_down=False), *tell([troops], "has rallied"))


def _guns(battery: Troops, moved: bool, minutes: float) -> dict[str, Json]:
    """They limber up to move and unlimber when they halt. Under close rifle fire that takes a throw on Table I."""
    record, then = battery.record, battery.world.clock
    if moved:
        left = max(record.guns_abandoned, teams_of(battery).guns_lost)
        return {"limbered": True, "halted": None, "guns_abandoned": left or None}
    if not record.limbered or record.rifles_near_turn == then.turn:
        return {}
    halted = record.halted + minutes
    done = round(halted - battery.tables["time.unlimber"].value, 6) >= 0
    return {"limbered": None, "halted": None} if done else {"halted": halted}


def coming(world: World, tables: Tables) -> Iterator[Encounter]:
    for one in troops_of(world.on_map(), world, tables):
        if task := one.record.task:
            yield Encounter(task.done_at, "due", f"{one.name} finishes its {spaced(task.work)}", (one.id,))
        if (until := one.record.no_attack_until) is not None:
            yield Encounter(until, "due", f"{one.name} has had time to re-form", (one.id,))
