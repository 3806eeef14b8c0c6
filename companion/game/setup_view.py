"""What a seat is told of the things that seldom change. Like a view, it is built from a whitelist."""

from companion.game.seats import Right, Seat
from companion.game.setup import Game
from companion.game.state import State
from companion.game.values import Json


def setup_view(game: Game, state: State, seat: Seat) -> dict[str, Json]:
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
            "distance": {"name": distance_name, "per_mm": setup.scale / 1000 / metres},
        },
        # The enemy's offices would tell a player what forces there are to command.
        "seats": [
            {"seat": one.name, "role": one.role, "side": one.side, "title": one.title}
            for one in setup.seats
            if seat.side is None or one.side in (None, seat.side)
        ],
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
