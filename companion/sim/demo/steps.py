"""One step of a turn that the script spells out."""

from companion.errors import Refused
from companion.game.proposing.blocks import Block
from companion.game.truth.world import World
from companion.sim.demo.hands import Hands, Steps
from companion.sim.demo.script import Step


def take_step(hands: Hands, step: Step) -> Steps:
    if step.phase:
        hands.begin(step.phase)
    world = hands.session.state.world
    if changes := _on_the_table(hands, step, world):
        proposes = step.confirm and any(world.unit_of_block(key) for key in changes)
        caption = step.say or "The camera reads the table."
        yield from hands.show_the_camera(caption, lambda: hands.stage.rearrange(changes), proposes)
        yield from hands.answer_the_camera() if step.confirm else [hands.say(caption)]
    elif step.say:
        yield hands.say(step.say)
    if step.command:
        yield from _command(hands, step)
    if step.chores:
        yield from hands.do_chores("The blocks are set as the game has them.")
    yield step.wait_s


def _on_the_table(hands: Hands, step: Step, world: World) -> dict[str, Block | None]:
    blocks = hands.stage.blocks
    lifted = [key for key in blocks if not world.unit_of_block(key)] if step.lift == "markers" else step.lift
    changes: dict[str, Block | None] = {key: None for key in lifted if key in blocks}
    changes |= {marker.unit: Block(piece=marker.piece, place=marker.place) for marker in step.lay}
    changes |= {one.unit: blocks[one.unit].but(place=one.place) for one in step.moves if one.unit in blocks}
    for key, degrees in step.turn_by.items():
        if block := changes.get(key, blocks.get(key)):
            changes[key] = block.but(place=block.place.but(facing_deg=(block.place.facing_deg + degrees) % 360))
    return changes


def _command(hands: Hands, step: Step) -> Steps:
    rulings = hands.session.state.world.rulings
    try:
        hands.send(step.seat, step.command)
    except Refused:
        if step.optional:
            return
        raise
    yield from hands.settle(step.answers)
    if hands.session.state.world.rulings is not rulings:
        yield from hands.announce()
