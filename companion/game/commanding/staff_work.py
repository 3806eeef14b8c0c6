"""The umpire's work beside the game: terrain, briefings, and clearing the table."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool
from shapely import LineString, Polygon

from companion.errors import BadInput, Refused
from companion.game.commanding.decision import Decision
from companion.game.commanding.editing import Edit
from companion.game.field.roster import Title
from companion.game.field.terrain import AREAS, MOST_FEATURES, Feature, mended
from companion.game.field.units import BODY
from companion.game.proposing.blocks import ON_SCREENS
from companion.game.ruleset import Coordinate, Name
from companion.game.seats import Right
from companion.game.setup import Game
from companion.game.truth import events as e
from companion.game.truth.world import World
from companion.game.values import hint

Prose = Annotated[str, Field(max_length=50_000)]


class Draw(Edit):
    type = "draw"
    kind: Literal["wood", "village", "water", "marsh", "road", "stream", "bridge", "wall", "contour"]
    points: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(min_length=2, max_length=2000)]
    name: Title | None = None
    dense: StrictBool = False
    height_m: Annotated[float, Field(strict=True, ge=-20_000, le=20_000)] | None = None

    def decide(self, game: Game, world: World) -> Decision:
        if len(world.ground.terrain.features) >= MOST_FEATURES:
            raise Refused(f"The map has {MOST_FEATURES:,} features already. Erase some.")
        if self.kind in AREAS and len(set(self.points)) < 3:
            raise BadInput(f"A {self.kind} needs at least three points. Draw right round it.")
        if (self.kind == "contour") != (self.height_m is not None):
            raise BadInput("A contour, and nothing else, has a height. Give it `height_m`, such as 20.")
        if self.kind == "contour" and world.ground.heights:
            raise Refused("This map's heights come from its height image. Change that, and not the contours.")
        shape = mended(self.kind, (Polygon if self.kind in AREAS else LineString)(self.points), "What was drawn")
        properties = self.model_dump(include={"kind", "name", "dense", "height_m"}, exclude_defaults=True)
        feature = Feature(self.kind, shape, properties)
        return Decision([e.TerrainDrawn(feature=feature.geojson)], f"drawing of {self.name or f'a {self.kind}'}")


class Erase(Edit):
    """`n` counts from 0 in the set-up's terrain."""

    type = "erase"
    n: Annotated[int, Field(strict=True, ge=0)]

    def decide(self, game: Game, world: World) -> Decision:
        features = world.ground.terrain.features
        if self.n >= len(features):
            raise Refused("There is no such terrain. Look at the map again.")
        return Decision([e.TerrainErased(n=self.n)], f"erasing of a {features[self.n].kind}")


class Brief(Edit):
    """A seat's special idea, or with no seat the general idea."""

    type = "brief"
    seat: Name | None = None
    text: Prose

    def decide(self, game: Game, world: World) -> Decision:
        seats = [seat.name for seat in game.briefed]
        if self.seat is not None and self.seat not in seats:
            raise BadInput(f"There is no player called {self.seat!r}; {hint(self.seat, seats)}")
        label = f"briefing of {game.seats[self.seat].title or self.seat}" if self.seat else "general idea"
        return Decision([e.BriefingWritten(seat=self.seat, text=self.text.strip())], label)


class ClearTable(Edit):
    """Forgets where the blocks were, so that a bare table is no news. With `screens`, none need be set out again."""

    type, right = "clear-table", Right.TABLE
    screens: StrictBool = False

    def decide(self, game: Game, world: World) -> Decision:
        if self.screens and not game.rules.info.umpired:
            raise Refused(f"In {game.rules.info.title} there is no umpire to play on a screen. Leave out `screens`.")
        events: list[e.Event] = [
            e.BlockSet(unit=one.id, block=None) for one in world.units.values() if one.kind != BODY
        ]
        if self.screens != bool(world.attrs.get(ON_SCREENS)):
            events.append(e.AttributesSet(unit=None, attrs={ON_SCREENS: self.screens or None}))
        return Decision(events)


COMMANDS = (Draw, Erase, Brief, ClearTable)
