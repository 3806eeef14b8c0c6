"""What can be seen from each seat in one state of the world, worked out once for all who ask."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from companion.game.field.bodies import lineage
from companion.game.field.sight import seen_from
from companion.game.field.terrain import XY
from companion.game.field.units import BODY, Unit
from companion.game.identity import Very
from companion.game.knowing.fog.masks import Detail, as_owned, as_public, as_seen
from companion.game.knowing.fog.overrides import overrides
from companion.game.knowing.fog.stations import know_apart, place_of, troops_of, with_her
from companion.game.knowing.knowledge import Contact
from companion.game.ruleset import RuleSet
from companion.game.seats import Seat
from companion.game.truth.world import World

WORLDS_REMEMBERED = 4


@dataclass(frozen=True)
class InSight:
    own: Sequence[Unit]
    """With the bodies that they lie in."""
    others: Mapping[str, Detail]


class Vantage:
    def __init__(self, rules: RuleSet, world: World) -> None:
        self.rules, self.world = rules, world
        self.apart = know_apart(world) and rules.info.sight is not None
        self._standing = world.on_map()
        self._of_side: dict[str | None, InSight] = {}
        self._of_seat: dict[str, InSight] = {}
        self._places: dict[str, XY | None] = {}
        self._owned: dict[str, tuple[Unit, str]] = {}
        self._seen: dict[tuple[str, str, Detail], tuple[Unit, str]] = {}
        self._contacts: dict[tuple[int, int], Contact] = {}
        self._conditions: dict[str, str] = {}

    def in_sight(self, seat: Seat) -> InSight:
        if seat.name not in self._of_seat:
            natural = self._her_own(seat) if self.apart and seat.side else self._her_sides(seat.side)
            self._of_seat[seat.name] = self._overruled(seat, natural)
        return self._of_seat[seat.name]

    def place(self, seat: Seat) -> XY | None:
        if seat.name not in self._places:
            hidden = seat.side and self.rules.info.sight
            self._places[seat.name] = place_of(with_her(self.world, seat.name, seat.side)) if hidden else None
        return self._places[seat.name]

    def eyes(self, seat: Seat) -> list[Unit]:
        """Where commanders know apart: what she rides with, and her troops that are near enough to call out."""
        escort = with_her(self.world, seat.name, seat.side)
        near_mm = self.world.ground.mm(self.rules.tables["sight.at-hand-paces"].value)
        riding = {one.id for one in escort}
        others = (one for one in troops_of(self.world, seat.name, seat.side) if one.place and one.id not in riding)
        return escort + [
            one for one in others if any(one.position.distance_mm(by.position) <= near_mm for by in escort)
        ]

    def enemies_seen(self, eyes: Sequence[Unit], among: Sequence[Unit]) -> dict[str, Detail]:
        sight, tables = self.rules.info.sight, self.rules.tables
        if sight is None:
            return {one.id: "full" for one in among if not one.secret}
        full, arm = tables["sight.detail-paces"].value, tables["sight.arm-paces"].value
        found = seen_from(self.world, eyes, among, sight)
        return {key: "full" if paces <= full else "arm" if paces <= arm else "presence" for key, paces in found.items()}

    def condition(self, unit: Unit) -> str:
        if unit.id not in self._conditions:
            self._conditions[unit.id] = "" if unit.kind == BODY else self.rules.describe(self.world, unit)
        return self._conditions[unit.id]

    def as_owned(self, unit: Unit) -> tuple[Unit, str]:
        if unit.id not in self._owned:
            self._owned[unit.id] = as_owned(self.rules.info, unit), self.condition(unit)
        return self._owned[unit.id]

    def as_seen(self, unit_id: str, alias: str, detail: Detail) -> tuple[Unit, str]:
        """With its own id for an alias, it is as a seat of no side sees it."""
        key = unit_id, alias, detail
        if key not in self._seen:
            unit, rules = self.world.units[unit_id], self.rules
            self._seen[key] = (
                (as_public(rules.info, unit), "") if alias == unit_id else as_seen(rules, unit, alias, detail)
            )
        return self._seen[key]

    def contact(self, masked: Unit, words: str, basis: int) -> Contact:
        """One for all the seats that see it so. `masked` is from `as_owned` or `as_seen`."""
        key = id(masked), basis
        if key not in self._contacts:
            self._contacts[key] = Contact(unit=masked, condition=words, basis=basis)
        return self._contacts[key]

    def _her_sides(self, side: str | None) -> InSight:
        if side not in self._of_side:
            own = [one for one in self.world.units.values() if one.side == side]
            others = [one for one in self._standing if one.side != side]
            everything: dict[str, Detail] = {one.id: "full" for one in others if not one.secret}
            self._of_side[side] = InSight(own, self.enemies_seen(own, others) if side else everything)
        return self._of_side[side]

    def _her_own(self, seat: Seat) -> InSight:
        eyes = self.eyes(seat)
        seen = self.enemies_seen(eyes, self._standing)
        units = self.world.units
        own = [*eyes, *(units[key] for key in seen if units[key].side == seat.side)]
        return InSight(self._with_bodies(own), {key: one for key, one in seen.items() if units[key].side != seat.side})

    def _overruled(self, seat: Seat, natural: InSight) -> InSight:
        said, units = overrides(self.world, seat.name), self.world.units
        if not said:
            return natural
        revealed = [units[key] for key, how in said.items() if how == "reveal"]
        others: dict[str, Detail] = {
            key: "presence" if said.get(key) == "blur" else detail
            for key, detail in natural.others.items()
            if said.get(key) != "hide"
        }
        others |= {one.id: "full" for one in revealed if one.side != seat.side}
        return InSight(self._with_bodies([*natural.own, *(one for one in revealed if one.side == seat.side)]), others)

    def _with_bodies(self, troops: Sequence[Unit]) -> list[Unit]:
        ids = {one.id for unit in troops for one in lineage(self.world.units, unit)}
        return [one for one in self.world.units.values() if one.id in ids]


def vantage(rules: RuleSet, world: World) -> Vantage:
    return _vantage(Very([rules]), Very([world]))


@lru_cache(WORLDS_REMEMBERED)
def _vantage(rules: Very[RuleSet], world: Very[World]) -> Vantage:
    return Vantage(rules.objects[0], world.objects[0])
