"""A picture's turn as one proposal, and whatever else it shows as doubts."""

from dataclasses import replace

from companion.game.proposing.blocks import Block
from companion.game.proposing.proposals import Proposal
from companion.game.proposing.readings import FAINT
from companion.game.ruleset import Interpretation, RuleInfo
from companion.game.ruling.tables import Tables
from companion.rules.hellwig import commands as c
from companion.rules.hellwig.camera.picture import Picture, faces
from companion.rules.hellwig.camera.reading import Reading
from companion.rules.hellwig.position.pieces import Man
from companion.rules.hellwig.position.squares import front_of

TOO_MUCH = "The board shows more than one turn's march. Put the others back, or give this one by hand"


def read_turn(picture: Picture, chores: list[Proposal], tables: Tables, info: RuleInfo) -> list[Proposal]:
    """The turn first, and then whatever else has changed, as doubts."""
    reading = Reading(picture, tables, info)
    wrong, settled = picture.differences(faces(reading.world, picture.grid)), picture.settled(reading.world)
    squares = {
        one.id: {picture.start_of(one), one.block and picture.grid.square(one.block.place)} for one in picture.changes
    }
    left = [one for one in picture.changes if squares[one.id] & wrong or one.doubt == FAINT]
    used = [one for one in picture.changes if not squares[one.id] <= wrong | {None} and (one.unit or one not in left)]
    found = []
    if reading.moves or settled:
        doubt = next(filter(None, map(picture.doubt, used)), None)
        found.append(_turn(picture, reading, settled, doubt))
    if reading.refused and (illegal := _illegal(picture, reading.side, *reading.refused, left)):
        found.append(illegal)
        left = [one for one in left if picture.world.ground.pieces[one.piece].side != reading.side]
    rest = [*(_unexplained(picture, one) for one in left), *chores]
    return found + [one for one in rest if one.unit not in settled and all(one.unit != turn.unit for turn in found)]


def _turn(picture: Picture, reading: Reading, settled: dict[str, Block | None], doubt: str | None) -> Proposal:
    actors = [getattr(move, "unit", None) for move in reversed(reading.moves)]
    marchers = [move.unit for move in reading.moves if isinstance(move, c.March)]
    unit = next(one for one in (*marchers, *actors, *settled) if one)
    block, old = settled.get(unit, picture.blocks.get(unit)), picture.world.units.get(unit)
    others = {key: one for key, one in settled.items() if key != unit}
    piece, start = (block.piece if block else ""), (old.place if old else None)
    if not reading.moves:
        return Proposal(
            "chore", unit, piece, "The tablets stand as the game has them", start, block, doubt, others=others
        )
    meaning = Interpretation(c.Shown(moves=tuple(reading.moves)), reading.side, last=True)
    text = f"{reading.side.title()}: {'; '.join(reading.words)}"
    return Proposal("move", unit, piece, text, start, block, doubt, meaning, others=others)


def _illegal(picture: Picture, side: str, move: c.Move, reason: str, changes: list[Proposal]) -> Proposal | None:
    """It stands for all of the side's blocks that have moved, in the name of one."""
    mover = [one for one in changes if one.unit == getattr(move, "unit", "")]
    meaning = Interpretation(c.Impossible(reason=reason), remark=c.ILLEGAL)
    text = f"{side.title()}: {_attempt(picture, move)}"
    named = (
        replace(one, kind="move", text=text, doubt=reason, meaning=meaning)
        for one in mover or changes
        if mover or one.block
    )
    return next(named, None)


def _unexplained(picture: Picture, change: Proposal) -> Proposal:
    """In squares, where the core speaks of names and millimetres."""
    unit = picture.world.units.get(change.unit or "")
    man = Man.of(unit, picture.grid) if unit and unit.place else None
    to = picture.grid.square(change.block.place) if change.block else None
    if change.kind == "exchange" or (
        change.kind == "new" and (change.candidates or to in faces(picture.world, picture.grid))
    ):
        reason = "No legal move of the side to move puts it there. Take it back"
        meaning = Interpretation(c.Impossible(reason=f"{reason}."), remark=c.ILLEGAL)
        return replace(change, kind="move", text=f"A {change.piece} on {to}", doubt=reason, meaning=meaning)
    if not (man and change.block):
        return replace(change, text=f"{man.side.title()}: {man} is gone" if man else f"A new {change.piece} on {to}?")
    deed = f"faces {front_of(change.block.place)}" if to == man.square else f"to {to}"
    return replace(change, text=f"{man.side.title()}: {man} {deed}", doubt=change.doubt or TOO_MUCH)


def _attempt(picture: Picture, move: c.Move) -> str:
    match move:
        case c.March():
            return f"{Man.of(picture.world.unit(move.unit), picture.grid)} to {move.to}"
        case c.MarchCorps():
            return f"Corps {move.corps} to {move.to}"
        case c.Wheel():
            return f"Corps {move.corps} wheels {move.way}"
    return "a new piece on the board"
