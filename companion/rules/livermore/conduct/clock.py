"""Table I's steps, and what the passing of minutes does to the troops."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from companion.game.field.units import AIM
from companion.game.proposing.blocks import INDEXED
from companion.game.ruleset import Encounter
from companion.game.ruling.tables import Tables
from companion.game.truth.change import changed
from companion.game.truth.events import AttributesSet, ClockSet, WorldEvent
from companion.game.truth.world import Clock, World
from companion.game.values import Json
from companion.rules.free.marches.routes import HALTED_UNTIL
from companion.rules.livermore.charge.fights import fights, kept
from companion.rules.livermore.forces.showing import recorded
from companion.rules.livermore.forces.troops import Troops, combatants, on_the_field
from companion.rules.livermore.forces.words import told
from companion.rules.livermore.movement.engineering import DOING, carry_on
from companion.rules.livermore.movement.fatigue import after_marching
from companion.rules.livermore.movement.swimming import landings

PHASES = ("indices", "crises", "fire", "results", "engineers", "movement", "charges", "messages")
MARCHED = "marched"
"""Attribute of the game: the pace of each unit that had a route when this turn's marching was done."""
TIMES = ("out_until", "resists_from", "busy_until", HALTED_UNTIL)


def paces_of(world: World, tables: Tables) -> dict[str, Json]:
    troops = (Troops(one, world, tables) for one in world.on_map())
    return {one.id: one.pace for one in troops if one.pace is not None}


def marches_now(world: World, clock: Clock) -> bool:
    """Whether this step within the turn is the first to reach its movement."""
    due = clock.phase in PHASES[PHASES.index("movement") :] and MARCHED not in world.attrs
    return due and (clock.turn, clock.minute) == (world.clock.turn, world.clock.minute)


def after_the_marches(world: World, tables: Tables, marches: Sequence[WorldEvent]) -> list[WorldEvent]:
    """Troops that have made this turn's march in its sixth step do not make it again when the clock goes on."""
    paces, events = paces_of(world, tables), list(marches)
    for unit_id in paces:
        troops = Troops(world.units[unit_id], world, tables)
        waits = max(troops.turn_minutes, troops.minutes_until(troops.unit.attrs.get(HALTED_UNTIL)))
        events.append(AttributesSet(unit=unit_id, attrs={HALTED_UNTIL: troops.now + waits}))
    return [*events, AttributesSet(unit=None, attrs={MARCHED: paces})] if paces else events


def set_clock(world: World, clock: Clock, marched_mm: Mapping[str, float], tables: Tables) -> list[WorldEvent]:
    if clock.turn == world.clock.turn:
        return [ClockSet(clock=clock)]
    # Swimmers land before the clock goes on, or the crossing would count as a march of the new turn.
    events: list[WorldEvent] = [*landings(world, clock.minute, tables), ClockSet(clock=clock)]
    minutes, paces = clock.minute - world.clock.minute, paces_of(world, tables) | world.attrs.get(MARCHED, {})
    now = replace(changed(world, events), began={})
    for before in combatants(world.units.values(), world, tables):
        pace, steps = paces.get(before.id), list[WorldEvent]()
        troops = Troops(now.units[before.id], now, tables)
        if troops.unit.place:
            mm = max(marched_mm.get(troops.id, 0), world.start_of(before.unit).distance_mm(before.unit.position))
            steps += after_marching(troops, mm, minutes, pace)
        marched = pace is not None or before.id in marched_mm
        steps += _expiries(troops.after(steps), before, minutes, marched)
        steps += carry_on(troops.after(steps))
        now, events = changed(now, steps), events + steps
    trains = (Troops(one, now, tables) for one in now.units.values() if INDEXED in one.attrs)
    events += [
        AttributesSet(unit=one.id, attrs={INDEXED: None}) for one in trains if not (one.pace or one.record.arrow)
    ]
    if fights(world):
        events.append(kept(one for one in fights(world) if one.owed != ("pursuit",)))
    return [*events, AttributesSet(unit=None, attrs={MARCHED: None})] if MARCHED in world.attrs else events


def _expiries(troops: Troops, before: Troops, minutes: float, marched: bool) -> list[WorldEvent]:
    record, every = troops.record, troops.tables["dispersal.mark-minutes"].value
    attrs: dict[str, Json] = {key: None for key in TIMES if not troops.minutes_until(troops.unit.attrs.get(key))}
    if record.minute_mark is not None and math.floor(troops.now / every) > math.floor(record.minute_mark / every):
        attrs["minute_mark"] = None
    if (arrow := record.arrow) and not (arrow.after_march and marched):
        left = round(arrow.minutes - max(minutes - before.minutes_until(before.record.busy_until), 0), 6)
        lasts = left > 0 and troops.can_fight and troops.ammunition and troops.other(arrow.target)
        attrs |= {"arrow": arrow.but(minutes=left).plain()} if lasts else {"arrow": None, AIM: None}
    events = recorded(troops, lost_this_turn=None, **attrs)
    ran_dry = "arrow" in attrs and not troops.ammunition
    news = {"has rallied": before.is_out and not troops.is_out, "out of ammunition": ran_dry}
    return [*events, *told((troops, words) for words, holds in news.items() if holds)]


def coming(world: World, tables: Tables) -> Iterator[Encounter]:
    for one in on_the_field(world, tables):
        record = one.record
        if record.work:
            yield Encounter(record.work.done_at, "due", f"{one.name} finishes {DOING[record.work.work]}", (one.id,))
        if record.swim:
            yield Encounter(record.swim.at, "due", f"{one.name} is across the river", (one.id,))
        if record.out_until is not None and not record.dispersed:
            yield Encounter(record.out_until, "due", f"{one.name} has rallied", (one.id,))
