"""Fit the weights of the signs to labelled scenes: `python -m benchmarks.recognition_weights SCENES...`.

Logistic regression on every pose that reaches the final choice. A right pose should score above zero, a ghost below
it, and a wrong reading of a real piece below the right one. Use it to try a new sign, by naming it in evidence.py.
"""

import json
import math
import sys
from operator import attrgetter
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from companion.files.kit import read_kit
from companion.files.pictures import read_picture
from companion.game.field.geometry import turn_deg
from companion.vision.finding.evidence import MARKED_WEIGHTS, PLAIN_WEIGHTS
from companion.vision.finding.faces import load_faces
from companion.vision.finding.finder import Leads, gather_trials
from companion.vision.finding.palette import Palette
from companion.vision.finding.signs import Signs
from companion.vision.placing.registration import register
from companion.vision.placing.sheet import Sheet
from companion.vision.preparing.scene import make_scene

NAMES = {True: list(MARKED_WEIGHTS.by_sign), False: list(PLAIN_WEIGHTS.by_sign)}
RIGHT_MM, RIGHT_DEG = 2, 10
STIFFNESS = 0.07


def is_right(fit, piece):
    turned = turn_deg(math.degrees(fit.foot[2]), piece["facing_deg"], fit.face.piece.symmetry)
    near = math.dist(fit.foot[:2], (piece["x_mm"], piece["y_mm"])) < RIGHT_MM
    return fit.face.piece.name == piece["type"] and near and abs(turned) < RIGHT_DEG


def lessons(frame, sheet, faces, pieces):
    """Whether it is marked, and a row that the weights should take above zero; its last term is for the start."""
    warp = register(frame, sheet).warp
    scene = make_scene(warp.straighten(frame), warp, sheet)
    scene, palette, trials = gather_trials(scene, Palette.guessed(faces, scene), Leads({}))

    def row(fit):
        signs = Signs(scene, palette.templates.rows(np.array([fit.kind])), fit.top[None])
        return np.array([*(attrgetter(name)(signs)[0] for name in NAMES[fit.marked]), 1])

    fits = palette.fits(scene, trials)
    readings = [[fit for fit in fits if is_right(fit, piece)] for piece in pieces]
    best = {found[0]: row(found[0]) for found in readings if found}
    owners = {cell: fit for fit in best for cell in fit.cells.tolist()}
    yield from ((fit.marked, signs) for fit, signs in best.items())
    for fit in set(fits).difference(*readings):
        owner = next((owners[cell] for cell in fit.cells.tolist() if cell in owners), None)
        if owner is None:
            yield fit.marked, -row(fit)
        elif owner.marked == fit.marked and fit.face.area_mm2 >= owner.face.area_mm2:
            yield fit.marked, best[owner] - row(fit)


def fitted(rows):
    ridge = STIFFNESS * np.append(rows[:, :-1].var(0), 0) + 1e-6

    def loss(weights):
        scores = rows @ weights
        return np.logaddexp(0, -scores).sum() + ridge @ weights**2, 2 * ridge * weights - expit(-scores) @ rows

    return minimize(loss, np.zeros(rows.shape[1]), jac=True).x


def main(folders):
    rows = {True: [], False: []}
    for path in sorted(path for folder in folders for path in folder.glob("*/truth.json")):
        folder, truth = path.parents[1], json.loads(path.read_text())
        sheet = Sheet(folder / "maps" / truth["map"] / "map.jpg", truth["map_width_mm"])
        faces, first = load_faces(read_kit(folder / "kits" / truth["kit"] / "kit.toml")), truth["frames"][0]
        for marked, row in lessons(read_picture(path.parent / first["file"]), sheet, faces, first["pieces"]):
            rows[marked].append(row)
    for marked, some in rows.items():
        if some:
            weights = dict(zip([*NAMES[marked], "start"], fitted(np.array(some)).round(1).tolist(), strict=True))
            print("marked" if marked else "plain", f"({len(some)} lessons):", weights)


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
