"""Gunfire by the rules of 1940: an arrow and an estimated range. The companion measures, as the umpire did."""

import math
from typing import Annotated

from pydantic import Field
from shapely import Point

from companion.errors import Refused
from companion.game.field.geometry import Place, turn_deg
from companion.game.field.units import Unit
from companion.game.ruleset import Command, Coordinate, Name
from companion.game.ruling.desk import Desk
from companion.game.seats import Right, Seat
from companion.rules.pratt.damage import chart
from companion.rules.pratt.damage.hits import knock_out
from companion.rules.pratt.fleet.particulars import in_words
from companion.rules.pratt.fleet.sheet import POINTS
from companion.rules.pratt.fleet.ships import at_sea, in_public, sentence
from companion.rules.pratt.guns import gunnery
from companion.rules.pratt.guns.firing import spotted
from companion.rules.pratt.guns.gunnery import Calibre
from companion.rules.pratt.guns.loading import fire_off, ready
from companion.rules.pratt.guns.target import stations
from companion.rules.pratt.moving.waters import in_clear_view
from companion.rules.pratt.sea import Sea

SPLASHES = "splashes"
"""Attribute: where on the chart a ship's shells have fallen in this move."""
Yards = Annotated[float, Field(strict=True, ge=0, le=100_000)]


class Estimate(Command):
    """The arrow points from the ship's middle. The shells fall in a ladder about the range, `step_yards` apart."""

    type, right = "estimate", Right.PLAY
    unit: Name
    bearing_deg: Coordinate
    yards: Yards
    step_yards: Yards = 0
    calibre: Calibre | None = None


def fire(sea: Sea, seat: Seat, command: Estimate) -> str:
    ship = sea.own(seat, command.unit)
    if sea.terms.edition != 1940:
        raise Refused("Ranges are estimated only by the rules of 1940. Send `salvo` instead.")
    loaded, desk = ready(sea, ship, command.calibre), Desk(sea.tables)
    guns = {
        one: count for one, count in loaded.guns.items() if command.yards <= gunnery.greatest_yards(one, sea.tables)
    }
    if not guns:
        raise Refused(
            f"Those guns reach {gunnery.greatest_yards(max(loaded.guns), sea.tables):,.0f} yards. Write less."
        )
    shells = [calibre for calibre, count in guns.items() for _ in range(count)]
    desk.note("Salvo", f"{in_words(guns)}, estimated at {command.yards:,.0f} yards", sea.tables["gun.salvos"])
    arrow, splashes = ship.position.but(facing_deg=command.bearing_deg % 360), []
    struck: dict[str, list[float]] = {}
    for n, calibre in enumerate(shells):
        rung = command.yards + (n - (len(shells) - 1) / 2) * command.step_yards
        yards = min(max(0.0, rung), gunnery.greatest_yards(calibre, sea.tables))
        spot = arrow.shifted(sea.mm(yards))
        if target := _ship_at(sea, ship, spot):
            struck.setdefault(target.id, []).append(_hit(sea, target, spot, calibre, yards, desk))
        splashes.append([round(spot.x_mm, 1), round(spot.y_mm, 1), target is not None])
    fire_off(sea, ship, loaded)
    sea.write(ship, {SPLASHES: ship.attrs.get(SPLASHES, []) + splashes})
    targets = [sea.world.units[key] for key in struck]
    done = [
        f"{len(hits)} hit{'s' * (len(hits) != 1)} on {in_public(target)}, {sum(hits):,.0f} points"
        for target, hits in zip(targets, struck.values(), strict=True)
    ]
    desk.summary = sentence(f"{in_public(ship)} fires {in_words(guns)}: {'; '.join(done) or 'only splashes'}")
    sea.rule("points", [ship], targets, desk, {"points": sum(map(sum, struck.values()))})
    if struck:
        sea.tell(desk.summary)
    return f"salvo of {in_public(ship)}"


def _ship_at(sea: Sea, firer: Unit, spot: Place) -> Unit | None:
    """Friend or enemy. Fire at a ship that nobody can see is wasted."""
    under = (one for one in at_sea(sea.world) if one.id != firer.id and one.outline.intersects(Point(spot.xy)))
    return next((one for one in under if in_clear_view(sea, firer, one) or spotted(sea, firer, one)), None)


def _hit(sea: Sea, target: Unit, spot: Place, calibre: float, yards: float, desk: Desk) -> float:
    built, end_on = sea.sheet(target).built, sea.tables["points.end-on-degrees"]
    on_deck = abs(turn_deg(target.position.facing_deg, spot.facing_deg, 180)) < end_on.value
    armour, inches = built.deck if on_deck else built.belt, gunnery.pierced_inches(calibre, yards, desk)
    desk.note("Armour", f"her {'deck' if on_deck else 'belt'}, {armour:g} inches", end_on)
    lost = float(chart.points(chart.Points(ship=target.kind, weapon=calibre, pierces=inches >= armour), desk)["points"])
    sea.add(target, POINTS, lost)
    off = math.radians(target.position.bearing_deg(spot) - target.position.facing_deg)
    across, along = (
        target.position.distance_mm(spot) * way(off) / size
        for way, size in zip((math.sin, math.cos), target.size_mm, strict=True)
    )
    for n, (at, wide) in enumerate(stations(built.mounts())):
        if abs(along - at) <= wide / 2 and abs(across) <= 1 / 6 and inches >= built.turret:
            desk.note("Gun position", "pierced, and out for good", sea.tables["gun.pierces"])
            knock_out(sea, target, n)
    return lost
