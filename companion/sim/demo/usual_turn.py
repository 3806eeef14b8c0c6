"""An umpired turn's usual course: orders, hold, marches, fights, chores and release."""

from collections.abc import Sequence

from companion.errors import Refused
from companion.game.proposing.blocks import near
from companion.sim.demo.hands import Hands, Steps
from companion.sim.demo.script import Fight, FreeFight, Move, Turn

FIGHTS = {"fire": ("fire", "Fire on"), "melee": ("close combat", "A charge on")}
"""Each procedure's phase, and its caption."""


def usual_turn(hands: Hands, turn: Turn) -> Steps:
    for seat in hands.session.game.briefed:
        if seat.name in turn.orders:
            hands.send(seat.name, {"type": "note", "kind": "order", "to": ["umpire"], "text": turn.orders[seat.name]})
        hands.send(seat.name, {"type": "ready"})
    hands.keeper("hold")
    yield hands.say("The commanders send their orders, and the umpire holds the turn.")
    yield from _march(hands, turn.moves)
    for fight in turn.fights:
        state = hands.session.state
        if not state.pending and all(state.world.units[key].place for key in (fight.unit, fight.target)):
            yield from _rule_freely(hands, fight) if isinstance(fight, FreeFight) else _fight(hands, fight)
    hands.keeper("advance", turns=1)
    yield from hands.do_chores("He moves, exchanges and removes blocks as the rulings call for.")
    yield hands.say("He sees what each commander is about to learn.")
    hands.keeper("release")
    yield 2 * hands.say("He releases the turn. Each side is shown only what its troops can see.")


def _march(hands: Hands, moves: Sequence[Move]) -> Steps:
    hands.begin("movement")
    units, stage = hands.session.state.world.units, hands.stage
    marches = {move.unit: move.place for move in moves if units[move.unit].place}
    yield from hands.show_the_camera("He moves the blocks, and the camera reads them.", lambda: stage.move(marches))
    yield from hands.answer_the_camera()
    if astray := [key for key in marches if key in stage.blocks and not _stands_where_its_block_is(hands, key)]:
        yield hands.say("The camera took some like blocks for each other. He sets them right on his screen.")
        for key in astray:
            hands.keeper("place", unit=key, **stage.blocks[key].place.plain())
        hands.keeper("chores-done", units=astray)


def _stands_where_its_block_is(hands: Hands, key: str) -> bool:
    block, place = hands.stage.blocks[key], hands.session.state.world.units[key].place
    return place is None or near(hands.session.game.ground, block.piece, block.place, place)


def _fight(hands: Hands, fight: Fight) -> Steps:
    phase, words = FIGHTS[fight.procedure]
    hands.begin(phase)
    try:
        hands.keeper("rule", **fight.plain())
    except Refused:  # Earlier dice have left these troops unfit for it.
        return
    yield from _throw(hands, f"{words} {hands.session.state.world.units[fight.target].name}.")
    yield from hands.announce()


def _rule_freely(hands: Hands, fight: FreeFight) -> Steps:
    hands.begin("rulings")
    hands.keeper("rule", procedure="free", unit=fight.unit, target=fight.target, args={"odds": fight.odds})
    yield from _throw(hands, f"{fight.caption} He gives odds of {fight.odds}.")
    yield hands.say("The die is thrown, and he says what comes of it.")
    if question := hands.question:
        hands.keeper("answer", choice=fight.success if question.options[0].startswith("defender") else fight.failure)
    yield from hands.announce()


def _throw(hands: Hands, caption: str) -> Steps:
    yield hands.say(f"{caption} The ruling waits for the dice tray.")
    yield from hands.until(lambda: hands.session.dice_wanted()[0] is None)
    yield from hands.throw()
