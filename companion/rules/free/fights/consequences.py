"""What an outcome does to the troops, and what their commanders hear of it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

from companion.game.field.units import UNDER, Unit
from companion.game.post.troop_news import news_of
from companion.game.ruling.arguments import Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Made
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import Result
from companion.game.truth.change import changed
from companion.game.truth.events import WorldEvent
from companion.game.truth.world import World
from companion.rules.free.fights.ledger import Ledger
from companion.rules.free.fights.outcome import CONDUCTS, Conduct, Outcome, Party
from companion.rules.free.fights.withdrawal import withdraw

TOLD: dict[Conduct | None, str] = {
    None: "in action",
    "holds": "holding the ground",
    "falls back": "falling back",
    "routs": "routed, and in flight",
    "rallies": "rallied",
}


@dataclass(frozen=True)
class Consequences:
    """Of any ruling whose result has an outcome under `attacker` and `defender`, or None."""

    ledger: type[Ledger]

    def effects(self, case: Case, args: Arguments, result: Result, desk: Desk) -> list[WorldEvent]:
        world, events = case.world, list[WorldEvent]()
        for troops, enemies, outcome in parties(case, result):
            for step in self._suffer(world, troops, enemies, outcome, desk):
                world, events = changed(world, step), events + step
        return events

    def reports(self, made: Sequence[Made[Any]], after: World, tables: Tables) -> list[WorldEvent]:
        """Each party hears of itself alone, and never the words of a ruling, which may speak of the enemy."""
        before, now = self.ledger(made[0].case.world, tables), self.ledger(after, tables)
        conducts: dict[tuple[str, ...], set[Conduct | None]] = {}
        for one in made:
            for troops, _, outcome in parties(one.case, one.result):
                for side in dict.fromkeys(unit.side for unit in troops):
                    ids = tuple(unit.id for unit in troops if unit.side == side)
                    conducts.setdefault(ids, set()).add(outcome.conduct)
        concerned: dict[tuple[str, str], list[Unit]] = {}
        for ids, all_told in conducts.items():
            troops = [before.world.units[unit_id] for unit_id in ids]
            text = _news(before, now, troops, next((one for one in CONDUCTS if one in all_told), None))
            concerned.setdefault((troops[0].side, text), []).extend(troops)
        return [news_of(before.world, troops, text) for (_, text), troops in concerned.items()]

    def _suffer(
        self, world: World, troops: list[Unit], enemies: list[Unit], outcome: Outcome, desk: Desk
    ) -> Iterator[list[WorldEvent]]:
        ledger = self.ledger(world, desk.tables)
        for unit_id, men in _shares(ledger, [world.units[one.id] for one in troops], outcome).items():
            step = self.ledger(world, desk.tables).lose(world.units[unit_id], men, desk)
            world = changed(world, step)
            yield step
        ledger = self.ledger(world, desk.tables)
        now = [world.units[one.id] for one in troops]
        standing = [one for one in now if ledger.left(one) or not ledger.full(one)]
        if outcome.conduct in ("falls back", "routs", "rallies"):
            yield [event for one in standing for event in ledger.mark(one, outcome.conduct)]
        if outcome.conduct in ("falls back", "routs") and (going := [one for one in standing if one.place]):
            yield withdraw(world, going, [one for one in enemies if one.place], outcome, desk)


def result_of(outcomes: dict[Party, Outcome]) -> Result:
    return {party: outcomes[party].plain() if party in outcomes else None for party in ("attacker", "defender")}


def parties(case: Case, result: Result) -> Iterator[tuple[list[Unit], list[Unit], Outcome]]:
    """Each party, its enemies and its outcome. Troops that are named alone take whatever was ruled."""
    attacker, defender = (Outcome.model_validate(result[party] or {}) for party in ("attacker", "defender"))
    units, targets = _with_stacks(case.world, case.units), _with_stacks(case.world, case.targets)
    if units and targets:
        yield units, targets, attacker
        yield targets, units, defender
    elif units or targets:
        yield units or targets, [], attacker if result["attacker"] and (units or not result["defender"]) else defender


def _with_stacks(world: World, troops: Sequence[Unit]) -> list[Unit]:
    named = {one.id: one for one in troops}
    return list((named | {one.id: one for one in world.units.values() if one.attrs.get(UNDER) in named}).values())


def _shares(ledger: Ledger, troops: Sequence[Unit], outcome: Outcome) -> dict[str, float]:
    """Each unit's loss in men. Men are shared by strength, and each step falls whole on the freshest."""
    if outcome.conduct == "is destroyed":
        return {one.id: ledger.left(one) for one in troops if ledger.left(one)}
    fighters = [one for one in ledger.fighters(troops) if ledger.left(one)]
    had = {one.id: ledger.left(one) for one in fighters}
    total = sum(had.values())
    men = min(outcome.men + round(total * outcome.percent / 100), total)
    running = [min(math.ceil(men * so_far / total - 0.5), men) for so_far in accumulate(had.values())]
    shares = (end - start for start, end in pairwise([0, *running[:-1], men]))
    left = {key: max(had[key] - share, 0) if men < total else 0 for key, share in zip(had, shares, strict=False)}
    steps = outcome.steps
    while steps > 0 and any(left.values()):
        freshest = max(fighters, key=lambda one: left[one.id] / ledger.full(one))
        left[freshest.id] = max(left[freshest.id] - min(steps, 1) * ledger.full(freshest) / ledger.steps(freshest), 0)
        steps -= 1
    return {key: had[key] - left[key] for key in had if left[key] < had[key]}


def _news(before: Ledger, now: Ledger, troops: Sequence[Unit], conduct: Conduct | None) -> str:
    fighters = before.fighters(troops)
    had = sum(map(before.left, fighters))
    left = sum(now.left(now.world.units[one.id]) for one in fighters)
    if conduct == "is destroyed" or (fighters and not left):
        return "no longer fit to fight"
    if conduct == "rallies" and left == had:
        return TOLD[conduct]
    return f"{TOLD[conduct]}, with {before.loss_in_words(had - left, sum(map(before.full, fighters)))}"
