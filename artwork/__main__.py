"""Draw the pictures that ship with the product again, in their places."""

from artwork import convoy, crossing, hellwig, livermore, pratt, totten_kit, tutorial
from artwork.faces import draw_face
from artwork.kits import save_faces
from artwork.scenario_maps import draw_ground
from companion.resources import SCENARIOS

SKETCHES = {"the-crossing": crossing.SKETCH, "the-convoy": convoy.SKETCH, "tutorial": tutorial.SKETCH}


def draw_kit() -> None:
    save_faces("prussian", draw_face)


if __name__ == "__main__":
    draw_kit()
    for name, sketch in SKETCHES.items():
        draw_ground(sketch, SCENARIOS / name)
    livermore.draw()
    totten_kit.draw_kit()
    hellwig.draw()
    pratt.draw()
