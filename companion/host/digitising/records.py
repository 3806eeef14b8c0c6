"""Followed turns as the records of an ordinary game: one for each turn."""

from collections.abc import Iterator, Sequence

from companion.files.written_log import LogEntry
from companion.game.commanding.commands import Release
from companion.game.commanding.notes import delivery
from companion.game.field.units import Unit
from companion.game.knowing.release import release
from companion.game.proposing.blocks import wanted_block
from companion.game.referee import opening
from companion.game.ruling.pending import Roll
from companion.game.setup import Game
from companion.game.truth import events as e
from companion.game.truth.sources import DIGITISED, PICTURES, SOURCE, Digitised, Source, SourcePicture
from companion.game.truth.state import State, apply, blank, opened
from companion.game.truth.world import World
from companion.host.digitising.following import Position, Turn
from companion.store.album import Picture

COMMAND = "digitise"
EXCHANGE = "exchange"
"""The kind of a block that shows losses, and says nothing of the arm."""


def records(
    game: Game, turns: Sequence[Turn], minutes: Sequence[float], log: Sequence[LogEntry], facts: Digitised
) -> Iterator[e.Record]:
    state = blank(game)
    for number, turn in enumerate(turns, 1):
        state, events = opened(state, number, None), list[e.Event]()
        if number == 1:
            events += [one for one in opening(game, []).events if isinstance(one, e.WorldEvent)]
            events.append(e.AttributesSet(unit=None, attrs={DIGITISED: facts.plain()}))
        events.append(e.ClockSet(clock=state.world.clock.but(turn=number, minute=minutes[number - 1])))
        events += _truth(game, state.world, turn, number)
        state = apply(state, events)
        entries = [one for one in log if min(one.turn, len(turns)) == number]
        state, noted = _noted(game, state, entries)
        # No picture says who saw whom, and with no terrain drawn the engine would see through every wood.
        told = [*_blocks(state), *release(game, state, game.keeper, Release(show=()))]
        state = apply(state, told)
        command = {"type": "begin" if number == 1 else COMMAND}
        yield e.Record(seq=number, seat=game.keeper.name, command=command, label=None, events=(*events, *noted, *told))


def published_name(picture: Picture) -> str:
    return f"{picture.id}.jpg"


def _truth(game: Game, world: World, turn: Turn, number: int) -> Iterator[e.WorldEvent]:
    pictures = [
        SourcePicture(
            name=one.name,
            sha256=one.sha256,
            taken=one.taken.isoformat() if one.taken else None,
            file=f"pictures/{published_name(one)}",
        ).plain()
        for one in turn.pictures
    ]
    yield e.AttributesSet(unit=None, attrs={PICTURES: {"turn": number, "pictures": pictures}})
    here = {one.unit for one in turn.positions}
    for unit in world.on_map():
        if unit.id not in here:
            yield e.Placed(unit=unit.id, place=None)
    for position in turn.positions:
        yield from _stood(game, world, position, number)


def _stood(game: Game, world: World, position: Position, number: int) -> Iterator[e.WorldEvent]:
    block, ground = position.block, world.ground
    piece, unit = ground.pieces[block.piece], world.units.get(position.unit)
    # The camera lets a block's middle overhang the edge a little.
    x_mm, y_mm = min(max(block.place.x_mm, 0.0), ground.width_mm), min(max(block.place.y_mm, 0.0), ground.height_mm)
    place = block.place.but(x_mm=x_mm, y_mm=y_mm)
    looks = {"piece": piece.name, "size_mm": piece.footprint_mm, "place": place}
    if unit is None:
        unit = Unit(id=position.unit, name=position.name, side=piece.side, kind=piece.kind).but(**looks)
        yield e.Entered(unit=game.rules.muster(ground, unit, {}))
    elif unit.piece != piece.name:
        yield e.Entered(unit=unit.but(kind=unit.kind if piece.kind == EXCHANGE else piece.kind, **looks))
    elif unit.place != place:
        yield e.Placed(unit=unit.id, place=place)
    source = Source(
        turn=number,
        place=place,
        picture=block.picture.name,
        sha256=block.picture.sha256,
        confidence=round(block.confidence, 2),
        mark=block.mark,
        link=position.link,
        doubt=block.doubt,
    )
    yield e.AttributesSet(unit=unit.id, attrs={SOURCE: source.plain()})


def _blocks(state: State) -> Iterator[e.BlockSet]:
    for unit in state.world.units.values():
        if (block := wanted_block(unit)) != state.blocks.get(unit.id):
            yield e.BlockSet(unit=unit.id, block=block)


def _noted(game: Game, state: State, entries: Sequence[LogEntry]) -> tuple[State, list[e.Event]]:
    events: list[e.Event] = []
    for entry in entries:
        late = f"Turn {entry.turn}, of which there is no picture. " if entry.turn > state.world.clock.turn else ""
        more: list[e.Event] = [*delivery(state, game.keeper, (), late + entry.text, "note")]
        if entry.dice:
            more.append(e.Rolled(roll=Roll(values=entry.dice, source="keypad", used=False)))
        state = apply(state, more)
        events += more
    return state, events
