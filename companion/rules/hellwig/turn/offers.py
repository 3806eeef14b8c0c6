"""The moves that the side to move may make, as commands that are ready to send."""

from collections.abc import Iterator

from companion.game.ruleset import Action
from companion.game.ruling.tables import Tables
from companion.game.truth.world import World
from companion.rules.hellwig import commands as c
from companion.rules.hellwig.fighting.communications import gates, no_reinforcement
from companion.rules.hellwig.position.pieces import RESERVE
from companion.rules.hellwig.position.squares import Grid, Square
from companion.rules.hellwig.turn import limits
from companion.rules.hellwig.turn.choices import Choices, choices, must_fight
from companion.rules.hellwig.turn.play import Play

LABELS = {
    "change-front": "Face {front}",
    "dismount": "Dismount",
    "remount": "Remount",
    "entrench": "Entrench",
    "fire": "Fire on {at}",
    "level": "Level the work on {at}",
    "lay-bridge": "Lay a bridge on {at}",
    "lift-bridge": "Lift the bridge on {at}",
    "spike": "Spike the gun on {at}",
    "clear-spike": "Clear the gun on {at}",
}


def legal_moves(world: World, side: str, tables: Tables) -> Iterator[Action]:
    """All but those of corps, which are too many. A large army's scenario may leave them to the panels."""
    if side != world.clock.phase:
        return
    play = Play(world, tables)
    if play.board.options.list_actions:
        for one in choices(play):
            yield from _of_a_piece(one, play.board.grid)
        squares = open_gates(play)
        for unit in (unit for unit in world.units.values() if unit.side == side and RESERVE in unit.attrs):
            for to in squares:
                command = {"type": c.Reinforce.type, "unit": unit.id, "to": str(to)}
                yield Action(label=f"Enter on {to}", command=command, unit=unit.id)
    if not must_fight(play):
        yield Action(label="Pass", command={"type": c.Pass.type})


def open_gates(play: Play) -> list[Square]:
    waiting = any(unit.side == play.side and RESERVE in unit.attrs for unit in play.world.units.values())
    return (
        gates(play) if waiting and not (limits.march_spent(play) or no_reinforcement(play) or must_fight(play)) else []
    )


def _of_a_piece(one: Choices, grid: Grid) -> Iterator[Action]:
    man = one.man
    for words, squares in (("March to", one.marches), ("Strike on", one.strikes), ("Capture on", one.captures)):
        more = {"capture": True} if squares is one.captures else {}
        for to in squares:
            command = {"type": c.March.type, "unit": man.id, "to": str(to), **more}
            yield Action(label=f"{words} {to}", command=command, unit=man.id, at=grid.place(to, man.front))
    for deed in one.deeds:
        fields = deed.model_dump(exclude_defaults=True)
        label = LABELS[deed.type].format(**fields) + ", at the ground" * ("ground" in fields)
        yield Action(label=label, command={"type": deed.type, **fields}, unit=man.id)
