"""Rulings in play: filled in from the map, run until the answers give out, and applied."""

from contextlib import suppress

from companion.errors import BadInput, CompanionError, Refused
from companion.game.commanding.commands import Answer, GiveRoll, Rule, TrayRoll
from companion.game.commanding.decision import Decision
from companion.game.field.bodies import in_short
from companion.game.ruleset import RuleSet
from companion.game.ruling.chances import chances, chances_by_line
from companion.game.ruling.making import Decided, make
from companion.game.ruling.measuring import arguments_of, checked, measured
from companion.game.ruling.pending import DiceSource, Pending, Roll
from companion.game.ruling.reckoning import MOST_THROWS, Die, check_faces, find_procedure, never_decided
from companion.game.ruling.whole_field import WholeField
from companion.game.ruling.working import Matter, Ruling
from companion.game.seats import Right, Seat
from companion.game.truth import events as e
from companion.game.truth.state import State
from companion.game.truth.world import World
from companion.game.values import Json


def rule(rules: RuleSet, state: State, command: Rule, die: Die) -> Decision:
    if command.lines is None:
        pending = _checked(rules, _case_by_case(rules, state.world, command))
    else:
        field = _whole_field(rules, state.world, command)
        pending = field.pending(field.lines(command.lines))
    if state.pending:
        raise Refused("Another ruling is waiting for its dice. Roll for it or cancel it first.")
    if command.dice == "auto":
        return _pursue(rules, state, pending.but(computer_throws=True), die)
    return _with_faces(rules, state, pending, Roll(values=command.dice or (), source="keypad", used=True), die)


def roll(rules: RuleSet, state: State, command: GiveRoll, die: Die) -> Decision:
    if not (state.pending and state.pending.question and state.pending.question.dice):
        raise Refused("No ruling is waiting for dice. Ask for the ruling first.")
    if command.values == "auto":
        return _pursue(rules, state, state.pending.but(computer_throws=True), die)
    return _with_faces(rules, state, state.pending, Roll(values=command.values, source="keypad", used=True), die)


def tray_roll(rules: RuleSet, state: State, command: TrayRoll, die: Die) -> Decision:
    thrown = Roll(
        values=command.values, source="tray", used=False, **command.model_dump(include={"device", "number", "doubtful"})
    )
    if command.asked and state.pending:
        with suppress(CompanionError):  # A physical throw is recorded even if the ruling cannot take it.
            return _with_faces(rules, state, state.pending, thrown.but(used=True), die)
    return Decision([e.Rolled(roll=thrown)])


def answer(rules: RuleSet, state: State, seat: Seat, command: Answer, die: Die) -> Decision:
    question = state.pending.question if state.pending else None
    hers = not state.held and state.knowledge[seat.name].situation.question == question
    if not (state.pending and question and question.options and (hers or seat.may(Right.JUDGE))):
        raise Refused("No question is open for you. Wait until one is put, or tell the umpire.")
    return _pursue(rules, state, state.pending.but(choices=(*state.pending.choices, command.choice)), die)


def preview(rules: RuleSet, state: State, command: Rule) -> dict[str, Json]:
    """How a ruling would go, as far as it can with no dice."""
    shown: dict[str, Json] = {"question": None, "result": None, "summary": None, "offered": None}
    if command.lines is None:
        pending = _case_by_case(rules, state.world, command)
    else:
        field = _whole_field(rules, state.world, command)
        lines = field.lines(command.lines)
        shown["lines"] = [field.shown(line) for line in lines]
        try:
            pending = field.pending(lines)
        except Refused as error:
            return {"args": command.args or {}, "working": (), **shown, "problem": str(error)}
    shown["offered"], working = offered(state, pending), pending.measured
    try:
        pending = pending if pending.lines else _checked(rules, pending)
        made = make(find_procedure(rules, pending.procedure), rules.tables, state.world, pending)
        if isinstance(made, Decided):
            shown, working = shown | {"result": made.ruling.result, "summary": made.ruling.summary}, made.ruling.working
        else:
            shown["question"], working = made.question, working + made.working
    except CompanionError as error:
        shown["problem"] = str(error)
    return {"args": pending.args, "working": working, **shown}


def chances_of(rules: RuleSet, state: State, command: Rule | None) -> dict[str, Json]:
    """Of a drafted ruling, or with none of the pending one. The whole field's are those of each line."""
    if command is None:
        if state.pending is None:
            raise Refused("No ruling is pending. Send a `rule` command to see its chances.")
        pending = state.pending
    elif command.lines is None:
        pending = _case_by_case(rules, state.world, command)
    else:
        field = _whole_field(rules, state.world, command)
        pending = field.pending(field.lines(command.lines))
    procedure = find_procedure(rules, pending.procedure)
    if not pending.lines:
        return chances(procedure, arguments_of(procedure, pending), rules.tables, pending.faces, pending.choices)
    return {"lines": chances_by_line(procedure, rules.tables, pending)}


def offered(state: State, matter: Matter) -> tuple[int, ...] | None:
    """The faces of the same ruling, if it was undone: an undo is no second throw."""
    return next((one.dice for one in reversed(state.undone_rulings) if one.repeats(matter) and one.dice), None)


def dice_source(state: State, tray_connected: bool) -> DiceSource:
    return state.dice_source or ("tray" if tray_connected else "computer")


def _case_by_case(rules: RuleSet, world: World, command: Rule) -> Pending:
    procedure = find_procedure(rules, command.procedure)
    matter = measured(procedure, rules.tables, world, command.unit, command.target, command.args or {})
    return Pending(**dict(matter))


def _whole_field(rules: RuleSet, world: World, command: Rule) -> WholeField:
    if command.unit or command.target:
        raise BadInput("A ruling takes `lines`, or `unit` and `target`. Leave out one or the other.")
    return WholeField(rules, world, command.procedure, command.args or {})


def _checked(rules: RuleSet, pending: Pending) -> Pending:
    return pending.but(args=checked(find_procedure(rules, pending.procedure), pending).args)


def _with_faces(rules: RuleSet, state: State, pending: Pending, thrown: Roll, die: Die) -> Decision:
    decision = _pursue(rules, state, pending.but(faces=pending.faces + thrown.values), die)
    return Decision([e.Rolled(roll=thrown), *decision.events], decision.label) if thrown.values else decision


def _pursue(rules: RuleSet, state: State, pending: Pending, die: Die) -> Decision:
    """Runs the ruling from the top, until it is made or has a question that the computer may not answer."""
    rolls: list[e.Event] = []
    for _ in range(MOST_THROWS):
        made = make(find_procedure(rules, pending.procedure), rules.tables, state.world, pending)
        if isinstance(made, Decided):
            check_faces(rules, pending.faces[len(made.ruling.dice) :])
            label = made.ruling.title.lower() if pending.lines else _label(state.world, made.ruling)
            return Decision([*rolls, e.Asked(pending=None), *made.events], label)
        question = made.question
        if not (question.dice and pending.computer_throws):
            check_faces(rules, () if question.dice else pending.faces[made.faces_used :])
            waiting = pending.but(question=question, working=made.working, asked_at=state.seq + 1)
            return Decision([*rolls, e.Asked(pending=waiting)])
        faces = question.thrown_by(die)
        rolls.append(e.Rolled(roll=Roll(values=faces, source="computer", used=True)))
        pending = pending.but(faces=pending.faces + faces)
    raise never_decided()


def _label(world: World, ruling: Ruling) -> str:
    who = f" of {in_short(world, map(world.unit, ruling.units))}" if ruling.units else ""
    return f"{ruling.title.lower()}{who}"
