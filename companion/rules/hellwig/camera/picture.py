"""What a picture shows on each square. Like tablets have no identity, so the camera's guess at one is set aside."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.game.proposing.blocks import Block
from companion.game.proposing.proposals import Proposal
from companion.game.proposing.readings import FAINT, UNSURE_IDENTITY, Seen
from companion.game.proposing.survey import Survey
from companion.game.truth.world import World
from companion.rules.hellwig.position.squares import Front, Grid, Square, front_of

Face = tuple[str | None, Front]
"""A tablet as the eye knows it: the kit's piece, and its front."""
ASKEW_DEG, ASTRIDE_SHARE = 35, 0.42
"""Further than this from a front, or from the middle of a square, a tablet may mean either of two."""


def faces(world: World, grid: Grid) -> dict[Square, Face]:
    return {grid.square(unit.position): (unit.piece, front_of(unit.position)) for unit in world.on_map()}


@dataclass(frozen=True)
class Picture:
    world: World
    grid: Grid
    blocks: Mapping[str, Block]
    survey: Survey
    changes: Sequence[Proposal]
    """The blocks that have moved, gone or come."""

    @cached_property
    def arrivals(self) -> dict[Square, Block]:
        """A faint find that no piece is missing for stays a question of its own."""
        found = (one for one in self.changes if not (one.kind == "new" and one.doubt == FAINT))
        return {self.grid.square(one.block.place): one.block for one in found if one.block}

    @cached_property
    def shown(self) -> dict[Square, Face]:
        """A piece whose block has not stirred is taken to be where the game has it."""
        left = {self.start_of(one) for one in self.changes}
        still = {square: face for square, face in faces(self.world, self.grid).items() if square not in left}
        return still | {square: (block.piece, front_of(block.place)) for square, block in self.arrivals.items()}

    def start_of(self, change: Proposal) -> Square | None:
        unit = self.world.units.get(change.unit or "")
        return self.grid.square(unit.place) if unit and unit.place else None

    def differences(self, expected: Mapping[Square, Face]) -> set[Square]:
        return {square for square, _ in self.shown.items() ^ expected.items()}

    def doubt(self, change: Proposal) -> str | None:
        """Why the eye is unsure of that block."""
        if change.block is None:
            return None
        place, square = change.block.place, self.grid.square(change.block.place)
        if self.arrivals.get(square) != change.block:
            return f"Two tablets stand on {square}"
        middle = self.grid.place(square, front_of(place))
        if max(abs(place.x_mm - middle.x_mm), abs(place.y_mm - middle.y_mm)) > ASTRIDE_SHARE * self.grid.square_mm:
            return f"The tablet near {square} lies across two squares"
        if abs((place.facing_deg - middle.facing_deg + 180) % 360 - 180) > ASKEW_DEG:
            return f"The tablet on {square} stands askew"
        seen = next((one for one in self._in_view if one.place.xy == place.xy), None)
        return seen.doubt if seen and seen.doubt != UNSURE_IDENTITY else None

    def markers(self, name: str) -> list[Square]:
        """Where a marker lies whose name in the kit ends so."""
        sure = (one for one in self.survey.strangers if one.piece.endswith(name) and not one.doubt)
        return sorted(self.grid.square(one.place) for one in sure)

    def settled(self, after: World) -> dict[str, Block | None]:
        """The block of each unit that the picture has a word to say of, and shows as that world has it."""
        wrong, named = self.differences(faces(after, self.grid)), {one.unit for one in self.changes}
        stood = {self.grid.square(unit.position): unit.id for unit in self.world.on_map()}
        covered = {self.grid.square(one.place) for one in self._in_view if one.id is None or one.id in stood.values()}
        found: dict[str, Block | None] = {}
        for unit in after.units.values():
            old = self.world.units.get(unit.id)
            if unit.place is None:
                block = self.blocks.get(unit.id)
                lifted = old and old.place and self.grid.square(old.place) not in wrong
                if lifted or (block and not (old and old.place) and self.grid.square(block.place) in covered):
                    found[unit.id] = None
            elif (square := self.grid.square(unit.place)) not in wrong:
                block = self.arrivals.get(square) or self.blocks.get(stood.get(square, ""))
                if block and (unit.id in named or square in self.arrivals or not old or old.place != unit.place):
                    found[unit.id] = block
        return found

    @property
    def _in_view(self) -> list[Seen]:
        return [*self.survey.seen.values(), *self.survey.strangers]
