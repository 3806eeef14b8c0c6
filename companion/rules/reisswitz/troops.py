"""A unit as these rules see it: its arm, its strength and its state."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import dist, floor, hypot, inf
from typing import Literal

from companion.game.field.geometry import Place
from companion.game.field.units import UNDER, Unit
from companion.game.ruling.tables import Tables
from companion.game.truth.events import AttributesSet
from companion.game.truth.world import World
from companion.game.values import Json
from companion.rules.reisswitz import options
from companion.rules.reisswitz.figures import amount, exact
from companion.rules.reisswitz.record import Record, Row
from companion.rules.reisswitz.strength import Block, Piece, Target, full_strength, piece_for

Arm = Literal["infantry", "cavalry", "artillery"]

BLOCKS: dict[Row | None, Block] = {
    "infantry": "half-battalion",
    "skirmishers": "skirmishers",
    "light-cavalry": "squadron",
    "heavy-cavalry": "squadron",
    "foot-artillery": "half-battery",
    "horse-artillery": "half-battery",
}
ARMS: dict[Block | None, Arm] = {
    "half-battalion": "infantry",
    "skirmishers": "infantry",
    "squadron": "cavalry",
    "half-battery": "artillery",
}
MOUNTED = frozenset({"light-cavalry", "heavy-cavalry", "officer", "mounted-patrol"})
ROUNDING_MM = 1
EXCHANGE = "exchange"
"""The kind of a kit's exchange pieces."""


@dataclass(frozen=True)
class Troops:
    unit: Unit
    world: World
    tables: Tables

    @cached_property
    def record(self) -> Record:
        return Record.model_validate(self.unit.attrs)

    @property
    def name(self) -> str:
        return self.unit.name

    @property
    def block(self) -> Block | None:
        """None for officers, patrols and trains, which the tables of combat do not know."""
        return BLOCKS.get(self.record.troops)

    @property
    def arm(self) -> Arm | None:
        return ARMS.get(self.block)

    @property
    def formed(self) -> bool:
        return self.block in ("half-battalion", "squadron")

    @property
    def target(self) -> Target:
        if self.block == "half-battalion":
            # The skirmishers are the third rank.
            return "two-ranks" if self.record.ranks == 2 or self.record.platoons_out else "three-ranks"
        if self.arm == "artillery":
            return "artillery"
        return "cavalry" if self.record.troops in MOUNTED else "skirmishers"

    @property
    def full(self) -> Fraction:
        """Its men, or a battery's guns, before any loss."""
        return exact(self.record.gun_count if self.arm == "artillery" else self.record.men)

    @property
    def lost(self) -> Fraction:
        """Its men lost, or a battery's guns."""
        return exact(self.record.guns_lost if self.arm == "artillery" else self.record.lost)

    @property
    def left(self) -> Fraction:
        """Its men, or a battery's guns, that are with it now."""
        return max(self.full - self.lost - self.record.platoons_out * amount(self.tables["men.platoon"]), Fraction(0))

    @property
    def blocks(self) -> Fraction:
        """Its full strength in the book's blocks: 2 for a whole battalion on one."""
        return self.full / amount(full_strength(self.block, self.tables)) if self.block else Fraction(1)

    @property
    def piece(self) -> Piece:
        """The piece that its losses and its skirmishers call for."""
        if self.block is None or not self.left:
            return "full" if self.left else "removed"
        rules = options.chosen(self.world.ground)
        piece, _ = piece_for(self.block, self.lost / self.blocks, rules, self.tables)
        if piece == "removed" or not self.record.platoons_out:
            return piece
        extra = max(
            self.record.platoons_out / self.blocks - amount(self.tables["skirmishers.free-platoons"]), Fraction(0)
        )
        away = self.lost / self.blocks + extra * amount(self.tables["men.platoon"])
        piece, _ = piece_for(self.block, away, rules, self.tables)
        return "two-thirds" if piece == "removed" else piece

    @property
    def worth(self) -> Fraction:
        """What it fires and fights as, in the book's blocks. Losses count only once they have been removed."""
        if self.record.before_losses is not None:
            lost, guns_lost = self.record.before_losses
            attrs = {**self.unit.attrs, "lost": lost, "guns_lost": guns_lost, "before_losses": None}
            return self.other(self.unit.but(attrs=attrs)).worth
        if not self.full:
            return Fraction(0)
        if self.arm == "artillery":
            return self.blocks * max(1 - floor(self.lost) / self.full, Fraction(0))
        piece = "five-sixths" if self.piece == "full" and self.on_exchange_piece else self.piece
        if piece == "removed" or (piece == "two-thirds" and 2 * self.lost >= self.full):
            return self.blocks * self.left / self.full
        return self.blocks * amount(self.tables[f"worth.{piece}"])

    @property
    def on_exchange_piece(self) -> bool:
        piece = self.world.ground.pieces.get(self.unit.piece or "")
        return piece is not None and piece.kind == EXCHANGE

    @property
    def start(self) -> Place:
        """Where it began this move."""
        return self.world.start_of(self.unit)

    @property
    def out_of_action(self) -> bool:
        return self.record.taken_at is not None or self.record.silent_until is not None

    @property
    def blown(self) -> bool:
        return self.arm == "cavalry" and self.record.trot_minutes >= self.tables["circumstance.blown-minutes"].value

    @property
    def now(self) -> float:
        return self.world.clock.minute

    def moves_ago(self, minute: float) -> int:
        """0 for this move, 1 for the last. A turn of the umpire's may end in the middle of one."""
        return floor(round((self.now - minute) / float(self.tables["turn.minutes"].value), 6))

    def minute_in(self, moves: float) -> float:
        return self.now + moves * float(amount(self.tables["turn.minutes"]))

    def other(self, unit: Unit) -> "Troops":
        return Troops(unit, self.world, self.tables)

    def friends(self, within_mm: float = inf) -> list["Troops"]:
        """The rest of its side's troops on the map, less those that are surely farther from it, edge to edge."""
        own = self.unit
        units = [unit for unit in self.world.on_map() if unit.side == own.side and unit.id != own.id]
        if within_mm < inf:
            here, limit_mm = own.position.xy, within_mm + hypot(*own.size_mm) / 2 + ROUNDING_MM
            units = [one for one in units if dist(here, one.position.xy) <= limit_mm + hypot(*one.size_mm) / 2]
        return troops_of(units, self.world, self.tables)

    def noted(self, **attrs: Json) -> AttributesSet:
        return AttributesSet(unit=self.unit.id, attrs=attrs)


def troops_of(units: Iterable[Unit], world: World, tables: Tables) -> list[Troops]:
    """Those of the units that are troops."""
    return [Troops(unit, world, tables) for unit in units if "troops" in unit.attrs]


def with_stacks(units: Iterable[Unit], world: World, tables: Tables) -> list[Troops]:
    """The troops, and all that lie in a stack with them."""
    named = {unit.id: unit for unit in units}
    tops = {unit.attrs.get(UNDER, unit.id) for unit in named.values()}
    stacked = {unit.id: unit for unit in world.on_map() if unit.attrs.get(UNDER, unit.id) in tops}
    return troops_of((named | stacked).values(), world, tables)


def combatants(troops: list[Troops]) -> list[Troops]:
    """Officers, patrols and trains count only where they are alone."""
    return [one for one in troops if one.arm] or troops
