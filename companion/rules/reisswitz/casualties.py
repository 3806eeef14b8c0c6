"""Losses are recorded as they are ruled, and removed last: only then do blocks change or leave the map."""

from collections.abc import Iterable
from fractions import Fraction

from companion.game.proposing.stacks import moved
from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import INVENTED
from companion.game.truth.change import changed
from companion.game.truth.events import AttributesSet, Exchanged, WorldEvent
from companion.game.truth.world import World
from companion.rules.reisswitz import options
from companion.rules.reisswitz.figures import plain
from companion.rules.reisswitz.reports import tell
from companion.rules.reisswitz.strength import Target, cost_of_a_point, men_or_guns, piece_for
from companion.rules.reisswitz.troops import EXCHANGE, Troops

OUTLOOK = {
    "five-sixths": "; it takes the five-sixths piece when losses are removed",
    "two-thirds": "; it takes the two-thirds piece when losses are removed",
    "removed": "; it leaves the map when losses are removed",
}


def shared(points: Fraction, ruled: Target, targets: list[Troops]) -> list[tuple[Troops, Fraction]]:
    """Each target's loss. The ruled kind of target stands for the first and its like; others lose by their own."""
    losses = []
    for one in targets:
        as_ruled = one.target == targets[0].target and (ruled == "artillery") == (one.target == "artillery")
        losses.append((one, points / len(targets) * cost_of_a_point(ruled if as_ruled else one.target, one.tables)))
    return losses


def suffer(troops: Troops, loss: Fraction, desk: Desk) -> list[WorldEvent]:
    """Record the loss of men, or of a battery's guns."""
    loss = min(loss, troops.left)
    if not loss:
        return []
    record = troops.record
    event = troops.noted(before_losses=list(record.before_losses or (record.lost, record.guns_lost)))
    events: list[WorldEvent] = [event, lost_in_all(troops, troops.lost + loss)]
    after = later(troops, events)
    text = f"{troops.name} loses {men_or_guns(loss, troops.target)}, {men_or_guns(after.lost, troops.target)} in all"
    if after.piece != troops.piece and after.block:
        _, limit = piece_for(after.block, after.lost / after.blocks, options.chosen(troops.world.ground), desk.tables)
        desk.note("Losses", text + OUTLOOK.get(after.piece, ""), limit)
    else:
        desk.note("Losses", text, desk.tables[f"points.{troops.target}"] if troops.block else INVENTED)
    return events


def lost_in_all(troops: Troops, lost: Fraction) -> AttributesSet:
    return troops.noted(guns_lost=plain(lost)) if troops.arm == "artillery" else troops.noted(lost=plain(lost))


def later(troops: Troops, events: Iterable[WorldEvent]) -> Troops:
    """The troops as they will be after these events."""
    world = changed(troops.world, events)
    return Troops(world.unit(troops.unit.id), world, troops.tables)


def remove_losses(world: World, tables: Tables) -> list[WorldEvent]:
    events: list[WorldEvent] = []
    for unit_id in [unit.id for unit in world.units.values() if "before_losses" in unit.attrs]:
        # One at a time, since a block that leaves a stack changes those under it.
        step = settle(Troops(world.unit(unit_id), world, tables))
        world = changed(world, step)
        events += step
    return events


def settle(troops: Troops) -> list[WorldEvent]:
    """Make a unit's block agree with its record."""
    events: list[WorldEvent] = [troops.noted(before_losses=None)]
    if troops.piece != "removed":
        return events + exchange(troops)
    if troops.unit.place is None:
        return events
    return [*events, *moved(troops.world, troops.unit, None), *tell([troops], "no longer fit to fight, and withdrawn")]


def exchange(troops: Troops) -> list[WorldEvent]:
    """Give a half-battalion the piece that best shows its front. Kits differ, so the choice is by kind and width."""
    if troops.block != "half-battalion" or troops.unit.piece is None:
        return []
    pieces = [piece for piece in troops.world.ground.pieces.values() if piece.side == troops.unit.side]
    narrowest_first = [piece.name for piece in sorted(pieces, key=lambda one: one.size_mm) if piece.kind == EXCHANGE]
    full = troops.record.full_piece if troops.on_exchange_piece else troops.unit.piece
    if troops.piece == "full" or not narrowest_first:
        wanted = full or next((piece.name for piece in pieces if piece.kind == "infantry"), troops.unit.piece)
    else:
        wanted = narrowest_first[-1 if troops.piece == "five-sixths" else 0]
    if wanted == troops.unit.piece:
        return []
    return [Exchanged(unit=troops.unit.id, piece=wanted), troops.noted(full_piece=None if wanted == full else full)]
