"""Stored playthroughs, in which any change of behaviour shows as a diff.

A file in playthroughs/ is named for a built-in scenario, and is both script and transcript. Its comments and its
lines that begin with `>` are written by hand:

    > red {"type": "pass"}        a seat's command
    > wait 240                    so many seconds pass
    > block r1 135 255 0          the camera sees that unit's block there: x, y and facing

The indented lines are what came of each. After a change that you meant, write them again and read the diff:

    python -m tests.rules.generic.playthrough
"""

import json
from collections import Counter
from pathlib import Path

from companion.errors import CompanionError
from companion.game.field.geometry import Place
from companion.game.proposing.readings import Seen, TableReading
from tests.tabletop import Tabletop

STORED = sorted((Path(__file__).parent / "playthroughs").glob("*.txt"))
INDENT = "    "


def transcript(path):
    table = Tabletop.of(path.stem)
    lines, shown = [], {}
    for line in path.read_text("utf-8").splitlines():
        if not line.startswith(INDENT):
            lines.append(line)
        if line.startswith(">"):
            refusal = _carry_out(table, *line.split(maxsplit=2)[1:])
            now = {seat: dict(_items(table.view(seat))) for seat in table.game.seats}
            lines += [INDENT + change for change in (*refusal, *_changes(shown, now))]
            shown = now
    return "\n".join(lines) + "\n"


def _carry_out(table, who, what=""):
    try:
        if who == "wait":
            table.wait(float(what))
        elif who == "block":
            unit, x_mm, y_mm, facing_deg = what.split()
            place = Place(x_mm=x_mm, y_mm=y_mm, facing_deg=facing_deg)
            table.show(TableReading((Seen(unit, table.world.units[unit].piece, place, 1.0),)))
        elif who != "begin":
            table.do(who, **json.loads(what))
    except CompanionError as error:
        return [f"{type(error).__name__}: {error}"]
    return []


def _changes(before, after):
    """One line for each thing that changed, with the seats for which it did."""
    seats_of = {}
    for seat, items in after.items():
        old = before.get(seat, {})
        for key in {**items, **old}:
            if items.get(key) != old.get(key):
                seats_of.setdefault(f"{key}: {items.get(key, '-')}", []).append(seat)
    return [f"{'all' if len(seats) == len(after) else ', '.join(seats)} | {text}" for text, seats in seats_of.items()]


def _items(view):
    """A view as named texts."""
    yield from ((key, view[key]) for key in ("time", "turn", "phase", "undo") if view.get(key))
    yield from view["facts"].items()
    for unit in view["units"]:
        place = "off the map" if unit["x_mm"] is None else "at {x_mm:.0f}, {y_mm:.0f} facing {facing_deg:.0f}"
        particulars = [f"{key} {value}" for key, value in unit["attrs"].items()] + [unit.get("condition")]
        yield unit["id"], ", ".join(filter(None, [f"{unit['kind']} {place.format(**unit)}", *particulars]))
    for report in view["reports"]:
        yield f"report {report['n']}", report["text"] + " (withdrawn)" * report["withdrawn"]
    if question := view["question"] or (view.get("pending") or {}).get("question"):
        yield "question", question["prompt"]
    if offers := Counter(action["command"]["type"] for action in view["actions"]):
        yield "actions", ", ".join(f"{count} {kind}" for kind, count in offers.items())
    for proposal in view.get("proposals", ()):
        yield f"proposal for {proposal['unit']}", proposal["doubt"] or f"a sure {proposal['kind']}"
    for number, ruling in enumerate(view.get("rulings", ()), 1):
        yield f"ruling {number}", ruling["summary"]
        for line_number, line in enumerate(ruling["working"], 1):
            yield f"working {number}.{line_number}", "{label}: {text} [{mark}]".format(**line)


if __name__ == "__main__":
    for stored in STORED:
        stored.write_text(transcript(stored), "utf-8", newline="\n")
