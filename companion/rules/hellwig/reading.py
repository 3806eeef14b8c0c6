"""From a picture of the board to the turn that it shows, as one proposal."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from companion.errors import Refused
from companion.game.blocks import Block
from companion.game.proposals import Proposal
from companion.game.readings import FAINT
from companion.game.ruleset import Interpretation, RuleInfo
from companion.game.tables import Tables
from companion.game.world import World
from companion.rules.hellwig import commands as c
from companion.rules.hellwig import turns
from companion.rules.hellwig.firing import Firer
from companion.rules.hellwig.guesses import Guesses
from companion.rules.hellwig.picture import Picture, faces
from companion.rules.hellwig.pieces import DISMOUNTED, Man
from companion.rules.hellwig.play import Play
from companion.rules.hellwig.squares import Square, front_of

TOO_MUCH = "The board shows more than one turn's march. Put the others back, or give this one by hand"


class Reading:
    """Plays the moves that bring the game nearer to the picture, in an order in which they are legal."""

    def __init__(self, picture: Picture, tables: Tables, info: RuleInfo) -> None:
        self._picture, self._tables, self._info = picture, tables, info
        self.world, self.side = picture.world, picture.world.clock.phase
        self.moves: list[c.Move] = []
        self.words: list[str] = []
        self.refused: tuple[c.Move, str] | None = None
        """The march or wheel that it shows, if that is illegal, with the reason."""
        self._first_of(self._guesses().wheels(), blame=True)
        self._actions(fire=False)
        before = self.world, list(self.moves), list(self.words)
        if not self._march():
            # A shot may have emptied the square that the march ends on, or the march have opened a line for one.
            self._actions()
            if not self._march() and self.refused:
                self.world, self.moves, self.words = before
        if not self.refused:
            self._actions()
        if any(isinstance(move, c.TheMarch) for move in self.moves):
            self._try(c.Pass())

    def _guesses(self) -> Guesses:
        return Guesses(Play(self.world, self._tables), self._picture)

    def _march(self) -> bool:
        return self.world.clock.phase == self.side and self._first_of(self._guesses().marches(), blame=True)

    def _actions(self, fire: bool = True) -> None:
        picture = self._picture
        for square in sorted(self._wrong(self.world)):
            self._first_of(self._on(square, fire))
        if fire:
            for name, kind in (("entrenchment", c.Entrench), ("bridge", c.LayBridge)):
                for square in picture.markers(name):
                    self._first_of(self._marked(square, kind), nearer=False)

    def _on(self, square: Square, fire: bool) -> Iterator[c.Move]:
        board, shown = Play(self.world, self._tables).board, self._picture.shown.get(square)
        man = board.men.get(square)
        if man and square in board.friends and shown:
            yield c.ChangeFront(unit=man.id, front=shown[1])
            yield c.Remount(unit=man.id) if DISMOUNTED in man.attrs else c.Dismount(unit=man.id)
        elif man and square in board.enemies and fire and not self._has_moved(square):
            # Small arms first, which have the fewest other marks.
            firers = [one for one in board.own() if Firer(one, board, self._tables).bears_on(square)]
            yield from (
                c.Fire(unit=one.id, at=str(square)) for one in sorted(firers, key=lambda one: one.kind != "infantry")
            )

    def _marked(self, square: Square, kind: type[c.Deed]) -> Iterator[c.Move]:
        for man in Play(self.world, self._tables).board.own():
            if kind is c.Entrench and man.square == square:
                yield c.Entrench(unit=man.id)
            elif kind is c.LayBridge and man.kind == "wagon" and man.square.distance(square) == 1:
                yield c.LayBridge(unit=man.id, at=str(square))

    def _has_moved(self, square: Square) -> bool:
        """Whether the enemy's tablet from that square may be one that has turned up elsewhere."""
        now = faces(self.world, self._picture.grid)
        return any(
            block.piece == now[square][0] and one in self._wrong(self.world)
            for one, block in self._picture.arrivals.items()
        )

    def _wrong(self, world: World) -> set[Square]:
        return self._picture.differences(faces(world, self._picture.grid))

    def _first_of(self, moves: Iterable[c.Move], blame: bool = False, nearer: bool = True) -> bool:
        for move in moves:
            if (refusal := self._try(move, nearer)) is None:
                self.refused = None if blame else self.refused
                return True
            if blame and refusal and not self.refused:
                self.refused = move, refusal
        return False

    def _try(self, move: c.Move, nearer: bool = False) -> str | None:
        """Makes the move, or gives the reason why not, which is empty if it only does not fit the picture."""
        play = Play(self.world, self._tables)
        try:
            turns.make(play, self.side, move, self._info)
        except Refused as refusal:
            return str(refusal)
        before, after = self._wrong(self.world), self._wrong(play.world)
        if nearer and not isinstance(move, c.Fire) and not (after < before):
            return _unfit(after - before)
        self.words += play.notation
        self.world = play.world
        self.moves.append(move)
        return None


def _unfit(squares: set[Square]) -> str:
    return f"The piece on {min(squares)} bars the way, unless it is struck and taken off." if squares else ""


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
    if reading.refused:
        move, reason = reading.refused
        lead = next((one for one in left if one.unit == getattr(move, "unit", None)), None) or next(
            (one for one in left if one.block), None
        )
        if lead:
            meaning = Interpretation(c.Shown(moves=(move, c.Pass())), reading.side, c.ILLEGAL, last=True)
            text = f"{reading.side.title()}: {_attempt(picture, move)}"
            found.append(replace(lead, kind="move", text=text, doubt=reason, meaning=meaning))
            left = [
                one for one in left if one is not lead and picture.world.ground.pieces[one.piece].side != reading.side
            ]
    rest = [*(_unexplained(picture, one) for one in left), *chores]
    return found + [one for one in rest if one.unit not in settled and all(one.unit != turn.unit for turn in found)]


def _turn(picture: Picture, reading: Reading, settled: dict[str, Block | None], doubt: str | None) -> Proposal:
    actors = [getattr(move, "unit", None) for move in reversed(reading.moves)]
    marchers = [move.unit for move in reading.moves if isinstance(move, c.March)]
    unit = next(one for one in (*marchers, *actors, *settled) if one)
    block, old = settled.get(unit, picture.blocks.get(unit)), picture.world.units.get(unit)
    others = {key: one for key, one in settled.items() if key != unit}
    piece, start = (block.piece if block else ""), old and old.place
    if not reading.moves:
        return Proposal(
            "chore", unit, piece, "The tablets stand as the game has them", start, block, doubt, others=others
        )
    meaning = Interpretation(c.Shown(moves=tuple(reading.moves)), reading.side, last=True)
    text = f"{reading.side.title()}: {'; '.join(reading.words)}"
    return Proposal("move", unit, piece, text, start, block, doubt, meaning, others=others)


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
