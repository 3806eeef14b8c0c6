"""The game in the course of one command: the world as it now stands, and the events that brought it there."""

from collections.abc import Container, Mapping, Sequence

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.field.units import SIZE_WITH_NO_BLOCK_MM, Unit
from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import Result, Ruling
from companion.game.seats import Seat
from companion.game.truth.change import changed
from companion.game.truth.events import AttributesSet, Entered, Ruled, Sent, WorldEvent
from companion.game.truth.world import World, time_of_day
from companion.game.values import Json
from companion.rules.pratt.fleet.particulars import CLASSES
from companion.rules.pratt.fleet.sheet import Sheet
from companion.rules.pratt.fleet.ships import captain, chart_mm
from companion.rules.pratt.terms import Terms

HALF_MOVES = ("first-half", "second-half")
RULING = "ruling"
"""Attribute of the game: the latest ruling with its working, for all to check."""
STRIP = "strip"
"""Attribute: the two ends of a torpedo's run or of a smoke screen."""


class Sea:
    def __init__(self, world: World, tables: Tables) -> None:
        self.world, self.tables, self.terms = world, tables, Terms.of(world)
        self.events: list[WorldEvent] = []

    @property
    def turn(self) -> int:
        return self.world.clock.turn

    def figure(self, path: str) -> Json:
        return self.tables[path].value

    def mm(self, yards: float) -> float:
        return chart_mm(self.world.ground, yards)

    def yards_between(self, one: Unit, other: Unit) -> float:
        return self.world.ground.yards(one.outline.distance(other.outline))

    def all(self, kind: str) -> list[Unit]:
        return [unit for unit in self.world.on_map() if unit.kind == kind]

    def sheet(self, ship: Unit) -> Sheet:
        """As it stands now, though `ship` be an older record."""
        return Sheet.of(self.world.units[ship.id], self.tables, self.terms)

    def own(self, seat: Seat, unit_id: str, kinds: Container[str] = CLASSES) -> Unit:
        unit = self.world.unit(unit_id)
        if unit.side != seat.side or unit.kind not in kinds or unit.place is None:
            raise Refused("That is none of your ships at sea. Choose one that is.")
        if captain(self.world, unit) not in (None, seat.name):
            raise Refused("Another captain commands her. Send a signal instead.")
        return unit

    def only_in(self, phases: Container[str], refusal: str) -> None:
        if self.world.clock.phase not in phases:
            raise Refused(refusal)

    def do(self, *events: WorldEvent) -> None:
        self.world = changed(self.world, events)
        self.events += events

    def write(self, unit: Unit | None, attrs: Mapping[str, Json]) -> None:
        """On a unit's record, or with none the game's. None rubs an entry out."""
        old = self.world.units[unit.id].attrs if unit else self.world.attrs
        if new := {key: value for key, value in attrs.items() if old.get(key) != value}:
            self.do(AttributesSet(unit=unit.id if unit else None, attrs=new))

    def add(self, unit: Unit, key: str, amount: float = 1) -> None:
        self.write(unit, {key: self.world.units[unit.id].attrs.get(key, 0) + amount or None})

    def tell(self, text: str) -> None:
        self.do(Sent(side=None, text=text))

    def newcomer(self, side: str, kind: str, place: Place) -> Unit:
        """Not yet entered. It has a model if the kit has one."""
        ground, unit_id = self.world.ground, self.world.fresh_id(f"{side}-{kind}")
        piece = next((one for one in ground.pieces.values() if (one.side, one.kind) == (side, kind)), None)
        return Unit(
            id=unit_id,
            name=unit_id.replace("-", " ").capitalize(),
            side=side,
            kind=kind,
            place=place,
            piece=piece.name if piece else None,
            on_table=piece is not None,
            size_mm=piece.footprint_mm if piece else SIZE_WITH_NO_BLOCK_MM,
        )

    def launch(self, thing: Unit, ship: Unit, attrs: dict[str, Json]) -> None:
        self.do(Entered(unit=thing.but(seat=captain(self.world, ship), has_eyes=False, attrs=attrs)))

    def rule(self, procedure: str, by: Sequence[Unit], on: Sequence[Unit], desk: Desk, result: Result) -> None:
        ruling = Ruling(
            procedure=procedure,
            title=procedure.capitalize(),
            units=tuple(unit.id for unit in by),
            targets=tuple(unit.id for unit in on),
            args={},
            dice=tuple(desk.thrown),
            result=result,
            summary=desk.summary,
            working=tuple(dict.fromkeys(desk.working)),
            turn=self.turn,
            time=time_of_day(self.world.clock.minute),
        )
        self.do(Ruled(ruling=ruling))
        self.write(None, {RULING: ruling.model_dump(mode="json", include={"summary", "working", "turn"})})
