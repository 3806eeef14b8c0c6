"""The arguments of fire, as the map gives them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import get_args

from companion.errors import Refused
from companion.game.field.units import UNDER
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import INVENTED, Provenance, number
from companion.game.values import Json, parse
from companion.rules.reisswitz import options
from companion.rules.reisswitz.aftermath.recovery import is_rallying
from companion.rules.reisswitz.aftermath.retreat import presses_on
from companion.rules.reisswitz.figures import ARTICLE, EDITION_J, amount, plain, spaced, written
from companion.rules.reisswitz.fire import bands
from companion.rules.reisswitz.fire.arguments import Difference, Firer, Structure
from companion.rules.reisswitz.fire.line_of_fire import LineOfFire
from companion.rules.reisswitz.position import protections
from companion.rules.reisswitz.record import Calibre
from companion.rules.reisswitz.troops import Troops, combatants, troops_of, with_stacks

IN_PLACE_OF_THE_TABLE = frozenset({"firer", "points", "lost"})


def firers_of(case: Case, tables: Tables) -> list[Troops]:
    """Of a body, those that have a table and are not in the depth of a column."""
    troops = troops_of(case.units, case.world, tables)
    armed = [one for one in troops if one.arm in ("infantry", "artillery")] or troops
    return [one for one in armed if UNDER not in one.unit.attrs] or armed


def targets_of(case: Case, tables: Tables) -> list[Troops]:
    return combatants(with_stacks(case.targets, case.world, tables))


def fill(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    named = {key: value for key, value in given.items() if value is not None}
    firers, targets = firers_of(case, desk.tables), targets_of(case, desk.tables)
    if firers and firers[0].arm not in ("infantry", "artillery") and not IN_PLACE_OF_THE_TABLE & named.keys():
        raise Refused(f"The tables give no fire for {firers[0].name}. Name a `firer`, or decree the points.")
    ruled = parse(Difference, {key: named[key] for key in ("firer", "range") if key in named}, "Fire")
    each = [_Reading(firer, len(firers) > 1, desk).of(targets, ruled) for firer in firers]
    filled: dict[str, Json] = {"options": options.chosen(case.world.ground)}
    move, turn_minutes = desk.tables["turn.minutes"], case.world.clock.turn_minutes
    if turn_minutes not in (None, move.value):
        desk.note("Time", f"a throw is the fire of {number(move.value)} minutes, whatever the turn's length", move)
    if each:
        filled |= min(each, key=lambda one: one.get("range", 0)) | {"units": len(each)}
    if len(each) > 1 and "units" not in named:
        own = [{key: value for key, value in one.items() if key not in named} for one in each]
        filled["each"] = [{"name": firer.name} | one for firer, one in zip(firers, own, strict=True)]
    if targets:
        filled["target"] = targets[0].target
        desk.note("Target", f"{targets[0].name}: {spaced(targets[0].target)}", ARTICLE, argument="target")
    guns = [one for one in firers if one.arm == "artillery"]
    if guns and targets and (structure := _structure(targets[0], guns[0])):
        filled["against"] = structure
        desk.note("Target", f"it holds a {structure}, which a flame would strike", ARTICLE, argument="against")
    return filled


def _structure(target: Troops, guns: Troops) -> Structure | None:
    around = protections(target, guns.unit.position.xy)
    if any(one.defences == "fortified" or one.kind == "wall" for one in around):
        return "fortification"
    return "building" if any(one.kind == "village" for one in around) else None


class _Reading:
    """One firer's arguments, each with its line of working."""

    def __init__(self, firer: Troops, one_of_several: bool, desk: Desk) -> None:
        self._firer, self._desk, self._tables = firer, desk, desk.tables
        self._who = f"{firer.name}: " if one_of_several else ""

    def of(self, targets: list[Troops], ruled: Difference) -> dict[str, Json]:
        aim = LineOfFire(self._firer, targets) if targets else None
        weapon = self._weapon(aim)
        firer = ruled.firer or weapon
        found: dict[str, Json] = {"firer": weapon, "size": plain(self._size()), "with": []}
        if aim:
            found["range"] = self._range(aim, firer)
            for condition, reason, by in aim.conditions(firer):
                found["with"].append(condition)
                self._note(condition.capitalize(), reason, by, "with")
            if firer in get_args(Calibre):
                band = bands.band_at(firer, aim.paces if ruled.range is None else ruled.range, self._tables)
                found["effect"], reason = aim.effect(band)
                self._note("Effect", f"{found['effect']}, {reason}", ARTICLE, "effect")
                if (slope := aim.slope_deg()) is not None:
                    found["slope"] = slope
                    self._note("Slope", f"{number(slope)}° at the target, or on the way to it", INVENTED, "slope")
            for hindrance in aim.hindrances():
                self._desk.hindrance(self._who + hindrance, INVENTED)
        if presses_on(self._firer):
            found["with"].append("pressing-on")
            self._note("Pressing on", "it has not halted since it won", EDITION_J, "with")
        if is_rallying(self._firer):
            self._desk.hindrance(f"{self._who}the firer is beaten, and has not rallied", ARTICLE)
        return found

    def _weapon(self, aim: LineOfFire | None) -> Firer:
        record, unit = self._firer.record, self._firer.unit
        weapon: Firer = record.guns or ("half-battalion" if record.troops == "infantry" else "skirmishers")
        if record.troops == "skirmishers" and unit.place:
            around = protections(self._firer, (aim.target.unit.position if aim else unit.place).xy)
            if any(one.is_cover for one in around):
                weapon = "jaegers-in-cover" if record.rifles else "skirmishers-in-cover"
        self._note("Firer", weapon, ARTICLE, "firer")
        return weapon

    def _size(self) -> Fraction:
        firer = self._firer
        if firer.out_of_action:
            self._note("Size", "0: the guns are out of action", EDITION_J, "size")
            return Fraction(0)
        size = firer.worth
        if firer.arm == "artillery":
            size *= amount(self._tables["guns.half-battery"]) / amount(self._tables["guns.battery"])
        if size != 1:
            reduced = firer.worth != firer.blocks
            text = f"{written(size)} of the table's unit" + (", as it began the move" if reduced else "")
            self._note("Size", text, INVENTED if reduced else EDITION_J, "size")
        return size

    def _range(self, aim: LineOfFire, firer: str) -> float:
        contact = self._tables["map.contact-mm"]
        self._note("Range", f"{number(aim.paces)} paces to {aim.target.name}", INVENTED, "range")
        if (limit := aim.boundary_near(firer)) is not None:
            text = f"within {number(contact.value)} mm of the boundary at {number(limit)} paces"
            self._note("Range", text, contact, "range")
        return aim.paces

    def _note(self, label: str, text: str, by: Provenance, argument: str | None = None) -> None:
        self._desk.note(label, self._who + text, by, argument)
