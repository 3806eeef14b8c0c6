"""A long game of Reisswitz's, as the benchmarks of opening, memory and streams play it."""

import json
import random
import shutil
from contextlib import suppress
from itertools import count

from companion import api
from companion.errors import Refused
from companion.store.folder import GameFolder
from tests.scenario_files import SCENARIO, write_scenario
from tests.tabletop import square, unit


def new_game(scratch, pairs, map_path=None):
    """Two lines face each other within musket shot, with woods behind them."""
    chance = random.Random(1824)
    units = [unit(f"{side}-{n}", side, *post(side, n)) for side in ("red", "blue") for n in range(pairs)]
    tables = ("[[unit]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in one.items()) for one in units)
    woods = [square(chance.uniform(10, 590), chance.uniform(340, 390), chance.uniform(1, 5)) for _ in range(100)]
    text = SCENARIO.partition("[[unit]]")[0] + "".join(tables)
    scenario = write_scenario(scratch / "in", text, woods)
    if map_path:
        shutil.copyfile(map_path, scratch / "in/maps/new.png")
    api.new_game(scenario, scratch / "game")
    return GameFolder(scratch / "game")


def post(side, n):
    return 40 + 75 * (n // 15) + (23 if side == "blue" else 0), 15 + 21 * (n % 15)


def turns(pairs, moves=6, rulings=4):
    """Each turn's commands, with their seats, for ever."""
    chance = random.Random(1824)
    for turn in count(1):
        commands = [
            (side, {"type": "dispatch", "unit": f"{side}-{chance.randrange(pairs)}", "text": f"Hold on ({turn})."})
            for side in ("red", "blue")
        ]
        his = [{"type": "hold"}]
        for _ in range(moves):
            side, n = chance.choice(("red", "blue")), chance.randrange(pairs)
            x_mm, y_mm = (round(mm + chance.uniform(-1, 1), 1) for mm in post(side, n))
            his.append({"type": "place", "unit": f"{side}-{n}", "x_mm": x_mm, "y_mm": y_mm})
        his.append({"type": "undo"})
        for n in chance.sample(range(pairs), rulings):
            firer, target = chance.sample([f"red-{n}", f"blue-{n}"], 2)
            his.append({"type": "rule", "procedure": "fire", "unit": firer, "target": target, "dice": [1]})
        his += [{"type": "advance", "turns": 1}, {"type": "release"}]
        yield commands + [("umpire", one) for one in his]


def play(session, commands):
    """Fire by troops that have fallen is refused, as in a real game."""
    for seat, command in commands:
        with suppress(Refused):
            session.submit(session.game.seats[seat], command)
