"""What the generic suite cannot find by itself: the verdict, and the rulings that Table A proposes."""

from tests.rules.generic.chance import Move


def moves(chance):
    umpire, side = chance.keeper, chance.random.choice(["red", "blue", "neither"])
    steps = chance.views[umpire]["panels"]["table_a"]["steps"]
    proposed = [
        {"procedure": item["procedure"], "unit": item["units"], "target": item["targets"] or None, "args": item["args"]}
        for step in steps
        for item in step["items"]
        if item["procedure"]
    ]
    free = chance.table.state.pending is None
    rulings = [Move(umpire, {"type": "rule", **one, "dice": "auto"}, offered=free) for one in proposed]
    return [Move(umpire, {"type": "name-winner", "side": side}), *rulings, *_charge(chance)]


def _charge(chance):
    """Blocks that are set down at random seldom touch."""
    fighters = [unit for unit in chance.table.world.on_map() if unit.attrs.get("men")]
    if len(fighters) < 2:
        return []
    unit, enemy = chance.random.sample(fighters, 2)
    spot = enemy.place.shifted((unit.size_mm[1] + enemy.size_mm[1]) / 2 + 1)
    place = {"x_mm": spot.x_mm, "y_mm": spot.y_mm, "facing_deg": spot.facing_deg + 180}
    return [Move(chance.keeper, {"type": "place", "unit": unit.id, **place})]
