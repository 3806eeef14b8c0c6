"""The commands that bring the game and the blocks on the table into agreement."""

from collections.abc import Sequence

from companion.errors import Refused
from companion.game.commanding.commands import ChoresDone, Confirm, Swap
from companion.game.commanding.decision import Decision
from companion.game.field.units import UNDER, Unit
from companion.game.proposing.blocks import Block, Chore, Marks, chores, marks_as_asked, near, wanted_block
from companion.game.proposing.indices import ReadsIndices
from companion.game.proposing.proposals import BY_HAND, Proposal
from companion.game.ruleset import Interpretation
from companion.game.seats import Seat
from companion.game.setup import Game
from companion.game.truth import events as e
from companion.game.truth.change import changed
from companion.game.truth.state import State
from companion.game.truth.world import World


def named(proposals: Sequence[Proposal], ids: Sequence[str]) -> list[Proposal]:
    by_id = {proposal.id: proposal for proposal in proposals}
    if any(one not in by_id for one in ids):
        raise Refused("The table has changed since that was proposed. Look at the new proposals, and answer those.")
    return [by_id[one] for one in dict.fromkeys(ids)]


def confirm(game: Game, state: State, seat: Seat, command: Confirm, proposals: Sequence[Proposal]) -> Decision:
    chosen = (
        [one for one in proposals if not one.doubt]
        if command.proposals is None
        else named(proposals, command.proposals)
    )
    chosen.sort(key=lambda one: (bool(one.meaning and one.meaning.last), one.marks is not None))
    units = [command.units.get(one.id) if one.kind == "new" else one.unit for one in chosen]
    placed = [unit for unit, one in zip(units, chosen, strict=True) if unit is not None and one.marks is None]
    if len(set(placed)) < len(placed):
        raise Refused("Two of those proposals are about the same unit. Confirm one of them.")
    world, moves, blocks = state.world, list[e.WorldEvent](), dict[str, Block | None]()
    for proposal, unit_id in zip(chosen, units, strict=True):
        if proposal.kind == "new":
            unit_id, events = _arrival(game, world, seat, proposal, unit_id)
        else:
            events = _carried_out(game, world, seat, proposal.meaning) if proposal.meaning else []
            events += _exchanged(game, changed(world, events), proposal) if proposal.kind == "exchange" else []
        world = changed(world, events)
        moves += events
        if unit_id and proposal.marks is not None:
            blocks[unit_id] = _marked(blocks.get(unit_id, state.blocks.get(unit_id)), proposal.marks)
            continue
        for key, block in {**({unit_id: proposal.block} if unit_id else {}), **proposal.others}.items():
            # The rules may have put the unit on the middle of a square.
            unit = world.units.get(key) if proposal.meaning or proposal.others else None
            blocks[key] = _with_its_marks(state, key, block.but(stands_for=unit.place) if block and unit else block)
    count = sum(proposal.kind != "chore" for proposal in chosen)
    what = "change" if any(proposal.kind == "order" for proposal in chosen) else "move"
    settled = [e.BlockSet(unit=key, block=block) for key, block in blocks.items()]
    return Decision([*moves, *settled], f"{count} confirmed {what}{'s' * (count != 1)}" if moves else None)


def _exchanged(game: Game, world: World, proposal: Proposal) -> list[e.WorldEvent]:
    exchange = e.Exchanged(unit=proposal.unit, piece=proposal.piece)
    world = changed(world, [exchange])
    if not isinstance(game.rules, ReadsIndices):
        return [exchange]
    return [exchange, *game.rules.turned(world, world.unit(exchange.unit), world.ground.pieces[proposal.piece])]


def _marked(block: Block | None, marks: Marks | None) -> Block | None:
    return block and block.but(marks=None if marks == Marks() else marks)


def _with_its_marks(state: State, unit_id: str, block: Block | None) -> Block | None:
    return _marked(block, old.marks) if (old := state.blocks.get(unit_id)) else block


def chores_done(state: State, command: ChoresDone) -> Decision:
    done = [one for one in chores(state.world, state.blocks) if command.units is None or one.unit.id in command.units]
    return Decision([e.BlockSet(unit=one.unit.id, block=_after(one)) for one in done])


def _after(chore: Chore) -> Block | None:
    block = chore.block if chore.kind == "mark" else wanted_block(chore.unit)
    return _marked(block, marks_as_asked(chore.unit, chore.block))


def swap(game: Game, state: State, seat: Seat, command: Swap) -> Decision:
    world = state.world
    one, other = world.unit(command.unit), world.unit(command.target)
    if one is other or one.piece != other.piece:
        raise Refused("Only two units with like blocks can have been taken for each other. Choose two such.")
    events: list[e.Event] = []
    for unit, twin in ((one, other), (other, one)):
        events += _carried_out(game, world, seat, game.rules.interpret(world, unit, twin.position))
        events.append(e.BlockSet(unit=unit.id, block=state.blocks.get(twin.id)))
    return Decision(events, f"swap of {one.name} and {other.name}")


def overtaken(before: World, after: State, proposals: Sequence[Proposal]) -> list[e.Event]:
    """Settles the blocks of units that the screen has just moved, so that no open proposal can take the move back."""
    world, settled = after.world, {}
    for proposal in proposals:
        old, new = before.units.get(proposal.unit or ""), world.units.get(proposal.unit or "")
        if old and new and old.place != new.place and proposal.marks is None:
            block = proposal.block
            if block and new.place and near(world.ground, block.piece, block.place, new.place, BY_HAND):
                block = block.but(stands_for=new.place)
            settled[new.id] = _with_its_marks(after, new.id, block)
    # The camera cannot see a block in a stack, and must not look for one whose unit's arrival has been undone.
    settled |= {key: None for key in after.blocks if (unit := world.unit_of_block(key)) is None or UNDER in unit.attrs}
    return [e.BlockSet(unit=unit_id, block=block) for unit_id, block in settled.items()]


def _carried_out(game: Game, world: World, seat: Seat, meaning: Interpretation) -> list[e.WorldEvent]:
    if meaning.command is None:
        return []
    author = next((one for one in game.setup.seats if meaning.side is not None and one.side == meaning.side), seat)
    return list(game.rules.decide(world, author, meaning.command).events)


def _arrival(
    game: Game, world: World, seat: Seat, new: Proposal, unit_id: str | None
) -> tuple[str, list[e.WorldEvent]]:
    piece, place = world.ground.pieces[new.piece], new.claim.place
    if unit_id is not None:
        if unit_id not in new.candidates:
            raise Refused("That unit cannot be the new block. Choose one of the proposal's candidates.")
        return unit_id, _carried_out(game, world, seat, game.rules.interpret(world, world.units[unit_id], place))
    unit_id = world.fresh_id(piece.name)
    name = unit_id.replace("-", " ").capitalize()
    unit = Unit(
        id=unit_id,
        name=name,
        side=piece.side,
        kind=piece.kind,
        piece=piece.name,
        size_mm=piece.footprint_mm,
        place=place,
    )
    return unit_id, list(game.rules.arrive(world, unit))
