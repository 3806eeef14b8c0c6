"""Hellwig's game of 1803: a board of squares, on which the sides alternate with no umpire or dice."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from companion.errors import BadInput, Forbidden, Refused
from companion.game.field.geometry import Place
from companion.game.field.units import Unit
from companion.game.proposing.blocks import Block
from companion.game.proposing.proposals import Proposal
from companion.game.proposing.survey import Survey
from companion.game.ruleset import Action, Command, Interpretation, RuleInfo, Verdict
from companion.game.seats import Seat
from companion.game.truth.events import Sent, WorldEvent
from companion.game.truth.world import Ground, World
from companion.game.values import Json, hint, parse
from companion.rules import free
from companion.rules.free.commands import Advance, RemoveUnit
from companion.rules.hellwig import commands as c
from companion.rules.hellwig.attributes import KNOWN_TO, condition
from companion.rules.hellwig.camera.picture import Picture
from companion.rules.hellwig.camera.proposing import read_turn
from companion.rules.hellwig.camera.unveiling import read_armies
from companion.rules.hellwig.fighting.fortresses import declare
from companion.rules.hellwig.panels import panels
from companion.rules.hellwig.position.board import grid_of
from companion.rules.hellwig.position.muster import check_position, muster
from companion.rules.hellwig.position.options import SIDES, options_of, other
from companion.rules.hellwig.position.squares import Grid, front_of
from companion.rules.hellwig.procedures.move import CORPS, MOVE
from companion.rules.hellwig.procedures.shots import DUEL, FIRE, SIGHT
from companion.rules.hellwig.procedures.victory import SIEGE, SUPPLY, VICTORY
from companion.rules.hellwig.turn import setting_up, turns
from companion.rules.hellwig.turn.offers import legal_moves
from companion.rules.hellwig.turn.play import SETTING_UP, TO_MOVE, WINNER, Play

MM_A_METRE = 1000


class Rules(free.Rules):
    procedures = (MOVE, CORPS, SIGHT, FIRE, DUEL, SIEGE, SUPPLY, VICTORY)
    commands = (*c.COMMANDS, Advance)

    @cached_property
    def info(self) -> RuleInfo:
        return RuleInfo(
            name="hellwig",
            title="Hellwig's Kriegsspiel (1803)",
            phases=SIDES,
            turn_minutes=self.tables["turn.minutes"].value,
            sight=None,
            umpired=False,
            largest_die=0,
            distance=("squares", self.tables["board.square-mm"].value / MM_A_METRE),
            known_to=KNOWN_TO,
            pages=True,
        )

    def muster(self, ground: Ground, unit: Unit, given: Mapping[str, Json]) -> Unit:
        return muster(ground, unit, given, self.tables)

    def setup(self, world: World) -> Sequence[WorldEvent]:
        check_position(world, self.tables)
        play = Play(world, self.tables)
        play.set({TO_MOVE: SIDES[0].title()})
        if options_of(world).hidden_set_up:
            setting_up.put_up_screen(play)
        return play.events

    def actions(self, world: World, seat: Seat) -> Sequence[Action]:
        if seat.side is None or seat.name in options_of(world).generals or WINNER in world.attrs:
            return []
        if SETTING_UP in world.attrs:
            return [Action(label="My army is set up", command={"type": c.Deployed.type})]
        return list(legal_moves(world, seat.side, self.tables))

    def panels(self, world: World, seat: Seat) -> Mapping[str, Json]:
        return panels(world, seat, self.tables)

    def describe(self, world: World, unit: Unit) -> str:
        return condition(unit)

    def decide(self, world: World, seat: Seat, command: Command) -> Verdict:
        play, side = Play(world, self.tables), seat.side or ""
        match command:
            case c.Move() if seat.name in options_of(world).generals:
                raise Forbidden("A general plans, and his subaltern moves. Send him a `plan`.")
            case c.Move():
                turns.make(play, side, command, self.info)
            case c.Shown():
                for move in command.moves:
                    turns.make(play, side, move, self.info)
            case c.Enter():
                turns.make(play, play.side, _entered(command), self.info)
            case Advance():
                turns.check_in_play(world)
                turns.end_turn(play, command, self.info)
            case c.Resign():
                turns.check_in_play(world)
                play.label = f"{side.title()}'s resignation"
                declare(play, other(side), "resignation")
                turns.end_game(play)
            case c.Plan():
                play.do(Sent(side=side, text=f"Plan of {seat.title or seat.name}: {command.text}"))
            case c.Deploy():
                setting_up.deploy(play, side, command)
            case c.Deployed():
                setting_up.deployed(play, side, command.ready)
            case c.Unveiled():
                setting_up.unveil(play, command)
            case c.Screen():
                setting_up.put_up_screen(play)
            case c.Paint():
                setting_up.paint(play, command)
            case c.Impossible():
                raise Refused(command.reason)
            case _:
                raise Refused("A piece leaves the board only when it is struck or shot, and none can be. Put it back.")
        return Verdict(play.label, play.events)

    def interpret(self, world: World, unit: Unit, place: Place | None) -> Interpretation:
        meaning = nearest_move(unit, place, grid_of(world.ground, self.tables))
        try:
            if meaning.command:
                self.decide(world, Seat(name="", role="player", side=unit.side), meaning.command)
        except Refused as refusal:
            return Interpretation(meaning.command, unit.side, c.ILLEGAL, str(refusal))
        return meaning

    def read_table(
        self, world: World, blocks: Mapping[str, Block], survey: Survey, proposals: Sequence[Proposal]
    ) -> list[Proposal]:
        if SETTING_UP in world.attrs:
            return read_armies(world, survey, self.tables)
        changes = [one for one in proposals if one.kind != "chore"]
        picture = Picture(world, grid_of(world.ground, self.tables), blocks, survey, changes)
        return read_turn(picture, [one for one in proposals if one.kind == "chore"], self.tables, self.info)


def nearest_move(unit: Unit, place: Place | None, grid: Grid) -> Interpretation:
    """The command that comes nearest to what a hand did with one block, legal or not."""
    if place is None:
        return Interpretation(RemoveUnit(unit=unit.id))
    square, front = grid.square(place), front_of(place)
    if unit.place is None or square != grid.square(unit.place):
        move = c.March(unit=unit.id, to=str(square), front=front)
        return Interpretation(c.Shown(moves=(move,)), unit.side, last=True)
    turn = c.ChangeFront(unit=unit.id, front=front)
    return Interpretation(None if front == front_of(unit.place) else c.Shown(moves=(turn,)), unit.side)


def _entered(command: c.Enter) -> c.Move:
    kinds, fields = {kind.type: kind for kind in c.MOVES}, dict(command.move)
    name = str(fields.pop("type", ""))
    if name not in kinds:
        raise BadInput(f"`move` must have the `type` of a side's move; {hint(name, list(kinds))}")
    return parse(kinds[name], fields, f"The move `{name}`")
