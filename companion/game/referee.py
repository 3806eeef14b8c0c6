"""From a command to its record: the events that it causes, and what each seat learns of them."""

from collections.abc import Sequence

from companion.errors import Refused
from companion.game.commanding import commands as c
from companion.game.commanding.decision import Decision
from companion.game.commanding.editing import Edit
from companion.game.commanding.notes import addressed, delivery
from companion.game.field.units import Unit
from companion.game.knowing.fog.marks import SetMark, Unmark, marked
from companion.game.knowing.fog.stations import know_apart
from companion.game.knowing.release import keep_up, orders_that_arrive, release, reports_on_the_way
from companion.game.knowing.upholding import upheld
from companion.game.post.commands import Post, Tamper, Write
from companion.game.post.outposts import by_courier
from companion.game.post.tampering import tamper
from companion.game.post.writing import post, write
from companion.game.proposing import confirming
from companion.game.proposing.blocks import wanted_block
from companion.game.proposing.proposals import Proposal
from companion.game.ruleset import Command
from companion.game.ruling import rulings
from companion.game.ruling.pending import Roll
from companion.game.ruling.reckoning import Die
from companion.game.seats import Right, Seat
from companion.game.setup import Game
from companion.game.truth import events as e
from companion.game.truth.change import changed
from companion.game.truth.state import State, apply, blank, opened
from companion.game.truth.world import no_such_unit


def opening(game: Game, units: Sequence[Unit], edits: Sequence[Edit] = ()) -> e.Record:
    """A game's first record. The scenario's places count as confirmed for its blocks."""
    state = opened(blank(game), 1, None)
    arrivals: list[e.WorldEvent] = [e.ClockSet(clock=state.world.clock), *(e.Entered(unit=unit) for unit in units)]
    arrivals += game.rules.setup(changed(state.world, arrivals))
    state = apply(state, arrivals)
    edited: list[e.Event] = []
    for edit in edits:
        made = edit.decide(game, state.world).events
        state, edited = apply(state, made), [*edited, *made]
    blocks = [e.BlockSet(unit=one.id, block=block) for one in state.world.on_map() if (block := wanted_block(one))]
    events = (*arrivals, *edited, *blocks, *keep_up(game, state))
    return e.Record(seq=1, seat=game.keeper.name, command={"type": "begin"}, label=None, events=events)


def judge(
    game: Game, before: State, seat: Seat, command: Command, proposals: Sequence[Proposal], die: Die
) -> tuple[e.Record, State]:
    game, command = game.seated(before.seats), command.with_dice(die)
    decision = _decide(game, before, seat, command, proposals, die)
    start = opened(before, before.seq + 1, decision.label, seat.name)
    state, events = _carried_out(game, start, decision.events)
    game = game.seated(state.seats)
    if state.world is not before.world:
        settled = {event.unit for event in events if isinstance(event, e.BlockSet)}
        follow = confirming.overtaken(before.world, state, [one for one in proposals if one.unit not in settled])
        follow += [e.Asked(pending=None)] if _pending_is_stale(before, state) else []
        follow += upheld(game, state, before.basis) if isinstance(command, c.Undo) else ()
        follow += orders_that_arrive(game, state)
        follow += reports_on_the_way(game, before, state) if decision.label else ()
        state, events = apply(state, follow), events + follow
    moved_on = state.world is not before.world or state.pending is not before.pending or state.seats is not before.seats
    if not state.held and (moved_on or state.outbox) and not isinstance(command, c.Release):
        told = keep_up(game, state)
        state, events = apply(state, told), events + told
    logged = {"type": command.type, **command.plain()}
    return e.Record(seq=state.seq, seat=seat.name, command=logged, label=decision.label, events=tuple(events)), state


def _carried_out(game: Game, start: State, events: Sequence[e.Event]) -> tuple[State, list[e.Event]]:
    """Where commanders know apart the reports come last, since they ride from where the rest leaves their troops."""
    reports = [one for one in events if isinstance(one, e.Sent)]
    if not (reports and know_apart(start.world)):
        return apply(start, events), list(events)
    deeds = [one for one in events if not isinstance(one, e.Sent)]
    state = apply(start, deeds)
    posted = list(by_courier(game, start.world, state.world, start.seq, [*deeds, *reports]))
    return apply(state, posted[len(deeds) :]), posted


def _decide(
    game: Game, state: State, seat: Seat, command: Command, proposals: Sequence[Proposal], die: Die
) -> Decision:
    match command:
        case c.Note():
            return Decision(delivery(state, seat, addressed(game, seat, command.to or ()), command.text, command.kind))
        case Write():
            return write(game, state, seat, command)
        case Post():
            return post(game, state, seat, command)
        case Tamper():
            return tamper(game, state, seat, command)
        case SetMark() | Unmark():
            return Decision([marked(state.knowledge[seat.name], seat, command)])
        case c.Ready():
            return Decision([e.Readied(seat=seat.name, ready=command.ready)])
        case c.Hold():
            return Decision([e.Held(held=True)])
        case c.Release():
            return Decision(release(game, opened(state, state.seq + 1, None), seat, command))
        case c.Undo():
            if not state.steps:
                raise Refused("There is nothing to undo.")
            if seat.may(Right.JUDGE) and command.step not in (None, state.basis):
                latest = state.steps[-1]
                raise Refused(
                    f"The latest change is now the {latest.label}, by `{latest.author}`. Look, and undo again."
                )
            return Decision([e.Undone(seq=state.basis)])
        case c.Rule():
            return rulings.rule(game.rules, state, command, die)
        case c.GiveRoll():
            return rulings.roll(game.rules, state, command, die)
        case c.TrayRoll():
            return rulings.tray_roll(game.rules, state, command, die)
        case c.Answer():
            return rulings.answer(game.rules, state, seat, command, die)
        case c.Cancel():
            if not state.pending:
                raise Refused("No ruling is pending, so there is none to cancel.")
            return Decision([e.Asked(pending=None)])
        case c.ThrowDice():
            faces = tuple(die(6) for _ in range(command.count))
            return Decision([e.Rolled(roll=Roll(values=faces, source="computer", used=False))])
        case c.ChooseDice():
            return Decision([e.DiceSourceSet(source=command.source)])
        case c.Confirm():
            return confirming.confirm(game, state, seat, command, proposals)
        case c.ChoresDone():
            return confirming.chores_done(state, command)
        case c.Swap():
            return confirming.swap(game, state, seat, command)
        case Edit():
            return command.decide(game, state.world)
    verdict = game.rules.decide(state.world, seat, _with_true_ids(state, seat, command))
    return Decision(verdict.events, verdict.label if command.undoable else None)


def _with_true_ids(state: State, seat: Seat, command: Command) -> Command:
    if seat.may(Right.JUDGE):
        return command
    true_ids = {contact.unit.id: unit_id for unit_id, contact in state.knowledge[seat.name].in_sight().items()}
    names = {key: name for key in ("unit", "target") if (name := getattr(command, key, None)) is not None}
    if any(name not in true_ids for name in names.values()):
        raise no_such_unit()
    return command.but(**{key: true_ids[name] for key, name in names.items()})


def _pending_is_stale(before: State, after: State) -> bool:
    """Whether one of the pending ruling's units, or the terrain, has changed since the map was measured for it."""
    pending = after.pending
    involved = (*pending.units, *pending.targets) if pending else ()
    redrawn = before.world.ground is not after.world.ground
    return any(redrawn or before.world.units.get(key) != after.world.units.get(key) for key in involved)
