"""The whole state of a game, and the one function that changes it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import assert_never, cast

from companion.game.knowing.knowledge import Briefing, Knowledge, Situation
from companion.game.knowing.learning import all_learnt
from companion.game.proposing.blocks import Block
from companion.game.ruling.pending import DiceSource, Pending, Roll
from companion.game.ruling.working import Ruling
from companion.game.seats import Seat
from companion.game.setup import Game
from companion.game.truth import events as e
from companion.game.truth.change import changed
from companion.game.truth.world import LIST_LENGTH, Clock, World

UNDO_DEPTH = 1000
UNDONE_RULINGS_KEPT = 20


@dataclass(frozen=True)
class UndoStep:
    seq: int
    label: str
    before: World
    kept: tuple[e.WorldEvent, ...] = ()
    """The secret acts since, which stay when it is undone."""
    author: str | None = None


@dataclass(frozen=True)
class Dispatch:
    """A report that waits for the release."""

    key: str
    side: str | None
    text: str
    minute: float
    basis: int | None
    seats: tuple[str, ...] = ()


@dataclass(frozen=True)
class State:
    """Immutable, and shares what has not changed. Undo takes back `world` and leaves the rest."""

    world: World
    knowledge: Mapping[str, Knowledge]
    seq: int = 0
    blocks: Mapping[str, Block] = field(default_factory=dict)
    held: bool = False
    outbox: tuple[Dispatch, ...] = ()
    pending: Pending | None = None
    rolls: tuple[Roll, ...] = ()
    dice_source: DiceSource | None = None
    steps: tuple[UndoStep, ...] = ()
    undone: frozenset[int] = frozenset()
    undone_rulings: tuple[Ruling, ...] = ()
    seats: Mapping[str, Seat] = field(default_factory=dict)

    @property
    def basis(self) -> int:
        """The latest undoable record in force."""
        return self.steps[-1].seq if self.steps else 0


def blank(game: Game) -> State:
    """The state before the first record."""
    game, minute = game.unseated(), game.setup.start_minute
    world = World(
        game.ground, Clock(minute=minute, phase=game.rules.info.phases[0], turn_minutes=game.setup.turn_minutes)
    )
    situation = Situation(clock=Clock(minute=minute))
    knowledge = {name: Knowledge(situation, game.briefing(world, name)) for name in game.seats}
    return State(world, knowledge, seats=game.seats)


def replayed(state: State, records: Iterable[e.Record]) -> State:
    for record in records:
        state = apply(opened(state, record.seq, record.label, record.seat), record.events)
    return state


def opened(state: State, seq: int, label: str | None, author: str | None = None) -> State:
    """The state at the start of a record, which can be undone if it has a label."""
    if label is None:
        return replace(state, seq=seq)
    return replace(state, seq=seq, steps=(*state.steps, UndoStep(seq, label, state.world, (), author))[-UNDO_DEPTH:])


def apply(state: State, events: Iterable[e.Event]) -> State:
    for seat, run in groupby(events, _learner):
        if seat is not None:
            known = all_learnt(state.knowledge[seat], cast(Iterable[e.SeatEvent], run))
            state = replace(state, knowledge={**state.knowledge, seat: known})
            continue
        for event in run:
            if isinstance(event, e.WorldEvent):
                state = _in_the_world(state, event)
            else:
                state = _at_the_table(state, cast(e.TableEvent, event))
    return state


def _learner(event: e.Event) -> str | None:
    return event.seat if isinstance(event, e.SeatEvent) else None


def _in_the_world(state: State, event: e.WorldEvent) -> State:
    undoable = state.basis == state.seq
    if isinstance(event, e.Sent):
        key, basis = f"{state.seq}.{len(state.outbox)}", state.seq if undoable else None
        dispatch = Dispatch(key, event.side, event.text, state.world.clock.minute, basis, event.seats)
        return replace(state, outbox=(*state.outbox, dispatch))
    if isinstance(event, e.Ruled):
        state = replace(
            state, undone_rulings=tuple(one for one in state.undone_rulings if not one.repeats(event.ruling))
        )
    return replace(
        state, world=changed(state.world, [event]), steps=_keeping(state.steps, () if undoable else (event,))
    )


def _at_the_table(state: State, event: e.TableEvent) -> State:
    match event:
        case e.SeatSet():
            # A new seat starts from the time that the room knows, which in a held turn is not the umpire's.
            told = next(state.knowledge[one.name] for one in state.seats.values() if one.role != "umpire")
            fresh = Knowledge(Situation(clock=told.situation.clock), Briefing(general=told.briefing.general))
            name = event.seat.name
            knowledge = {**state.knowledge, name: state.knowledge.get(name, fresh)}
            return replace(state, seats={**state.seats, name: event.seat}, knowledge=knowledge)
        case e.Held():
            return replace(state, held=event.held)
        case e.OutboxCleared():
            return replace(state, outbox=())
        case e.BlockSet():
            blocks = {**state.blocks, event.unit: event.block}
            return replace(state, blocks={unit: block for unit, block in blocks.items() if block})
        case e.Asked():
            return replace(state, pending=event.pending)
        case e.Rolled():
            return replace(state, rolls=(*state.rolls, event.roll)[-LIST_LENGTH:])
        case e.DiceSourceSet():
            return replace(state, dice_source=event.source)
        case e.Undone():
            return _undone(state)
        case _:
            assert_never(event)


def _undone(state: State) -> State:
    step = state.steps[-1]
    taken_back = () if state.world.rulings is step.before.rulings else state.world.rulings[-1:]
    kept = tuple(one for one in step.kept if not (isinstance(one, e.LetterSet) and one.basis == step.seq))
    return replace(
        state,
        world=changed(step.before, kept),
        steps=_keeping(state.steps[:-1], kept),
        outbox=tuple(dispatch for dispatch in state.outbox if dispatch.basis != step.seq),
        undone=state.undone | {step.seq},
        undone_rulings=(*state.undone_rulings, *taken_back)[-UNDONE_RULINGS_KEPT:],
    )


def _keeping(steps: tuple[UndoStep, ...], events: tuple[e.WorldEvent, ...]) -> tuple[UndoStep, ...]:
    if not steps or not events:
        return steps
    return (*steps[:-1], replace(steps[-1], kept=steps[-1].kept + events))
