"""How often the camera costs the umpire a tap: `python -m benchmarks.questions SCENES`.

Each scene of the game tier is played as a game, a frame to a turn, by an umpire who knows the truth. The forces are
the first frame's blocks, and those that stand together form a body. He answers each doubt (once for a body), and
corrects whatever the sure proposals leave wrong.

It is played twice. "Told", he has ruled each loss and entered each reinforcement before he touches its block, as in
a game under rules. "Untold", blocks come and go without a word to the game, and each is then shown to him by design;
the page takes one answer for all of them, if all are right.
"""

import json
import math
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.sparse.csgraph import connected_components

from companion.files.kit import read_kit
from companion.files.pictures import read_picture
from companion.game.field.geometry import Place
from companion.game.proposing.blocks import near
from companion.game.proposing.pieces import MARKER_KINDS
from companion.vision.reader import TableReader
from tests.tabletop import Tabletop

ONE_BODY_MM = 30
EXCHANGED_MM = 3


def place(block):
    return Place(x_mm=block["x_mm"], y_mm=block["y_mm"], facing_deg=block["facing_deg"])


def new_game(kit_path, kit, blocks):
    sides = [kit.pieces[block["type"]].side for block in blocks]
    together = [
        [
            side == other_side and place(one).distance_mm(place(other)) < ONE_BODY_MM
            for other, other_side in zip(blocks, sides, strict=True)
        ]
        for one, side in zip(blocks, sides, strict=True)
    ]
    labels = [f"body-{label}" for label in connected_components(np.array(together))[1]]
    bodies = [{"id": label, "side": side} for label, side in dict(zip(labels, sides, strict=True)).items()]
    units = [
        {"id": block["id"], "side": side, "piece": block["type"], "parent": label, **place(block).plain()}
        for block, side, label in zip(blocks, sides, labels, strict=True)
    ]
    return Tabletop(units, bodies=bodies, rules="free", kit=str(kit_path))


class Umpire:
    def __init__(self, table, blocks):
        self.table, self.taps, self.came_or_went = table, Counter(), 0
        self.body_of = {block["id"]: table.world.units[block["id"]].parent for block in blocks}
        self.unit_of = {block["id"]: block["id"] for block in blocks}

    def tell(self, before, after):
        """Of the blocks that leave and arrive. One that is exchanged is left for the camera to notice."""
        gone, come = (
            [one for one in some if one["id"] not in {other["id"] for other in others}]
            for some, others in ((before, after), (after, before))
        )
        for block in gone + come:
            if any(
                place(block).distance_mm(place(other)) < EXCHANGED_MM for other in (come if block in gone else gone)
            ):
                continue
            if block in come:
                side = self.table.world.ground.pieces[block["type"]].side
                entry = {"id": block["id"], "side": side, "piece": block["type"], **place(block).plain()}
                self.table.do("umpire", type="add", units=[entry])
            elif block["id"] in self.unit_of:
                self.table.do("umpire", type="remove", unit=self.unit_of[block["id"]])

    def turn(self, reading, blocks):
        self.table.show(reading)
        doubts = [one for one in self.table.session.proposals if one.doubt]
        real = [one for one in doubts if one.kind in ("new", "missing") and self.is_so(one, blocks)]
        plain = [one for one in doubts if one.kind == "missing" or (one.kind == "new" and not one.candidates)]
        at_one_tap = len(plain) if all(one in real for one in plain) else 0
        self.taps["arrivals and departures"] += len(real) - max(at_one_tap - 1, 0)
        self.came_or_went += len(real)
        self.taps["other questions"] += len({one.body(self.table.world) or one.id for one in doubts if one not in real})
        sure = [one for one in self.table.session.proposals if not one.doubt]
        wrong = [one for one in sure + doubts if not self.is_so(one, blocks)]
        self.taps["corrections"] += sum(one in sure for one in wrong)
        self.table.do("umpire", type="dismiss", proposals=[one.id for one in wrong])
        self.table.do("umpire", type="confirm", proposals=[one.id for one in self.table.session.proposals])
        self.put_right([block for block in blocks if not block["hidden"]])

    def stands_for(self, piece, spot, block):
        return piece == block["type"] and near(self.table.world.ground, piece, spot, place(block))

    def is_so(self, proposal, blocks):
        spot = proposal.claim.place or proposal.start
        return any(self.stands_for(proposal.piece, spot, block) for block in blocks) == bool(proposal.block)

    def put_right(self, blocks):
        """A tap for each block that no unit stands on, and for each body that was taken for another."""
        units = self.table.world.on_map()
        standing = {b["id"]: next((u for u in units if self.stands_for(u.piece, u.place, b)), None) for b in blocks}
        self.unit_of |= {name: unit.id for name, unit in standing.items() if unit}
        mistaken = set()
        for block in blocks:
            if (unit := standing[block["id"]]) is None:
                self.taps["corrections"] += 1
                self.place_by_hand(block, [one for one in units if one not in standing.values()])
            elif self.body_of.setdefault(block["id"], unit.parent) != unit.parent:
                mistaken.add(self.body_of[block["id"]])
                self.body_of[block["id"]] = unit.parent
        self.taps["corrections"] += len(mistaken)

    def place_by_hand(self, block, spare):
        like = [one for one in spare if one.piece == block["type"]]
        if unit := min(like, key=lambda one: math.dist(one.place.xy, place(block).xy), default=None):
            self.table.do("umpire", type="place", unit=unit.id, **place(block).plain())
            self.table.do("umpire", type="chores-done")


def play(scenes, folder, truth, told):
    kit_path = scenes / "kits" / truth["kit"] / "kit.toml"
    kit = read_kit(kit_path)
    reader = TableReader(scenes / "maps" / truth["map"] / "map.jpg", truth["map_width_mm"], kit)
    turns = [
        (frame["file"], [one for one in frame["pieces"] if kit.pieces[one["type"]].kind not in MARKER_KINDS])
        for frame in truth["frames"]
    ]
    umpire = Umpire(new_game(kit_path, kit, turns[0][1]), turns[0][1])
    for (_, before), (file, blocks) in pairwise([turns[0], *turns]):
        if told:
            umpire.tell(before, blocks)
        umpire.turn(reader.read(read_picture(folder / file), umpire.table.session.expected()).reading, blocks)
    return umpire.taps + Counter(turns=len(turns), blocks=umpire.came_or_went)


def main(scenes, told):
    total = Counter()
    for path in sorted(scenes.glob("*/truth.json")):
        if (truth := json.loads(path.read_text()))["tier"] == "game":
            total += (taps := play(scenes, path.parent, truth, told))
            print(path.parent.name, dict(taps), flush=True)
    turns, blocks = total.pop("turns"), total.pop("blocks", 0)
    print(
        "Told:" if told else "Untold:",
        f"{total.total() / turns:.2f} taps a turn over {turns} turns:",
        *(f"{n} {what};" for what, n in total.items()),
        f"{blocks} blocks were asked about that had come or gone",
    )


if __name__ == "__main__":
    for told in (True, False):
        main(Path(sys.argv[1]), told)
