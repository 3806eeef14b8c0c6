"""Gunfire in play. Both ships shoot at once, so each fires the guns that she had when the firing began."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from companion.errors import Refused
from companion.game.field.geometry import front_middle, turn_deg
from companion.game.field.units import Unit
from companion.game.ruleset import Command, Coordinate, Name
from companion.game.ruling.desk import Desk
from companion.game.ruling.working import number
from companion.game.seats import Right, Seat
from companion.game.values import Value
from companion.rules.pratt.damage.hits import knock_out, strike_out
from companion.rules.pratt.fleet.particulars import CLASSES, MOST_GUNS, Section, in_words
from companion.rules.pratt.fleet.ships import at_sea, in_public, sentence
from companion.rules.pratt.guns import gunnery, salvo
from companion.rules.pratt.guns.gunnery import Calibre, Shell
from companion.rules.pratt.guns.loading import Loaded, fire_off, ready
from companion.rules.pratt.guns.target import View, Zone, outline, point_of_aim, view_from, zone_at
from companion.rules.pratt.moving.waters import in_clear_view
from companion.rules.pratt.sea import Sea
from companion.rules.pratt.weapons.aircraft import AIRCRAFT

HOLES = "holes"
"""Attribute: where the shells of the latest salvo at a ship fell on her target."""
DICE = 4
Faces = Annotated[tuple[Annotated[int, Field(strict=True, ge=1, le=6)], ...], Field(min_length=DICE, max_length=DICE)]


class Entry(Value):
    section: Section
    place: Literal["above", "waterline", "gun"] = "above"


class Salvo(Command):
    """`x_mm` and `y_mm` are on the target: the pistol's puncture, or else the point of aim."""

    type, right = "salvo", Right.PLAY
    unit: Name
    target: Name
    calibre: Calibre | None = None
    x_mm: Coordinate | None = None
    y_mm: Coordinate | None = None
    miss: StrictBool = False
    hits: Annotated[tuple[Entry, ...], Field(max_length=MOST_GUNS)] | None = None
    dice: Faces | None = None
    thrown: tuple[int, ...] = Field((), max_length=DICE)
    """The computer's dice, whatever a player sends here."""

    def with_dice(self, die: Callable[[int], int]) -> "Salvo":
        return self.but(thrown=tuple(die(6) for _ in range(DICE)))


@dataclass(frozen=True)
class Lay:
    """How a target lies from a firing ship."""

    yards: float
    off_the_bow_deg: float
    view: View
    blind: bool
    spotted: bool

    @classmethod
    def of(cls, sea: Sea, ship: Unit, target: Unit) -> "Lay":
        yards = sea.world.ground.yards(front_middle(ship.position, ship.size_mm).distance(target.outline))
        off_deg = abs(turn_deg(target.position.facing_deg, target.position.bearing_deg(ship.position)))
        blind = not in_clear_view(sea, ship, target)
        return cls(yards, off_deg, view_from(off_deg, yards, sea.tables), blind, blind and spotted(sea, ship, target))


def spotted(sea: Sea, ship: Unit, target: Unit) -> bool:
    """Whether a friend who can see is able to call the fall of shot."""
    planes = (one for one in sea.all(AIRCRAFT) if one.side == ship.side)
    friends = (one for one in at_sea(sea.world, ship.side) if sea.sheet(one).has_wireless(sea.turn))
    return sea.sheet(ship).has_wireless(sea.turn) and (
        any(sea.yards_between(one, target) <= sea.figure("aircraft.spots-yards") for one in planes)
        or any(in_clear_view(sea, one, target) for one in friends)
    )


def guns_that_bear(sea: Sea, loaded: Loaded, lay: Lay) -> dict[float, int]:
    if lay.blind and not lay.spotted:
        raise Refused("Smoke or land hides her, and no friend can call the fall of shot. Choose another target.")
    guns = {one: count for one, count in loaded.guns.items() if lay.yards <= gunnery.greatest_yards(one, sea.tables)}
    if not guns:
        most = gunnery.greatest_yards(max(loaded.guns), sea.tables)
        raise Refused(f"She is {lay.yards:,.0f} yards off, and those guns reach {most:,.0f}. Choose another target.")
    in_reach = gunnery.shooting_range(gunnery.Range(yards=lay.yards), Desk(sea.tables))["in_reach"]
    if sea.terms.gunnery == "pistol" and not in_reach:
        raise Refused(f"She is {lay.yards:,.0f} yards off, beyond the pistol's reach. Choose another target.")
    return guns


def fire(sea: Sea, seat: Seat, command: Salvo) -> str:
    ship, target = sea.own(seat, command.unit), sea.world.unit(command.target)
    if sea.terms.edition == 1940:
        raise Refused("By the rules of 1940 a player estimates the range. Send `estimate` instead.")
    if target.side == ship.side or target.kind not in CLASSES or target.place is None:
        raise Refused("That is no enemy ship at sea. Choose one that is.")
    loaded, lay = ready(sea, ship, command.calibre), Lay.of(sea, ship, target)
    guns, built = guns_that_bear(sea, loaded, lay), sea.sheet(target).built
    desk = Desk(sea.tables, command.dice or command.thrown)
    desk.note("Salvo", f"{in_words(guns)} at {lay.yards:,.0f} yards, on her {lay.view}", sea.tables["gun.salvos"])
    shells = _shells(sea, command, target, [one for one, count in guns.items() for _ in range(count)], lay, desk)
    falls = [salvo.fall_of(shell, target.kind, built, lay.yards, desk) for shell in shells]
    for fall in falls:
        if fall.mount_out is not None:
            knock_out(sea, target, fall.mount_out)
        elif fall.shell.zone:
            strike_out(sea, target, fall.shell.zone.section, {"fires": fall.fires, "leaks": fall.leaks}, desk)
    fire_off(sea, ship, loaded)
    holes = [[round(one.at[0], 1), round(one.at[1], 1), one.zone is not None] for one in shells if one.at]
    sea.write(target, {HOLES: {"view": lay.view, "at": holes}})
    calibres = " and ".join(map(number, guns))
    desk.summary = sentence(f"{in_public(ship)} fires {calibres}-inch at {in_public(target)}: {salvo.in_words(falls)}")
    sea.rule("salvo", [ship], [target], desk, salvo.tally(falls))
    if any(shell.zone for shell in shells):
        sea.tell(desk.summary)
    return f"salvo of {in_public(ship)}"


def _shells(sea: Sea, command: Salvo, target: Unit, guns: list[float], lay: Lay, desk: Desk) -> list[Shell]:
    _check_the_way(sea.terms.gunnery, command)
    sheet = sea.sheet(target)
    if command.miss or command.hits is not None:
        entries = command.hits or ()
        if len(entries) > len(guns):
            raise Refused(f"That salvo has {len(guns)} shells. Enter no more hits than that.")
        zones = [_entered(sea, target, one, lay.view) for one in entries]
        return [Shell(calibre, zones[n] if n < len(zones) else None) for n, calibre in enumerate(guns)]
    puncture = point_of_aim(target.kind, lay.view, sea.tables)
    if command.x_mm is not None and command.y_mm is not None:
        puncture = (command.x_mm, command.y_mm)
    if sea.terms.gunnery != "pistol":
        narrower = gunnery.foreshortening(lay.view, lay.off_the_bow_deg)
        puncture = gunnery.scattered(puncture, lay.yards, narrower, lay.blind, desk)
    zones = outline(target.kind, sheet.built.mounts(), lay.view, sea.tables)
    holes = gunnery.pattern(puncture, len(guns), sea.terms.hole, desk)
    return [Shell(calibre, zone_at(zones, at), at) for calibre, at in zip(guns, holes, strict=True)]


def _check_the_way(way: str, command: Salvo) -> None:
    if (command.x_mm is None) != (command.y_mm is None):
        raise Refused("A point on the target has both `x_mm` and `y_mm`. Give both.")
    entered = [command.x_mm is not None, command.miss, command.hits is not None]
    if way == "pistol" and (sum(entered) != 1 or command.dice):
        raise Refused("The players have agreed on the pistol. Give its puncture, or `miss`, or the `hits`.")
    if way == "screen" and (any(entered[1:]) or command.dice):
        raise Refused("The players have agreed to aim on the screen. Give a point of aim, or none for her middle.")
    if way == "dice" and any(entered):
        raise Refused("The players have agreed on dice. Give four `dice`, or none for the computer's.")


def _entered(sea: Sea, target: Unit, hit: Entry, view: View) -> Zone:
    if hit.place != "gun":
        return Zone(
            "waterline" if hit.place == "waterline" else "upperworks" if view == "deck" else "hull", hit.section, ()
        )
    there = [(not one.guns, n) for n, one in enumerate(sea.sheet(target).mounts) if one.section == hit.section]
    if not there:
        raise Refused(f"She has no gun position {hit.section}. Enter that hit elsewhere.")
    return Zone("gun", hit.section, (), min(there)[1])
