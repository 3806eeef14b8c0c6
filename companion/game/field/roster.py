"""Troops and bodies as a scenario or the umpire describes them, and the units that they become."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from companion.errors import BadInput
from companion.game.field.geometry import Place
from companion.game.field.units import ALIAS_MARK, BODY, NEUTRAL, SIZE_WITH_NO_BLOCK_MM, Unit
from companion.game.proposing.pieces import Piece
from companion.game.ruling.arguments import Number
from companion.game.setup import Game
from companion.game.values import Json, Value, hint, parse

MOST_UNITS = 5000
DEEPEST_TREE = 20


def _text(given: object) -> object:
    return str(given).strip() if type(given) in (str, int) else given


def _unmarked(name: str) -> str:
    if ALIAS_MARK in name:
        raise ValueError(f"leave out the `{ALIAS_MARK}`, which marks an enemy's alias")
    return name


Title = Annotated[str, Field(min_length=1, max_length=200), BeforeValidator(_text)]
Id = Annotated[str, Field(min_length=1, max_length=100), BeforeValidator(_text), AfterValidator(_unmarked)]
Word = Annotated[str, Field(pattern=r"^[\w][\w .'-]{0,39}$"), BeforeValidator(_text), AfterValidator(str.lower)]
Entries = Annotated[Sequence[dict[str, Json]], Field(max_length=MOST_UNITS)]


class BodyEntry(Value):
    id: Id
    name: Title | None = None
    side: Word
    parent: Id | None = None
    seat: Word | None = None


class UnitEntry(BodyEntry):
    """Its other keys are the rule set's."""

    model_config = ConfigDict(extra="allow")

    piece: Title | None = None
    kind: Word | None = None
    """In place of the piece's, for a plain block that may stand for anything."""
    x_mm: Number | None = None
    y_mm: Number | None = None
    facing_deg: Number = 0
    on_table: bool = True

    @model_validator(mode="after")
    def _complete(self) -> "UnitEntry":
        if (self.x_mm is None) != (self.y_mm is None):
            raise ValueError("give both `x_mm` and `y_mm`, or neither for a unit that is off the map")
        if self.piece is None and self.kind is None:
            raise ValueError("`piece` is missing; give one of the kit's, or a `kind` for troops with no block")
        return self


def forces(
    game: Game,
    bodies: Sequence[dict[str, Json]],
    troops: Sequence[dict[str, Json]],
    present: Iterable[Unit] = (),
) -> list[Unit]:
    """The units that these entries add to those that are present."""
    units = [_body(parse(BodyEntry, entry, _where("Body", n, entry))) for n, entry in enumerate(bodies, 1)]
    units += [_unit(game, parse(UnitEntry, entry, _where("Unit", n, entry))) for n, entry in enumerate(troops, 1)]
    by_id = {unit.id: unit for unit in present}
    sides = sorted({seat.side for seat in game.setup.seats if seat.side} | {one.side for one in game.setup.pieces})
    for unit in units:
        if by_id.setdefault(unit.id, unit) is not unit:
            raise BadInput(f"The id `{unit.id}` is used twice. Give each unit and body its own.")
        if unit.side not in (*sides, NEUTRAL):
            raise BadInput(f"`{unit.id}` is of the side `{unit.side}`, which has no seat; {hint(unit.side, sides)}")
    check_tree(game, units, by_id)
    return units


def check_tree(game: Game, units: Iterable[Unit], by_id: Mapping[str, Unit]) -> None:
    if sum(unit.kind != BODY for unit in by_id.values()) > MOST_UNITS or len(by_id) > 2 * MOST_UNITS:
        raise BadInput(f"A game holds at most {MOST_UNITS:,} units and as many bodies. Merge or remove some.")
    for unit in units:
        _check_ancestry(unit, by_id)
        hers = [seat.name for seat in game.players if seat.side == unit.side]
        if unit.seat is not None and unit.seat not in hers:
            raise BadInput(
                f"`{unit.id}` is given to `{unit.seat}`, who has no seat on its side; {hint(unit.seat, hers)}"
            )


def find_piece(game: Game, name: str, unit_id: str) -> Piece:
    pieces = game.ground.pieces
    piece = pieces.get(name) or {key.lower(): one for key, one in pieces.items()}.get(name.lower())
    if piece is None:
        raise BadInput(f"Unit `{unit_id}`: the kit has no piece {name!r}; {hint(name, list(pieces))}")
    return piece


def _where(what: str, n: int, entry: dict[str, Json]) -> str:
    return f"{what} `{str(entry['id'])[:100]}`" if "id" in entry else f"{what} {n}"


def _body(entry: BodyEntry) -> Unit:
    name = entry.name or entry.id
    return Unit(id=entry.id, name=name, side=entry.side, kind=BODY, parent=entry.parent, seat=entry.seat)


def _unit(game: Game, entry: UnitEntry) -> Unit:
    ground, piece = game.ground, find_piece(game, entry.piece, entry.id) if entry.piece else None
    if entry.kind == BODY:
        raise BadInput(f"Unit `{entry.id}` has the kind `{BODY}`. Write a body of troops as a [[body]].")
    place = None
    if entry.x_mm is not None and entry.y_mm is not None:
        if not (0 <= entry.x_mm <= ground.width_mm and 0 <= entry.y_mm <= ground.height_mm + 1):
            raise BadInput(
                f"Unit `{entry.id}` at {entry.x_mm:g}, {entry.y_mm:g} is beyond the map, which is {ground.width_mm:g} "
                f"by {ground.height_mm:.0f} mm. Move it, or give no position for a unit that is off the map."
            )
        place = Place(x_mm=entry.x_mm, y_mm=entry.y_mm, facing_deg=entry.facing_deg % 360)
    unit = _body(entry).but(kind=entry.kind, size_mm=SIZE_WITH_NO_BLOCK_MM, place=place, on_table=False)
    if piece:
        kind = entry.kind or piece.kind
        unit = unit.but(kind=kind, piece=piece.name, size_mm=piece.footprint_mm, on_table=entry.on_table)
    return game.rules.muster(ground, unit, entry.model_extra or {})


def _check_ancestry(unit: Unit, by_id: Mapping[str, Unit]) -> None:
    for _ in range(DEEPEST_TREE):
        if unit.parent is None:
            return
        parent = by_id.get(unit.parent)
        if parent is None or parent.kind != BODY or parent.side != unit.side:
            bodies = [one.id for one in by_id.values() if one.kind == BODY and one.side == unit.side]
            raise BadInput(f"The parent of `{unit.id}` is no [[body]] of its side; {hint(unit.parent, bodies)}")
        unit = parent
    raise BadInput(f"The body `{unit.id}` contains itself, or lies over {DEEPEST_TREE} deep. Mend its `parent`.")
