"""The lines of a ruling on the whole field: who fires on whom, as proposed or as the umpire has changed them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from companion.errors import BadInput, CompanionError, Refused
from companion.game.commanding.commands import Line
from companion.game.field.bodies import in_short
from companion.game.field.units import UNDER, Unit
from companion.game.ruleset import RuleSet
from companion.game.ruling.desk import Desk
from companion.game.ruling.making import first_question
from companion.game.ruling.measuring import checked, ids_in, measured
from companion.game.ruling.pairing import Pairing, range_paces
from companion.game.ruling.pending import Measured, Pending
from companion.game.ruling.procedure import Case
from companion.game.ruling.reckoning import find_procedure
from companion.game.ruling.working import INVENTED, Step
from companion.game.truth.world import World
from companion.game.values import Json

OTHER_TARGETS = 6

Ids = tuple[str, ...]


@dataclass(frozen=True)
class Listed:
    units: Ids
    targets: Ids
    struck: bool
    kept: bool = False
    """The same troops fired on this target in the last move."""
    remarks: tuple[str, ...] = ()
    matter: Measured | None = None
    """None if it cannot be ruled, and then the remark says why."""


class WholeField:
    def __init__(self, rules: RuleSet, world: World, procedure: str, given: Mapping[str, Json]) -> None:
        self._rules, self._world, self._given = rules, world, given
        self._procedure = find_procedure(rules, procedure)
        if self._procedure.reach is None:
            raise BadInput(f"`{self._procedure.name}` is ruled one case at a time. Give `unit` in place of `lines`.")
        able = tuple(one for one in world.on_map() if UNDER not in one.attrs)
        self._reach_paces = self._procedure.reach(Case(world, able, ()), given, rules.tables)

    def lines(self, asked: Sequence[Line] | Literal["all"]) -> list[Listed]:
        if not isinstance(asked, str):
            return [self._as_asked(line) for line in asked]
        order = {unit_id: n for n, unit_id in enumerate(self._world.units)}
        return sorted(self._proposed(), key=lambda one: (self._world.units[one.units[0]].side, order[one.units[0]]))

    def pending(self, lines: Sequence[Listed]) -> Pending:
        firing = [one for one in lines if not one.struck]
        if not firing:
            raise Refused("Nobody fires: no troops have a clear line to an enemy in reach, or all are struck out.")
        seen: set[str] = set()
        for line in firing:
            if line.matter is None:
                raise Refused(f"{self._name(line.units)}: {line.remarks[0]}")
            if twice := [one for one in line.units if one in seen]:
                raise Refused(f"{self._name(twice[:1])} is in two lines. Strike out one of them.")
            seen.update(line.units)
        return Pending(
            procedure=self._procedure.name,
            units=tuple(one for line in firing for one in line.units),
            targets=tuple(dict.fromkeys(one for line in firing for one in line.targets)),
            args=dict(self._given),
            measured=(),
            lines=tuple(line.matter for line in firing if line.matter),
            struck=tuple((line.units, line.targets) for line in lines if line.struck and not line.remarks),
        )

    def shown(self, line: Listed) -> dict[str, Json]:
        """A line as the umpire's page lists it."""
        question = line.matter and first_question(self._procedure, self._rules.tables, line.matter)
        firers, targets = ([one for one in self._units(ids) if one.place] for ids in (line.units, line.targets))
        return {
            "units": line.units,
            "targets": line.targets,
            "struck": line.struck,
            "kept": line.kept,
            "paces": range_paces(self._world.ground, firers, targets) if firers and targets else None,
            "table": line.matter and line.matter.args.get("table"),
            "dice": question.dice if question else 0,
            "sides": question.sides if question else None,
            "remarks": line.remarks,
            "others": self._other_targets(firers),
        }

    @cached_property
    def _pairing(self) -> Pairing:
        return Pairing(self._world, self._reach_paces, self._rules.info.sight)

    def _proposed(self) -> Iterator[Listed]:
        if not self._reach_paces:
            return
        clock = self._world.clock
        made = [
            one for one in self._world.rulings if one.procedure == self._procedure.name and one.turn >= clock.turn - 1
        ]
        singles = [one for one in made if "lines" not in one.result]
        busy = {unit for one in singles if one.turn == clock.turn for unit in one.units}
        for ruling in reversed(made):
            earlier = ruling.result.get("struck", ()) if "lines" in ruling.result else [dict(ruling)]
            for old in earlier:
                if line := self._continued(old["units"], old["targets"], busy):
                    busy.update(line.units)
                    # He has overruled the remarks that it had then, but not any new one.
                    new = set(line.remarks) - {step.text for step in ruling.working}
                    yield replace(line, struck="lines" in ruling.result or line.matter is None or bool(new), kept=True)
        yield from self._fresh([one for one in self._units(list(self._reach_paces)) if one.id not in busy])

    def _continued(self, units: Sequence[str], targets: Sequence[str], busy: set[str]) -> Listed | None:
        standing = tuple(one.id for one in self._units(targets) if one.place)
        firers = [one for one in self._units(units) if one.id not in busy]
        able = tuple(one.id for one in firers if not self._pairing.in_reach(one).keys().isdisjoint(standing))
        return self._listed(able, standing, struck=False) if able else None

    def _fresh(self, firers: Sequence[Unit]) -> Iterator[Listed]:
        """Like troops of one body fire as one, on those blocks of one body that they face."""
        groups: dict[tuple[object, ...], list[Listed]] = {}
        for firer in firers:
            if target := self._pairing.aim(firer):
                line = self._listed((firer.id,), (target.id,), struck=False)
                parties = (firer.parent or firer.id, firer.kind, target.parent or target.id, target.kind)
                alike = line.matter and [line.matter.args.get(key) for key in self._procedure.alike]
                groups.setdefault((*parties, bool(line.remarks), repr(alike)), []).append(line)
        for lines in groups.values():
            units, targets = (one.units[0] for one in lines), dict.fromkeys(one.targets[0] for one in lines)
            joint = self._listed(tuple(units), tuple(targets), struck=False) if len(lines) > 1 else lines[0]
            yield replace(joint, struck=bool(joint.remarks))

    def _as_asked(self, line: Line) -> Listed:
        units, targets = ids_in(self._world, line.unit), ids_in(self._world, line.target)
        if not units:
            raise BadInput("A line names no troops. Give its `unit`.")
        aims = (self._pairing.aim(one) for one in self._units(units) if not targets)
        targets = targets or tuple(dict.fromkeys(aim.id for aim in aims if aim))
        if not targets:
            return Listed(units, (), line.struck, remarks=("No enemy is in sight and in reach. Name a target.",))
        return self._listed(units, targets, line.struck)

    def _listed(self, units: Ids, targets: Ids, struck: bool) -> Listed:
        try:
            matter = measured(self._procedure, self._rules.tables, self._world, units, targets, self._given)
            if not _remarks(matter.measured) and (hindrance := self._hindrance(units, targets)):
                desk = Desk(self._rules.tables)
                desk.hindrance(hindrance, INVENTED)
                matter = matter.but(measured=(*matter.measured, *desk.working))
            return Listed(units, targets, struck, False, _remarks(matter.measured), checked(self._procedure, matter))
        except CompanionError as problem:
            return Listed(units, targets, struck, remarks=(str(problem),))

    def _hindrance(self, units: Ids, targets: Ids) -> str | None:
        """What stops the first firer that has a clear line to none of the targets."""
        firers, enemies = (
            [one for one in self._units(ids) if one.place and UNDER not in one.attrs] for ids in (units, targets)
        )
        for firer in firers if enemies else ():
            if all(self._pairing.hindrance(firer, enemy) for enemy in enemies):
                return self._pairing.hindrance(
                    firer, min(enemies, key=lambda one: one.position.distance_mm(firer.position))
                )
        return None

    def _other_targets(self, firers: Sequence[Unit]) -> list[dict[str, Json]]:
        """The nearest enemies, and then the bodies that they belong to."""
        paces: dict[str, float] = {}
        for unit_id, far in sorted(
            (one for firer in firers for one in self._pairing.in_reach(firer).items()), key=lambda one: one[1]
        ):
            paces.setdefault(unit_id, far)
        nearest = list(paces)[:OTHER_TARGETS]
        for unit in self._units(nearest):
            if unit.parent:
                paces.setdefault(unit.parent, paces[unit.id])
                nearest.append(unit.parent)
        return [{"target": one, "paces": paces[one]} for one in dict.fromkeys(nearest)]

    def _units(self, ids: Sequence[str]) -> list[Unit]:
        return [self._world.units[one] for one in ids if one in self._world.units]

    def _name(self, ids: Sequence[str]) -> str:
        return in_short(self._world, self._units(ids))


def _remarks(working: Sequence[Step]) -> tuple[str, ...]:
    return tuple(step.text for step in working if step.hinders)
