"""From a ruling's arguments and answers to its events. Of several lines, none feels another's effects."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from companion.game.field.bodies import in_short
from companion.game.proposing.blocks import Block, chores, wanted_block
from companion.game.ruling.desk import Desk, Question, Unanswered
from companion.game.ruling.measuring import arguments_of, case_of
from companion.game.ruling.pending import Measured, Pending
from companion.game.ruling.procedure import Made, Procedure
from companion.game.ruling.tables import Tables
from companion.game.ruling.working import BY_THE_UMPIRE, Matter, Result, Ruling, Step
from companion.game.truth import events as e
from companion.game.truth.change import changed
from companion.game.truth.world import World, time_of_day


@dataclass(frozen=True)
class Waiting:
    question: Question
    working: tuple[Step, ...]
    faces_used: int


@dataclass(frozen=True)
class Decided:
    ruling: Ruling
    """For several lines, the one that sums them up."""
    events: Sequence[e.WorldEvent]


def make(procedure: Procedure[Any], tables: Tables, world: World, pending: Pending) -> Waiting | Decided:
    lines, faces, choices = pending.lines or (pending,), pending.faces, iter(pending.choices)
    run: list[tuple[Made[Any], Desk]] = []
    for n, line in enumerate(lines):
        desk, args = Desk(tables, faces, choices), arguments_of(procedure, line)
        try:
            run.append((Made(case_of(world, line), args, procedure.run(args, desk)), desk))
        except Unanswered as stop:
            faces_used = len(pending.faces) - len(faces) + len(desk.thrown)
            if not pending.lines:
                return Waiting(stop.question, tuple(desk.working), faces_used)
            return Waiting(*_all_that_wait(procedure, tables, world, lines[n:], stop.question), faces_used)
        faces = faces[len(desk.thrown) :]
    after, events, rulings = world, list[e.WorldEvent](), list[Ruling]()
    for line, (made, desk) in zip(lines, run, strict=True):
        effects: Sequence[e.WorldEvent] = ()
        if procedure.effects and (line.units or line.targets):
            effects = procedure.effects(case_of(after, line), made.args, made.result, desk)
        rulings.append(_ruling(procedure.title, world, line, made.result, desk, line.measured))
        after = changed(after, effects)
        events += [e.Ruled(ruling=rulings[-1]), *effects]
    if procedure.reports and (pending.units or pending.targets):
        events += procedure.reports([made for made, _ in run], after, tables)
    if not pending.lines:
        return Decided(rulings[0], events)
    whole = _summed_up(procedure, tables, after, pending, rulings)
    return Decided(whole, [*events, e.Ruled(ruling=whole)])


def first_question(procedure: Procedure[Any], tables: Tables, line: Matter) -> Question | None:
    try:
        procedure.run(arguments_of(procedure, line), Desk(tables))
    except Unanswered as stop:
        return stop.question
    return None


def who_on_whom(world: World, line: Matter) -> str:
    return " on ".join(in_short(world, map(world.unit, party)) for party in (line.units, line.targets) if party)


def _all_that_wait(
    procedure: Procedure[Any], tables: Tables, world: World, lines: Sequence[Measured], asked: Question
) -> tuple[Question, tuple[Step, ...]]:
    """One request for the dice of every line to come, as far as they take the same kind."""
    wanted = [(lines[0], asked)]
    for line in lines[1:] if asked.dice else ():
        if question := first_question(procedure, tables, line):
            if not question.dice or question.sides != asked.sides:
                break
            wanted.append((line, question))
    working = tuple(
        Step(
            label=f"{one.dice} {'die' if one.dice == 1 else 'dice'}",
            text=who_on_whom(world, line),
            **BY_THE_UMPIRE.plain(),
        )
        for line, one in wanted
    )
    prompt = f"{procedure.title}, line by line. Next: {working[0].text}" if asked.dice else asked.prompt
    return asked.but(prompt=prompt, dice=sum(one.dice for _, one in wanted)), working


def _summed_up(
    procedure: Procedure[Any], tables: Tables, after: World, pending: Pending, rulings: Sequence[Ruling]
) -> Ruling:
    desk = Desk(tables)
    desk.thrown = [face for one in rulings for face in one.dice]
    desk.summary = f"{len(rulings)} line{'' if len(rulings) == 1 else 's'} at once"
    desk.note("Lines", f"{len(rulings)} ruled as things stood before any of them", BY_THE_UMPIRE)
    settled = changed(after, procedure.settlement(after, tables)) if procedure.settlement else after
    blocks: dict[str, Block] = {one.id: block for one in after.units.values() if (block := wanted_block(one))}
    result: Result = {
        "lines": len(rulings),
        "struck": [{"units": list(units), "targets": list(targets)} for units, targets in pending.struck],
        "to_come": [{"unit": one.unit.id, "kind": one.kind, "text": one.text} for one in chores(settled, blocks)],
    }
    return _ruling(f"{procedure.title}, whole field", after, pending, result, desk, ())


def _ruling(title: str, world: World, matter: Matter, result: Result, desk: Desk, measured: Sequence[Step]) -> Ruling:
    return Ruling(
        procedure=matter.procedure,
        title=title,
        units=matter.units,
        targets=matter.targets,
        args=matter.args,
        dice=tuple(desk.thrown),
        result=result,
        summary=desk.summary,
        working=(*measured, *desk.working),
        turn=world.clock.turn,
        time=time_of_day(world.clock.minute),
    )
