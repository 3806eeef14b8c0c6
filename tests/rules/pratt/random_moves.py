"""For the generic suite: the commands that no action offers."""

from companion.rules.pratt.fleet.ships import at_sea
from tests.rules.generic.chance import Move

TO_CONSIDER = {"type": "advance", "phase": "consider"}


def moves(chance):
    world, random, seat = chance.table.world, chance.random, chance.random.choice(chance.players)
    view = chance.views[seat]
    if "result" in world.attrs:
        return [Move(chance.keeper, {"type": "undo"})]
    if not (hers := view["panels"]["commands"]):
        return []
    ship, enemies = random.choice(hers), [one["id"] for one in view["units"] if one["side"] != seat] or ["nobody"]
    shot = {"type": "salvo", "unit": ship, "target": random.choice(enemies)}
    commands = {
        "consider": [
            {"type": "signal", "unit": ship, "text": "Engage more closely."},
            {"type": "lay-mine", **chance.point(random.choice(at_sea(world)).place)},
        ],
        "fire": [
            shot | {"x_mm": random.uniform(-50, 50), "y_mm": random.uniform(-10, 5)},
            shot | {"hits": [{"section": "amidships", "place": random.choice(["above", "waterline", "gun"])}] * 4},
            {"type": "estimate", "unit": ship, "bearing_deg": random.uniform(0, 360), "yards": 2000, "step_yards": 300},
        ],
    }.get(world.clock.phase, [{"type": "break-off", "concede": random.random() < 0.1}, {"type": "done"}])
    if world.clock.phase == "fire" and random.random() < 0.4:
        return [Move(seat, {"type": "lay-mine", **chance.point()})]
    if world.clock.phase == "consider" and not any(one.kind == "mine" for one in world.units.values()):
        return [Move(seat, {"type": "lay-mine", **chance.point()})]
    if "campaign" not in world.attrs:
        opening = {"type": "terms", "options": {"points": 80_000, "edition": random.choice([1932, 1940])}}
        return [Move(chance.keeper, opening if world.clock.phase == "consider" else TO_CONSIDER)]
    if world.clock.phase == "consider" and random.random() < 0.3:
        return [Move(seat, {"type": "buy", "kind": random.choice(["gunboat", "destroyer", "battleship"])})]
    if rare := _seldom_reached(world, view, hers):
        waits = rare[0]["type"] == "repair" and world.clock.phase != "consider"
        return [Move(chance.keeper, TO_CONSIDER)] if waits else [Move(seat, one) for one in rare]
    terms = {"gunnery": random.choice(["pistol", "screen", "dice"]), "models": random.random() < 0.2}
    return [Move(chance.keeper, {"type": "terms", "options": terms}), *(Move(seat, one) for one in commands * 2)]


def _seldom_reached(world, view, hers):
    """A repair needs a damaged ship in port, which her own mine will give; a landing needs an aircraft near home."""
    sheets, commands = view["panels"]["sheets"], [action["command"] for action in view["actions"]]
    rare = [one for one in commands if one["type"] == "land"]
    for name in (one for one in hers if sheets[one]["in_port"]):
        place = world.units[name].place
        if sheets[name]["damaged"]:
            return [{"type": "repair", "unit": name}]
        if {"type": "lay-mine"} in commands:
            rare.append({"type": "lay-mine", "x_mm": place.x_mm, "y_mm": place.y_mm})
        if {"type": "steam", "unit": name} in commands and "knots" not in world.units[name].attrs:
            rare.append({"type": "steam", "unit": name, **place.shifted(2).model_dump(exclude={"facing_deg"})})
    return rare
