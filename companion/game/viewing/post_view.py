"""The dispatches as the umpire sees them."""

import math

from companion.game.post.letter import Letter
from companion.game.post.rides import ride
from companion.game.post.writing import addressed_to
from companion.game.setup import Game
from companion.game.truth.world import World, time_of_day
from companion.game.values import Json
from companion.game.viewing.player_view import paper_fields

SETTLED_SHOWN = 50


def dispatches(game: Game, world: World) -> list[dict[str, Json]]:
    """All that are on their way, the standing orders, and the latest of the rest."""
    standing = standing_orders(world)
    settled = [one.id for one in world.letters.values() if not one.on_its_way][-SETTLED_SHOWN:]
    kept = {*settled, *standing}
    return [
        _fields(game, world, one) | {"standing": one.id in standing}
        for one in world.letters.values()
        if one.on_its_way or one.id in kept
    ]


def standing_orders(world: World) -> set[str]:
    """For each unit, body and commander, the last written of the orders that have come."""
    read = (one for one in world.letters.values() if one.kind == "order" and one.stage == "read" and not one.captor)
    in_force = sorted(
        (one for one in read if one.seat or one.unit in world.units),
        key=lambda one: _in_force_from(one, world.clock.minute),
    )
    return set({(one.seat, one.unit): one.id for one in in_force}.values())


def _in_force_from(letter: Letter, now: float) -> float:
    """One from before the clock was set back gives way to any since."""
    minute = letter.paper.opens_minute or letter.minute
    return minute if minute <= now else -math.inf


def _fields(game: Game, world: World, letter: Letter) -> dict[str, Json]:
    shown = {
        "id": letter.id,
        "kind": letter.kind,
        "side": letter.side,
        "text": letter.text,
        "time": time_of_day(letter.minute),
        "from": letter.author,
        "from_unit": letter.from_unit,
        "to": letter.seat,
        "unit": letter.unit,
        **paper_fields(letter.paper),
        "addressee": addressed_to(game, letter),
        "state": "lost" if letter.lost else letter.stage,
        "captor": letter.captor,
        "false": letter.false,
        "altered": letter.altered,
        "touched_by": letter.touched_by,
        "means": letter.means or game.rules.info.means[0],
        "received": None if letter.arrived_minute is None else time_of_day(letter.arrived_minute),
    }
    if letter.lost or letter.stage != "riding":
        return shown
    going, now = ride(game.rules, world, letter), world.clock.minute
    due = going.due_minute
    share = (now - letter.minute) / (due - letter.minute) if due is not None and due > letter.minute else 1
    return shown | {
        "due": None if due is None else time_of_day(due),
        "minutes_left": None if due is None else max(due - now, 0),
        "way": going.points,
        "courier": going.at(share),
        "working": going.working,
    }
