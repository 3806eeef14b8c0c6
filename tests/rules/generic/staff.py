"""Random commands about seats, sight and dispatches, which every game with an umpire has."""

from companion.game.field.units import BODY


def commands(chance):
    """One of each, as (seat, command). Many are meant to fail."""
    pick, world, game = chance.random.choice, chance.table.world, chance.table.game
    player, other = pick(game.players), pick(game.players)
    unit = pick(list(world.units.values()))
    hers = pick([one for one in world.units.values() if one.side == player.side] or [unit])
    troops = pick([one for one in world.units.values() if one.kind != BODY])
    arrow = [[list(chance.point().values()) for _ in range(2)]]
    paper = {"text": f"Words {chance.random.randrange(100)}", "sketch": pick([[], arrow])}
    paper |= pick([{}, {}, {"opens": f"{pick([8, 9, 10])}:04"}])
    to = pick([{"to": other.name}, {"unit": hers.id}])
    report = {"to": player.name, "kind": "report", "troops": [chance.point()], "arrives_now": pick([True, False])}
    fate = pick([{"fate": pick(["lose", "intercept", "deliver", "restore"])}, {"delay_minutes": 4}, {"text": "Other"}])
    name = f"aide-{len(game.seats)}"
    of_players = [
        *[{"type": "dispatch", **to, **paper}] * 3,
        {"type": "mark", **chance.point(), "text": "Here?"},
    ]
    of_the_umpire = [
        {"type": "post", **paper, **report, **pick([{}, {"from_unit": hers.id}])},
        {"type": "post", "from": player.name, **to, "paper": True},
        *[{"type": "tamper", "dispatch": pick([*world.letters, "0"]), **fate}] * 2,
        {"type": "show", "seat": player.name, "units": [troops.id], "how": pick(["reveal", "blur", "hide", None])},
        {"type": "visibility", "paces": pick([None, None, 400])},
        {"type": "knowledge", "by": pick(["commander", "commander", "side"])},
        {"type": "station", "seat": player.name, "unit": pick([None, hers.id])},
        {"type": "hand-over", "units": [hers.id], "seat": player.name},
        {"type": pick(["revoke-seat", "hand-over-seat", "hand-over-seat"]), "seat": player.name},
    ]
    if len(game.players) < 5:
        of_the_umpire.append({"type": "add-seat", "name": name, "side": player.side})
    return [(player.name, one) for one in of_players] + [(game.keeper.name, one) for one in of_the_umpire]
