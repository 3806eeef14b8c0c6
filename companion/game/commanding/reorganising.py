"""The umpire's changes in play to who belongs to whom."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from companion.errors import Refused
from companion.game.commanding.decision import Decision
from companion.game.commanding.editing import Edit, revised
from companion.game.commanding.mustering import Add, Amend, Detach
from companion.game.field.bodies import branch_of, commander, in_short, lineage
from companion.game.field.roster import Title, Word
from companion.game.field.units import BODY, Unit
from companion.game.proposing.stacks import moved_together
from companion.game.ruleset import Name
from companion.game.setup import Game
from companion.game.truth import events as e
from companion.game.truth.change import changed
from companion.game.truth.world import World

Units = Annotated[tuple[Name, ...], Field(min_length=1, max_length=2000)]


class Form(Edit):
    """Makes a new body of these units and bodies, inside the lowest body that held them all."""

    type = "form"
    units: Units
    name: Title

    def decide(self, game: Game, world: World) -> Decision:
        parts = _highest(world, self.units)
        above = [list(lineage(world.units, part))[1:] for part in parts]
        parent = next((one.id for one in above[0] if all(one in others for others in above)), None)
        body = Unit(
            id=world.fresh_id(f"{parts[0].side}-body"), name=self.name, side=parts[0].side, kind=BODY, parent=parent
        )
        seats = {commander(world.units, part) for part in parts}
        body = body.but(seat=seats.pop() if len(seats) == 1 else None)
        return revised(
            game, world, [body, *(part.but(parent=body.id, seat=None) for part in parts)], f"forming of {self.name}"
        )


class HandOver(Edit):
    """To another body, to a seat, or to both. With neither, the troops stand alone under their old commander."""

    type = "hand-over"
    units: Units
    body: Name | None = None
    seat: Word | None = None

    def decide(self, game: Game, world: World) -> Decision:
        parts = _highest(world, self.units)
        if self.body and any(one in parts for one in lineage(world.units, world.unit(self.body))):
            raise Refused("A body cannot be handed to a part of itself. Choose another.")
        stay = self.seat is not None and self.body is None
        seats = {part.id: self.seat if self.seat or self.body else commander(world.units, part) for part in parts}
        handed = [part.but(parent=part.parent if stay else self.body, seat=seats[part.id]) for part in parts]
        below = [one.but(seat=None) for part in parts for one in branch_of(world, part) if one.seat and one is not part]
        below = below if self.seat or self.body else []
        return revised(game, world, [*handed, *below], f"handing over of {in_short(world, parts)}")


class Merge(Edit):
    """`unit` joins `target`, and is no more. A body's parts go over; a unit's strength is added."""

    type = "merge"
    unit: Name
    target: Name

    def decide(self, game: Game, world: World) -> Decision:
        one, target = world.unit(self.unit), world.unit(self.target)
        if one.side != target.side or one in lineage(world.units, target):
            raise Refused("Troops can join only others of their own side. Choose such.")
        label = f"merging of {one.name} into {target.name}"
        if (one.kind == BODY) != (target.kind == BODY):
            raise Refused("A body can merge only with a body, and a unit with a unit. Hand it over instead.")
        if one.kind == BODY:
            parts = [part.but(parent=target.id) for part in world.units.values() if part.parent == one.id]
            return Decision([*revised(game, world, parts, label).events, e.Left(unit=one.id)], label)
        shared = [key for key in game.rules.info.strength if key in one.attrs and key in target.attrs]
        sums = e.AttributesSet(unit=target.id, attrs={key: target.attrs[key] + one.attrs[key] for key in shared})
        events = [*game.rules.merge(world, one, target), sums, *_ended(world, [one])]
        after = changed(world, events)
        return Decision([*events, *game.rules.settle(after, after.units[target.id])], label)


class Disband(Edit):
    """Strikes troops from the game with their record. `remove` only takes them off the map."""

    type = "disband"
    units: Units

    def decide(self, game: Game, world: World) -> Decision:
        parts = _highest(world, self.units)
        events = _ended(world, [one for part in parts for one in branch_of(world, part)])
        return Decision(events, f"disbanding of {in_short(world, parts)}")


COMMANDS = (Add, Amend, Form, HandOver, Detach, Merge, Disband)


def _highest(world: World, ids: Sequence[str]) -> list[Unit]:
    """Those that lie in no other of them."""
    named = {unit_id: world.unit(unit_id) for unit_id in ids}
    if len({unit.side for unit in named.values()}) > 1:
        raise Refused("Those troops are of different sides. Choose from one.")
    return [unit for unit in named.values() if sum(one.id in named for one in lineage(world.units, unit)) == 1]


def _ended(world: World, units: Sequence[Unit]) -> list[e.WorldEvent]:
    lifted = moved_together(world, dict.fromkeys(unit.id for unit in units if unit.place))
    return [*lifted, *(e.Left(unit=unit.id) for unit in units)]
