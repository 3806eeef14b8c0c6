"""Table A: the fourteen steps of a turn, with what the map has for each. A step with nothing is skipped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from companion.game.field.bodies import in_short, lineage
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import number
from companion.game.truth.world import World, time_of_day
from companion.game.values import Json
from companion.rules.free.marches.routes import ROUTE
from companion.rules.totten.book import counted, spaced
from companion.rules.totten.chances.duration import odds_of_keeping_on
from companion.rules.totten.chances.odds import ENEMY
from companion.rules.totten.chances.possibility import likeliest, retirement
from companion.rules.totten.combat.engagement import contacts, ids_of, likely_attacker, under_way
from companion.rules.totten.conduct.warrant import changed_without_news
from companion.rules.totten.fire.fill import reach_yards
from companion.rules.totten.forces.survey import nearest_enemies
from companion.rules.totten.forces.troops import Troops, troops_of
from companion.rules.totten.movement.campaign import miles_apart, unit_of_time

TITLES = {
    "interval": "Announce the interval",
    "earlier-effects": "Carry forward earlier effects",
    "orders": "Take each commander's orders",
    "movement": "Make the moves that need no dice",
    "odds-of-orders": "Work out the odds of doubtful orders",
    "throws-for-orders": "Throw for them",
    "doubtful-moves": "Carry out those that succeed",
    "fire": "Record losses from distant fire",
    "odds-of-fights": "Work out the chances hand to hand",
    "fights-that-end": "Decide which fights end now",
    "victory": "Throw for victory",
    "losses": "Record the fights' losses",
    "consequences": "Apply the consequences",
    "corrections": "Call for corrections, and close",
}
TABLE_A = tuple(TITLES)
"""The fourteen steps of a turn."""
ALWAYS = ("interval", "orders", "movement", "corrections")


@dataclass(frozen=True)
class Item:
    """Something to see to. With a procedure, it is a ruling that is ready to be drawn up."""

    text: str
    units: Sequence[Troops] = ()
    targets: Sequence[Troops] = ()
    procedure: str | None = None
    args: dict[str, Json] = field(default_factory=dict)

    def plain(self) -> dict[str, Json]:
        ids = {"units": [one.id for one in self.units], "targets": [one.id for one in self.targets]}
        return {"text": self.text, **ids, "procedure": self.procedure, "args": self.args}


def checklist(world: World, tables: Tables) -> dict[str, Json]:
    turn = _Turn(world, tables)
    items: dict[str, list[Item]] = {phase: [] for phase in TABLE_A}
    for phase, item in (*turn.earlier(), *turn.orders(), *turn.fire(), *turn.fights(), *turn.consequences()):
        items[phase].append(item)
    miles = miles_apart(turn.troops)
    steps = [
        {"phase": phase, "title": title, "applies": phase in ALWAYS or bool(items[phase])}
        | {"items": [one.plain() for one in items[phase]]}
        for phase, title in TITLES.items()
    ]
    minutes = None if miles is None else unit_of_time(miles, tables)
    return {"steps": steps, "miles": miles, "minutes": minutes, "unwarranted": changed_without_news(world)}


Items = Iterator[tuple[str, Item]]


class _Turn:
    def __init__(self, world: World, tables: Tables) -> None:
        self._world, self._tables, self._turn = world, tables, world.clock.turn
        self.troops = [one for one in troops_of(world.on_map(), world, tables) if one.fights]
        self._nearest = nearest_enemies(self.troops)

    def earlier(self) -> Items:
        for one in self.troops:
            record, until = one.record, one.record.no_attack_until
            holding = {
                spaced(record.morale): one.shaken_by,
                f"no attack before {time_of_day(until or 0)}": until is not None,
                "still fighting hand to hand": record.fight and record.fight.turn < self._turn,
                f"at work until {time_of_day(record.task.done_at if record.task else 0)}": record.task,
            }
            fresh_news = record.fought_at == self._world.clock.minute or record.tested_turn == self._turn
            if not fresh_news and (words := [word for word, holds in holding.items() if holds]):
                yield "earlier-effects", Item(f"{one.name}: {', '.join(words)}", [one])

    def orders(self) -> Items:
        """An order is in doubt when troops under fire are to move, or guns to unlimber before rifles."""
        for one in self.troops:
            attempt, (enemy, _) = one.record.attempt, self._nearest.get(one.id, (None, 0))
            if attempt and attempt.turn == self._turn:
                if attempt.succeeded:
                    yield "doubtful-moves", Item(f"{one.name} carries out its order", [one])
            elif (
                enemy and one.under_fire and one.record.fired_on_turn != self._turn and (case := self._case(one, enemy))
            ):
                text, args = f"{one.name}: {spaced(case)}", {"case": case}
                yield "odds-of-orders", Item(text, [one], [enemy], "possibility", args)

    def _case(self, troops: Troops, enemy: Troops) -> str | None:
        if troops.record.fight or troops.record.fought_at == self._world.clock.minute:
            return None
        here, there = troops.unit.position, enemy.unit.position
        routes = (one.attrs[ROUTE] for one in lineage(self._world.units, troops.unit) if ROUTE in one.attrs)
        if troops.moved_by_hand:
            start, end = self._world.start_of(troops.unit), here
        elif route := next(routes, None):
            start, end = here, here.but(x_mm=route["points"][0][0], y_mm=route["points"][0][1])
        else:
            pinned = troops.record.limbered and troops.record.rifles_near_turn == self._turn - 1
            return "unlimber-under-fire" if pinned else None
        advancing = abs((start.bearing_deg(end) - start.bearing_deg(there) + 180) % 360 - 180) <= 90
        return likeliest(troops, enemy, advancing=True) if advancing else retirement(troops, enemy)

    def fire(self) -> Items:
        idle = (one for one in self.troops if one.record.fired_turn != self._turn and one.id in self._nearest)
        if able := [one for one in idle if 0 < self._nearest[one.id][1] <= reach_yards(one)]:
            yield "fire", Item(f"{counted(len(able), 'piece')} within range of an enemy", able)

    def fights(self) -> Items:
        for sides in contacts(self.troops):
            attacker, fight = likely_attacker(sides), under_way(sides)
            parties = sides[attacker], sides[ENEMY[attacker]]
            text = " against ".join(in_short(self._world, (one.unit for one in party)) for party in parties)
            if all(one.record.fought_at == self._world.clock.minute for party in parties for one in party):
                continue
            if not (fight and fight.engaged == ids_of(sides)):
                yield "odds-of-fights", Item(text, *parties, "ending")
            elif fight.turn < self._turn:
                yield "fights-that-end", Item(f"{text}, at {fight.odds} Blue to Red", *parties, "ending")
            elif fight.ends is not None:
                yield "victory" if fight.ends else "losses", Item(text, *parties, "melee")

    def consequences(self) -> Items:
        by_id = {one.id: one for one in self.troops}
        running: dict[tuple[str, ...], list[Troops]] = {}
        for one in self.troops:
            record = one.record
            if record.flight:
                running.setdefault(record.flight.victors, []).append(one)
            elif record.beaten and record.fought_at == self._world.clock.minute:
                yield "consequences", Item(f"{one.name} is beaten: turn it face down", [one])
            wavers = record.fired_on_turn == self._turn != record.tested_turn and not record.beaten
            if wavers and odds_of_keeping_on(one.percent_lost, self._tables):
                text = f"{one.name} is under fire, with {number(round(one.percent_lost))}% lost"
                yield "consequences", Item(text, [one], procedure="duration")
        for ids, troops in running.items():
            if victors := [by_id[one] for one in ids if one in by_id]:
                text = f"{in_short(self._world, (one.unit for one in troops))} runs, and may be pursued"
                yield "consequences", Item(text, victors, troops, "pursuit")
