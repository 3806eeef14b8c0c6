"""The umpire's commands that make new troops in play, or change what troops are."""

from pydantic import Field, StrictBool

from companion.errors import BadInput, Refused
from companion.game.commanding.decision import Decision
from companion.game.commanding.editing import Edit, revised
from companion.game.field.bodies import branch_of, commander
from companion.game.field.roster import Entries, Title, Word, find_piece, forces
from companion.game.field.units import BODY, LOST, MEN, PATROL, SIZE_WITH_NO_BLOCK_MM, Unit
from companion.game.ruleset import Name
from companion.game.ruling.arguments import Amount, Positive
from companion.game.setup import Game
from companion.game.truth import events as e
from companion.game.truth.change import changed
from companion.game.truth.world import World
from companion.game.values import Json, hint


class Add(Edit):
    """Entries as in a scenario, but that an `id` may be left out."""

    type = "add"
    bodies: Entries = ()
    units: Entries = ()

    def decide(self, game: Game, world: World) -> Decision:
        if not (self.bodies or self.units):
            raise BadInput("`add` names no troops. Give `units` or `bodies`.")
        taken = {str(entry.get("id")) for entry in (*self.bodies, *self.units)}

        def with_id(entry: dict[str, Json]) -> dict[str, Json]:
            if "id" not in entry:
                entry = {"id": world.fresh_id(str(entry.get("side")).strip().lower()[:40], taken)} | entry
                taken.add(entry["id"])
            return entry

        bodies, units = ([with_id(entry) for entry in listed] for listed in (self.bodies, self.units))
        added = forces(game, bodies, units, world.units.values())
        if reused := [unit.id for unit in added if unit.id in world.departed]:
            raise BadInput(f"The id `{reused[0]}` was that of a unit that is no more. Give another.")
        more = f" and {len(added) - 1} more" if len(added) > 1 else ""
        return Decision([e.Entered(unit=unit) for unit in added], f"adding of {added[0].name}{more}")


class Amend(Edit):
    type = "amend"
    unit: Name
    name: Title | None = None
    kind: Word | None = None
    piece: Title | None = None
    on_table: StrictBool | None = None
    strength: dict[str, Amount] = Field(default_factory=dict)

    def decide(self, game: Game, world: World) -> Decision:
        unit = old = world.unit(self.unit)
        if unit.kind == BODY and (self.kind or self.piece or self.strength):
            raise Refused(
                f"{unit.name} is a body, and has no kind, block or strength of its own. Name one of its units."
            )
        if unknown := [key for key in self.strength if key not in game.rules.info.strength]:
            raise BadInput(
                f"`{unknown[0][:40]}` is no part of a strength; {hint(unknown[0], list(game.rules.info.strength))}"
            )
        if any(not value for key, value in self.strength.items() if not key.endswith(LOST)):
            raise BadInput("A full strength cannot be nothing. Give a larger one, or disband the unit.")
        if self.kind and self.kind != unit.kind:
            unit = _mustered_as(game, world, unit, self.kind)
        unit = unit.but(name=self.name or unit.name, attrs=unit.attrs | self.strength)
        if self.piece:
            piece = find_piece(game, self.piece, unit.id)
            unit = unit.but(piece=piece.name, size_mm=piece.footprint_mm, on_table=True)
        amended = {unit.id: unit}
        for one in branch_of(world, old) if self.on_table is not None else ():
            one = amended.get(one.id, one)
            if one.kind != BODY and (one.piece or not self.on_table):
                amended[one.id] = one.but(on_table=self.on_table)
            elif one.id == unit.id and one.kind != BODY:
                raise Refused(f"{unit.name} has no block. Give it a `piece`.")
        decision = revised(game, world, amended.values(), f"change to {old.name}")
        after = changed(world, (e.Entered(unit=one) for one in amended.values()))
        settled = game.rules.settle(after, after.units[unit.id]) if self.strength else ()
        return Decision([*decision.events, *settled], decision.label)


class Detach(Edit):
    """Splits a patrol with no block off a unit."""

    type = "detach"
    unit: Name
    men: Positive = 10
    name: Title | None = None

    def decide(self, game: Game, world: World) -> Decision:
        origin = _troops(world, self.unit)
        men = origin.attrs.get(MEN)
        if men is not None and men - origin.attrs.get(LOST, 0) <= self.men:
            raise Refused(f"{origin.name} has too few men for that. Detach fewer.")
        patrol = Unit(
            id=world.fresh_id(f"{origin.id[:80]}-{PATROL}"),
            name=self.name or f"Patrol of {origin.name}"[:200],
            side=origin.side,
            kind=PATROL,
            # It does not march with the body that it leaves, and its commander stays the same.
            seat=commander(world.units, origin),
            on_table=False,
            size_mm=SIZE_WITH_NO_BLOCK_MM,
            place=origin.position.shifted(origin.size_mm[1] / 2 + SIZE_WITH_NO_BLOCK_MM[1]),
        )
        given = {MEN: self.men, "troops": "mounted-patrol" if origin.kind == "cavalry" else "foot-patrol"}
        weakened = [] if men is None else [e.AttributesSet(unit=origin.id, attrs={MEN: men - self.men})]
        sent = e.Entered(unit=game.rules.muster(world.ground, patrol, given))
        return Decision([sent, *weakened], f"patrol of {origin.name}")


def _troops(world: World, unit_id: str) -> Unit:
    """The unit, or a body's strongest on the map."""
    unit = world.unit(unit_id)
    leaves = [one for one in branch_of(world, unit) if one.place] if unit.kind == BODY else [unit]
    if not leaves:
        raise Refused(f"{unit.name} has no troops on the map. Choose others.")
    return max(leaves, key=lambda one: one.attrs.get(MEN, 0) - one.attrs.get(LOST, 0))


def _mustered_as(game: Game, world: World, unit: Unit, kind: str) -> Unit:
    """It takes the usual arms and strength of that kind. Its losses stay, and so does a strength that was its own."""
    if kind == BODY:
        raise BadInput("A unit cannot become a body. Make one of it with `form`.")
    usual, fresh = (
        game.rules.muster(world.ground, unit.but(kind=one, attrs={}), {}).attrs for one in (unit.kind, kind)
    )
    dropped = {*usual, *game.rules.info.strength, "troops"}
    own = {key: value for key, value in unit.attrs.items() if value != usual.get(key)}
    kept = {key: value for key, value in own.items() if key not in dropped or key in (MEN, LOST)}
    attrs = fresh | kept | {key: own[key] for key in game.rules.info.strength if key in own and key in fresh}
    if MEN in unit.attrs and MEN in attrs and attrs.get(LOST, 0) >= attrs[MEN]:
        attrs[MEN] = unit.attrs[MEN]
    return unit.but(kind=kind, attrs=attrs)
