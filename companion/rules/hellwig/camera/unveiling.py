"""The armies as the camera finds them when the screen is lifted. It knows nothing of what was set up on a page."""

from companion.game.proposing.blocks import Block
from companion.game.proposing.pieces import MARKER_KINDS
from companion.game.proposing.proposals import Proposal
from companion.game.proposing.readings import FAINT
from companion.game.proposing.survey import Survey
from companion.game.ruleset import Interpretation
from companion.game.ruling.tables import Tables
from companion.game.truth.world import World
from companion.rules.hellwig.commands import Unveiled
from companion.rules.hellwig.position.board import grid_of
from companion.rules.hellwig.position.options import SIDES
from companion.rules.hellwig.position.squares import front_of

ASK = "Confirm it only once the screen is lifted. Pieces that are not on the board stay in reserve"


def read_armies(world: World, survey: Survey, tables: Tables) -> list[Proposal]:
    grid, kit = grid_of(world.ground, tables), world.ground.pieces
    waiting = sorted((unit for unit in world.units.values() if unit.secret and unit.on_table), key=lambda one: one.id)
    blocks: dict[str, Block | None] = dict.fromkeys(unit.id for unit in waiting)
    posts, counts, spare = {}, dict.fromkeys(SIDES, 0), None
    for seen in sorted((*survey.seen.values(), *survey.strangers), key=lambda one: one.place.xy):
        if kit[seen.piece].kind in MARKER_KINDS or seen.doubt == FAINT or not world.ground.holds(seen.place):
            continue
        if unit := next((one for one in waiting if one.piece == seen.piece and one.id not in posts), None):
            posts[unit.id] = str(grid.square(seen.place)), front_of(seen.place)
            blocks[unit.id] = Block(piece=seen.piece, place=seen.place)
            counts[unit.side] += 1
        else:
            spare = f"The board shows more of the piece {seen.piece} than the army has"
    if not all(counts.values()):
        return []
    text = f"Begin with the armies as the board shows them: {counts['red']} red and {counts['blue']} blue pieces"
    return [
        Proposal("move", None, "", text, None, None, spare or ASK, Interpretation(Unveiled(posts=posts)), others=blocks)
    ]
