"""Proposals: how the table differs from the last confirmed reading, and what that would mean."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Protocol, runtime_checkable

from companion.game.field.geometry import Place, turn_deg
from companion.game.field.units import Unit
from companion.game.proposing.blocks import MARKERS, Block, Laid, Marks, misplaced, near, wanted_block
from companion.game.proposing.indices import remarked
from companion.game.proposing.pieces import MARKER_KINDS
from companion.game.proposing.readings import FAINT, UNSURE_IDENTITY, Seen
from companion.game.proposing.survey import Claim, Survey
from companion.game.ruleset import Interpretation, RuleSet
from companion.game.truth.events import Placed
from companion.game.truth.state import State
from companion.game.truth.world import World

BY_HAND = (6.0, 20.0)
"""A block set down within these millimetres and degrees of its unit's place has done its chore."""


@dataclass(frozen=True)
class Proposal:
    kind: Literal["move", "exchange", "missing", "new", "chore", "order"]
    unit: str | None
    piece: str
    text: str
    start: Place | None
    block: Block | None
    """The unit's block once this is confirmed."""
    doubt: str | None = None
    meaning: Interpretation | None = None
    """None if the game already has the unit where its block now is."""
    candidates: tuple[str, ...] = ()
    others: Mapping[str, Block | None] = field(default_factory=dict)
    """The further blocks that confirming it settles, where several make one move."""
    marks: Marks | None = None
    """If it is about the markers at the block, those. It then says nothing of the block itself."""
    marker: Laid | None = None
    """One that has been laid."""

    @cached_property
    def id(self) -> str:
        """Made from what is proposed, so that a confirmation cannot accept something else."""
        more = (*self.others.items(), *((self.text, self.marks) if self.marks else ()))
        return hashlib.sha256(repr((self.kind, self.claim, self.start, *more)).encode()).hexdigest()[:12]

    @property
    def claim(self) -> Claim:
        if self.marker:
            return Claim(self.unit, self.marker.piece, self.marker.place)
        return Claim(self.unit, self.piece, self.block.place if self.block else None)

    def body(self, world: World) -> str | None:
        """The body that it asks about, if only its identity is in doubt: the umpire answers once for all its blocks."""
        return unit.parent if self.doubt == UNSURE_IDENTITY and (unit := world.units.get(self.unit or "")) else None


@runtime_checkable
class ReadsTheWholeTable(Protocol):
    """A rule set in which a move is not one block's."""

    def read_table(
        self, world: World, blocks: Mapping[str, Block], survey: Survey, proposals: Sequence[Proposal]
    ) -> list[Proposal]:
        """What to propose in place of the blocks' changes one by one."""


def propose(rules: RuleSet, state: State, survey: Survey) -> list[Proposal]:
    found: list[Proposal | None] = []
    for unit in state.world.with_departed():
        if (block := state.blocks.get(unit.id)) is None:
            continue
        if unit.id in survey.seen:
            found.append(_changed(rules, state.world, unit, block, survey.seen[unit.id]))
        elif unit.id in survey.missing:
            found.append(_gone(rules, state.world, unit, block))
    found += _strangers(state, survey)
    kept = [proposal for proposal in found if proposal and not survey.denies(proposal.claim)]
    if isinstance(rules, ReadsTheWholeTable):
        kept = rules.read_table(state.world, state.blocks, survey, kept)
    return [one for one in (*kept, *_of_markers(rules, state, survey, kept)) if not survey.denies(one.claim)]


def _of_markers(rules: RuleSet, state: State, survey: Survey, of_blocks: Sequence[Proposal]) -> Iterator[Proposal]:
    """They are read as the sure proposals would leave the troops. Those of a doubtful block wait for its answer."""
    unsure = {one.unit for one in of_blocks if one.doubt}
    sure = {one.unit: one for one in of_blocks if one.unit and not one.doubt}
    moves = [Placed(unit=key, place=one.block.place) for key, one in sure.items() if one.block and one.meaning]
    for one in remarked(rules, state.world, moves, state.blocks, survey):
        if (key := one.unit.id) not in unsure:
            block = (key in sure and sure[key].block) or state.blocks[key]
            kind: Literal["order", "chore"] = "order" if one.meaning else "chore"
            found = Proposal(kind, key, MARKERS, one.text, None, block, one.doubt, one.meaning)
            yield replace(found, piece=one.first.piece if one.first else MARKERS, marks=one.marks, marker=one.first)


def _changed(rules: RuleSet, world: World, unit: Unit, old: Block, seen: Seen) -> Proposal | None:
    ground = world.ground
    moved = not near(ground, seen.piece, old.place, seen.place)
    if unit.place is None or (not moved and seen.piece == old.piece):
        return None
    seen = replace(seen, place=_fronted(seen.place, unit.place, ground.pieces[seen.piece].symmetry))
    block = Block(piece=seen.piece, place=seen.place) if moved else old.but(piece=seen.piece)
    doubt, meaning = seen.doubt, None
    if moved and misplaced(ground, unit, old) and near(ground, seen.piece, seen.place, unit.place, BY_HAND):
        block = block.but(stands_for=unit.place)
    elif moved:
        meaning = rules.interpret(world, unit, seen.place)
        parted = "The game has it elsewhere, and its block has moved too" if misplaced(ground, unit, old) else None
        doubt = doubt or parted or meaning.doubt
        if meaning.command is None:
            block, meaning = block.but(stands_for=unit.place), None
    if seen.piece not in (old.piece, unit.piece):
        before, after = ground.pieces[old.piece], ground.pieces[seen.piece]
        alike = before.side == after.side and (before.kind == after.kind or "exchange" in (before.kind, after.kind))
        doubt = doubt or (None if alike else f"A {after.name} stands in the place of a {before.name}")
        if not near(ground, seen.piece, old.place, seen.place, BY_HAND):
            doubt = doubt or f"Its {before.name} is gone, and a {after.name} stands elsewhere"
        if after.scores is not None and unit.piece != old.piece:
            doubt = doubt or f"It was to show a {unit.piece}"
        text = f"{unit.name} is now a {seen.piece}"
        return Proposal("exchange", unit.id, seen.piece, text, old.place, block, doubt, meaning)
    if meaning is None:
        return Proposal("chore", unit.id, seen.piece, f"The block of {unit.name} is set right", old.place, block, doubt)
    return Proposal(
        "move", unit.id, seen.piece, _march(rules, world, unit, seen.place), old.place, block, doubt, meaning
    )


def _fronted(read: Place, last: Place, symmetry_deg: float) -> Place:
    """A block that looks the same several ways round faces the way that is nearest to its unit's."""
    turn = turn_deg(last.facing_deg, read.facing_deg, symmetry_deg)
    return read.but(facing_deg=round(last.facing_deg + turn, 1) % 360)


def _march(rules: RuleSet, world: World, unit: Unit, end: Place) -> str:
    name, metres = rules.info.distance
    distance_mm = unit.position.distance_mm(end)
    if near(world.ground, unit.piece or "", unit.position, end.but(facing_deg=unit.position.facing_deg)):
        return f"{unit.name} turned"
    return f"{unit.name} moved {distance_mm * world.ground.scale / 1000 / metres:,.0f} {name}"


def _gone(rules: RuleSet, world: World, unit: Unit, old: Block) -> Proposal:
    if wanted_block(unit) is None:
        return Proposal("chore", unit.id, old.piece, f"The block of {unit.name} is off the map", old.place, None)
    text, meaning = f"Has {unit.name} left the map?", rules.interpret(world, unit, None)
    doubt = meaning.doubt or "Its block is not where it stood"
    return Proposal("missing", unit.id, old.piece, text, old.place, None, doubt, meaning)


def _strangers(state: State, survey: Survey) -> Iterator[Proposal]:
    world, ground = state.world, state.world.ground
    unshown = [
        unit
        for unit in world.units.values()
        if unit.on_table and not unit.secret and (unit.id not in state.blocks or unit.id in survey.missing)
    ]
    for seen in survey.strangers:
        if ground.pieces[seen.piece].kind in MARKER_KINDS or not ground.holds(seen.place):
            continue
        like = [unit for unit in unshown if unit.piece == seen.piece]
        if seen.doubt == FAINT and state.blocks and not like:
            continue  # Every such block is accounted for, so it is a die or the rim of a mug.
        block = Block(piece=seen.piece, place=seen.place)
        awaited = [unit for unit in like if unit.id not in state.blocks and wanted_block(unit)]
        awaited.sort(key=lambda one: one.position.distance_mm(seen.place))
        if unit := next((one for one in awaited if near(ground, seen.piece, one.position, seen.place, BY_HAND)), None):
            unshown.remove(unit)
            text = f"The block of {unit.name} is set out"
            yield Proposal("chore", unit.id, seen.piece, text, None, block.but(stands_for=unit.place), seen.doubt)
        else:
            doubt, candidates = seen.doubt or "No unit had a block here", tuple(unit.id for unit in like)
            yield Proposal("new", None, seen.piece, f"A new {seen.piece}?", None, block, doubt, None, candidates)
