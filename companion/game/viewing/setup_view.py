"""What a seat is told of the things that seldom change. Like a view, it is built from a whitelist."""

from companion.game.seats import Right, Seat
from companion.game.setup import Game
from companion.game.truth.state import State
from companion.game.values import Json

RATES = {"foot": "pace.march", "horse": "pace.trot", "courier": "courier.paces-a-minute"}
"""For a player's dividers: over level, open ground."""


def setup_view(game: Game, state: State, seat: Seat) -> dict[str, Json]:
    game = game.seated(state.seats)
    setup, info, world = game.setup, game.rules.info, state.world
    distance_name, metres = info.distance
    shown: dict[str, Json] = {
        "name": setup.name,
        "seat": seat.name,
        "role": seat.role,
        "side": seat.side,
        "title": seat.title,
        "briefing": game.briefing(world, seat.name) if seat.may(Right.JUDGE) else state.knowledge[seat.name].briefing,
        "map": {"width_mm": setup.width_mm, "height_mm": setup.height_mm, "scale": setup.scale},
        "rules": {
            "name": info.name,
            "title": info.title,
            "phases": info.phases,
            "turn_minutes": info.turn_minutes,
            "umpired": info.umpired,
            "open_table": info.sight is None,
            "pages": info.pages,
            "largest_die": info.largest_die,
            "means": info.means,
            "rates": [
                {"name": name, "mm_a_minute": game.ground.mm(game.rules.tables[figure].value)}
                for name, figure in (RATES.items() if info.umpired else ())
            ],
            "distance": {"name": distance_name, "per_mm": setup.scale / 1000 / metres},
        },
        "seats": _seats(game, state, seat),
    }
    if seat.may(Right.JUDGE):
        shown["procedures"] = [
            {
                "name": one.name,
                "title": one.title,
                "takes": one.takes,
                "whole_field": bool(one.reach),
                "form": one.arguments.form(),
            }
            for one in game.rules.procedures
        ]
        features = [feature.geojson for feature in world.ground.terrain.features]
        shown["terrain"] = {"type": "FeatureCollection", "features": features}
        shown["pieces"] = [{"name": one.name, "side": one.side, "kind": one.kind} for one in setup.pieces]
        shown["briefings"] = {one.name: game.briefing(world, one.name).special for one in game.briefed}
    return shown


def _seats(game: Game, state: State, seat: Seat) -> list[dict[str, Json]]:
    def fields(one: Seat) -> dict[str, Json]:
        return {"seat": one.name, "role": one.role, "side": one.side, "title": one.title}

    if seat.may(Right.JUDGE):
        return [fields(one) | one.model_dump(include={"revoked", "shows", "watches"}) for one in game.seats.values()]
    return [fields(one) for one in state.knowledge[seat.name].company(game.unseated().company(seat))]
