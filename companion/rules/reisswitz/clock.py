"""What the passing of time does: losses are removed, troops tire and recover, and works are finished."""

from collections.abc import Iterator, Mapping

from companion.game.field.units import EXPOSED_UNTIL
from companion.game.ruleset import Encounter
from companion.game.ruling.tables import Tables
from companion.game.truth.change import changed
from companion.game.truth.events import ClockSet, WorldEvent
from companion.game.truth.world import Clock, World
from companion.game.values import Json
from companion.rules.reisswitz import options
from companion.rules.reisswitz.aftermath import guns
from companion.rules.reisswitz.aftermath.recovery import attack_after, defend_after, recover
from companion.rules.reisswitz.casualties import later, remove_losses
from companion.rules.reisswitz.movement.engineering import carry_on
from companion.rules.reisswitz.movement.marching import tire
from companion.rules.reisswitz.troops import Troops, troops_of

PHASES = ("orders", "movement", "fire", "close combat", "losses")


def set_clock(world: World, clock: Clock, marched_mm: Mapping[str, float], tables: Tables) -> list[WorldEvent]:
    """The clock may jump several moves, so everything is timed by its minute."""
    minutes = clock.minute - world.clock.minute if clock.turn != world.clock.turn else 0
    moves = minutes / tables["turn.minutes"].value
    events = remove_losses(world, tables) if moves or clock.phase == PHASES[-1] else []
    before = changed(world, events)
    events.append(ClockSet(clock=clock))
    now = changed(before, events[-1:])
    for troops in troops_of(before.units.values(), before, tables) if moves else ():
        # One at a time, since each finished work takes a fresh id.
        after = Troops(now.unit(troops.unit.id), now, tables)
        step = tire(troops, moves, marched_mm.get(troops.unit.id)) + _meanwhile(troops, after)
        step += _forget(later(after, step))
        now = changed(now, step)
        events += step
    return events


def coming(world: World, tables: Tables) -> Iterator[Encounter]:
    for troops in troops_of(world.on_map(), world, tables):
        record, due = troops.record, dict[str, float]()
        if record.task:
            due["finishes its work"] = record.task.done_at
        if record.beaten:
            rally, fit = (
                defend_after(record.beaten, tables),
                attack_after(record.beaten, options.chosen(world.ground), tables),
            )
            for words, moves in (("rallies", rally), ("is fit to attack", fit)):
                # The move of the fight does not count.
                due[words] = record.beaten_at + float(moves + 1) * tables["turn.minutes"].value
        yield from (
            Encounter(minute, "due", f"{troops.name} {words}", (troops.unit.id,)) for words, minute in due.items()
        )


def _meanwhile(before: Troops, now: Troops) -> list[WorldEvent]:
    return recover(before, now) + guns.pass_time(now) + carry_on(now)


def _forget(troops: Troops) -> list[WorldEvent]:
    """Clear the record of times that no rule will ask about again."""
    tables, attrs = troops.tables, troops.unit.attrs
    burst = tables.get(f"burst.{troops.record.troops}")
    kept_moves = dict.fromkeys((EXPOSED_UNTIL, "deployed_at", "good_canister_at", "retires_at"), 0) | {
        "won_at": 1,
        "overrun_at": tables["circumstance.reserve-moves"].value,
        "canister": tables["circumstance.canister-moves"].value,
        "bursts": max(burst.value) if burst else 0,
    }
    changes: dict[str, Json] = {}
    for key, moves in kept_moves.items():
        minutes = attrs.get(key, [])
        minutes = minutes if isinstance(minutes, list) else [minutes]
        if (kept := [minute for minute in minutes if troops.moves_ago(minute) <= moves]) != minutes:
            changes[key] = kept or None
    return [troops.noted(**changes)] if changes else []
