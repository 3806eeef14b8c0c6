"""Commands that Hellwig's `actions` do not offer."""

from companion.rules.hellwig.position.areas import Rectangle
from companion.rules.hellwig.position.board import Board
from companion.rules.hellwig.position.squares import DIRECTIONS, FRONTS, STRAIGHT, Square
from companion.rules.hellwig.turn.play import SETTING_UP
from tests.rules.generic.chance import Move


def moves(chance):
    world, random = chance.table.world, chance.random
    side = random.choice(["red", "blue"]) if SETTING_UP in world.attrs else world.clock.phase
    board = Board.before(side, world, chance.game.rules.tables)
    anywhere = str(Square(random.randint(0, board.grid.columns), random.randint(0, board.grid.rows)))
    found = [Move(side, {"type": "plan", "text": "Hold the bridge."})]
    if not (men := list(board.own())):
        return found
    man = random.choice(men)
    if SETTING_UP in world.attrs:
        return (
            found + [Move(side, {"type": "deploy", "unit": man.id, "to": anywhere, "front": random.choice(FRONTS)})] * 5
        )
    beside = [square for square in map(man.square.step, STRAIGHT) if square in board.friends]
    corps = str(Rectangle(man.square, random.choice(beside or [man.square])))
    to = str(man.square.step(random.choice(DIRECTIONS), random.randint(1, 3)))
    found += [
        Move(side, {"type": "march-corps", "corps": corps, "to": to, "go_on": random.random() < 0.3}),
        Move(side, {"type": "wheel", "corps": corps, "way": random.choice(["left", "right"])}),
        Move(side, {"type": "fire", "unit": man.id, "at": to}),
        Move("table", {"type": "enter", "move": {"type": "march", "unit": man.id, "to": to, "go_on": True}}),
        Move("table", {"type": "paint", "kind": random.choice(["water", "town", "plain"]), "squares": anywhere}),
    ]
    # A wagon seldom finds water by itself.
    shores = [square for one in men if one.kind == "wagon" for square in one.square.neighbours()]
    found += [Move("table", {"type": "paint", "kind": "water", "squares": str(one)}) for one in shores[:2]]
    return found + [Move(side, {"type": "resign"})] * (random.random() < 0.25)
