"""Words that the umpire asks to have drafted. Asking changes nothing."""

from companion.errors import BadInput
from companion.game.commanding.commands import Names, Release
from companion.game.field.bodies import troops_in
from companion.game.field.units import NEUTRAL
from companion.game.knowing.fog.accounts import in_words, seen_by_troops, sees_and_hears
from companion.game.knowing.fog.stations import place_of, superior
from companion.game.knowing.fog.vantage import vantage
from companion.game.knowing.release import release
from companion.game.post.commands import Troops
from companion.game.post.hearsay import told
from companion.game.ruleset import Name
from companion.game.setup import Game
from companion.game.truth.state import State, apply, opened
from companion.game.values import Json, Value


class Wanted(Value):
    seat: Name | None = None
    show: Names | None = None
    strike: Names = ()
    unit: Name | None = None
    troops: Troops | None = None
    """In place of those that are really seen."""


def draft(game: Game, state: State, wanted: Wanted) -> dict[str, Json]:
    world, view = state.world, vantage(game.rules, state.world)
    if wanted.unit is not None:
        eyes = troops_in(world, wanted.unit)
        side = eyes[0].side
        enemies = [one for one in world.on_map() if one.side not in (side, NEUTRAL)]
        troops = (
            seen_by_troops(view, eyes, enemies)[1]
            if wanted.troops is None
            else told(game, side, place_of(eyes), wanted.troops)
        )
        text = in_words(view, place_of(eyes), troops) or "We see nothing of the enemy."
        return {"text": text, "troops": list(troops), "to": superior(world, game.seats.values(), eyes[0])}
    if wanted.seat is None:
        raise BadInput("Give a `seat`, for what she sees and hears, or a `unit`, for its report.")
    seat, state = game.commander(wanted.seat), opened(state, state.seq + 1, None)
    released = apply(state, release(game, state, game.keeper, Release(show=wanted.show, strike=wanted.strike)))
    return {"text": sees_and_hears(game, released, seat)}
