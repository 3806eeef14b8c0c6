"""A game's fixed terms, as stored with its log, and the rules and ground that they name."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pydantic import Field

from companion.errors import BadInput
from companion.game.field.heights.grid import Heights
from companion.game.field.terrain import Feature, Terrain
from companion.game.knowing.knowledge import Briefing
from companion.game.proposing.pieces import Piece
from companion.game.ruleset import RuleSet
from companion.game.seats import Right, Seat
from companion.game.truth.world import Ground, World
from companion.game.values import Json, Value, hint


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
    _later: "tuple[Game, Mapping[str, Seat]] | None" = None

    def seated(self, seats: Mapping[str, Seat]) -> "Game":
        """The game with the seats that it has come to have in play."""
        same = (game for game in (self, self.unseated()) if seats is game.seats or seats == game.seats)
        return next(same, None) or Game(self.setup, self.rules, (self.unseated(), seats))

    def unseated(self) -> "Game":
        return self._later[0] if self._later else self

    @cached_property
    def ground(self) -> Ground:
        if self._later:
            return self.unseated().ground
        setup = self.setup
        features = map(Feature.of, setup.terrain)
        pieces = {piece.name: piece for piece in setup.pieces}
        return Ground(
            width_mm=setup.width_mm,
            height_mm=setup.height_mm,
            scale=setup.scale,
            terrain=Terrain(features),
            pieces=pieces,
            sight_paces=setup.sight_paces,
            options=setup.options,
            heights=setup.heights,
            distance=self.rules.info.distance,
        )

    @cached_property
    def seats(self) -> Mapping[str, Seat]:
        return self._later[1] if self._later else {seat.name: seat for seat in self.setup.seats}

    def seat(self, name: str) -> Seat:
        if name not in self.seats:
            raise BadInput(f"There is no seat called {name!r}; {hint(name, list(self.seats))}")
        return self.seats[name]

    def commander(self, name: str) -> Seat:
        names = [seat.name for seat in self.players]
        if name not in names:
            raise BadInput(f"There is no player called {name!r}; {hint(name, names)}")
        return self.seats[name]

    def company(self, seat: Seat) -> tuple[Seat, ...]:
        """The seats that she may know of. The enemy's offices would tell a player what forces there are to command."""
        staff = (one for one in self.seats.values() if one.role != "spectator" or one.name == seat.name)
        return tuple(one.signboard() for one in staff if seat.may(Right.TABLE) or one.side in (None, seat.side))

    def briefing(self, world: World, seat: str) -> Briefing:
        general, special = self.setup.briefing, self.seats[seat].briefing
        return Briefing(general=world.briefings.get(None, general), special=world.briefings.get(seat, special))

    @property
    def keeper(self) -> Seat:
        """The seat that runs the table: the umpire, or `table` in a game with none."""
        return next(seat for seat in self.seats.values() if seat.role != "player")

    @property
    def briefed(self) -> list[Seat]:
        """The seats that know only what they are told."""
        return [seat for seat in self.seats.values() if seat.role != "umpire"]

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.role == "player"]
