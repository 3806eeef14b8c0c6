"""A game's fixed terms, as stored with its log, and the rules and ground that they name."""

from dataclasses import dataclass
from functools import cached_property

from pydantic import Field

from companion.game.height_grid import Heights
from companion.game.knowledge import Briefing
from companion.game.pieces import Piece
from companion.game.ruleset import RuleSet
from companion.game.seats import Seat
from companion.game.terrain import Feature, Terrain
from companion.game.values import Json, Value
from companion.game.world import Ground, World


class Setup(Value):
    name: str
    rules: str
    briefing: str = ""
    """The general idea."""
    start_minute: float
    turn_minutes: float | None = None
    width_mm: float
    height_mm: float
    scale: float
    sight_paces: float | None = None
    options: dict[str, Json] = Field(default_factory=dict)
    seats: tuple[Seat, ...]
    pieces: tuple[Piece, ...]
    terrain: tuple[dict[str, Json], ...] = ()
    """GeoJSON features, already checked."""
    heights: Heights | None = None


@dataclass(frozen=True)
class Game:
    setup: Setup
    rules: RuleSet

    @cached_property
    def ground(self) -> Ground:
        setup = self.setup
        features = map(Feature.of, setup.terrain)
        pieces = {piece.name: piece for piece in setup.pieces}
        sheet = setup.width_mm, setup.height_mm, setup.scale
        return Ground(*sheet, Terrain(features), pieces, setup.sight_paces, setup.options, setup.heights)

    @cached_property
    def seats(self) -> dict[str, Seat]:
        return {seat.name: seat for seat in self.setup.seats}

    def briefing(self, world: World, seat: str) -> Briefing:
        general, special = self.setup.briefing, self.seats[seat].briefing
        return Briefing(general=world.briefings.get(None, general), special=world.briefings.get(seat, special))

    @property
    def keeper(self) -> Seat:
        """The seat that runs the table: the umpire, or `table` in a game with none."""
        return next(seat for seat in self.setup.seats if seat.role != "player")

    @property
    def briefed(self) -> list[Seat]:
        """The seats that know only what they are told."""
        return [seat for seat in self.setup.seats if seat.role != "umpire"]
