"""What the generic suite cannot find by itself: indices, the umpire's word, and the rulings that Table I lists."""

from tests.rules.generic.chance import Move


def moves(chance):
    umpire, pick = chance.keeper, chance.random.choice
    troops = [unit for unit in chance.table.world.on_map() if unit.attrs.get("men")]
    enemies = [(one, other) for one in troops for other in troops if one.side != other.side]
    commands = [
        {"type": "weather", "weather": pick(["clear", "fog", "night"])},
        {"type": "end-problem", "winner": pick(["red", "blue", "neither"])},
    ]
    if enemies:
        unit, enemy = pick(enemies)
        march = {"to": pick([None, enemy.place.xy]), "rushes": pick([True, False])}
        commands += [{"type": "indices", "unit": unit.id, "target": pick([enemy.id, enemy.id, None]), **march}] * 2
    tasks = (task for step in chance.views[umpire]["panels"]["steps"] for task in step["tasks"] if task["ruling"])
    rulings = [{"procedure": one["ruling"], "unit": one["units"], "target": one["targets"] or None} for one in tasks]
    free = chance.table.state.pending is None
    listed = [Move(umpire, {"type": "rule", **one, "dice": "auto"}, offered=free) for one in rulings]
    return [*(Move(umpire, one) for one in commands), *listed]
