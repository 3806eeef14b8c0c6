"""Where the camera cannot tell two bodies apart, the marches that the rules allow decide. They forbid nothing."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from companion.game.proposing.readings import UNSURE_IDENTITY, Expected, Seen, TableReading
from companion.game.proposing.reunion import reunite
from companion.game.ruleset import RuleSet
from companion.game.truth.world import World


def by_allowed_marches(rules: RuleSet, world: World, reading: TableReading) -> TableReading:
    """The reading, with any two unsure bodies exchanged if fewer marches then call for a remark. The doubt stays."""
    bodies: dict[str, list[Seen]] = {}
    others = []
    for seen in reading.seen:
        if seen.doubt == UNSURE_IDENTITY and (unit := world.units.get(seen.id or "")) and unit.place:
            bodies.setdefault(unit.parent or unit.id, []).append(seen)
        else:
            others.append(seen)

    def remarks(blocks: Sequence[Seen]) -> int:
        return sum(bool(rules.interpret(world, world.unit(one.id or ""), one.place).remark) for one in blocks)

    def taking(body: Sequence[Seen], places: Sequence[Seen]) -> list[Seen]:
        units = [Expected(one.id or "", one.piece, world.unit(one.id or "").position) for one in body]
        return list(reunite(units, places).values())

    for first, second in combinations(bodies, 2):
        one, other = bodies[first], bodies[second]
        if sorted(seen.piece for seen in one) == sorted(seen.piece for seen in other):
            exchanged = taking(one, other), taking(other, one)
            if remarks(exchanged[0] + exchanged[1]) < remarks(one + other):
                bodies[first], bodies[second] = exchanged
    return replace(reading, seen=(*others, *(seen for body in bodies.values() for seen in body))) if bodies else reading
