"""Draw the kit and the invented ground of Livermore's game again: `python -m artwork.livermore`."""

from shapely import LineString, Point

from artwork.curves import curve
from artwork.frame import Frame
from artwork.ground import Margins, River, Wording
from artwork.livermore_kit import draw_kit
from artwork.names import forest, spot, spread, village
from artwork.scenario_maps import draw_ground
from artwork.sketch import Sketch
from companion.game.truth.world import METRES_A_YARD
from companion.resources import SCENARIOS

# fmt: off
RIVER = ((512, 0), (524, 40), (516, 86), (530, 132), (538, 176), (534, 214), (544, 256), (536, 304), (548, 360),
         (542, 420))
STREAMS = {
    "Plum Run": ((232, 420), (262, 372), (318, 352), (382, 358), (446, 342), (494, 352), (545, 338)),
    "Dry Fork": ((196, 40), (252, 52), (318, 44), (392, 58), (456, 50), (519, 66)),
}
PONDS = (((178, 36), (190, 28), (204, 34), (200, 46), (184, 48)),)
MARSHES = {"Beaver Swamp": ((290, 344), (316, 332), (350, 340), (356, 366), (324, 378), (296, 368))}
WOODS = (
    ("Hickory Wood", False, ((214, 92), (244, 72), (292, 76), (312, 100), (290, 122), (240, 126))),
    ("The Cedars", True, ((0, 310), (52, 292), (112, 306), (136, 350), (120, 404), (50, 410), (-6, 392))),
    ("", False, ((452, 98), (474, 84), (498, 98), (496, 126), (468, 130))),
    ("", False, ((176, 296), (198, 284), (222, 294), (216, 316), (188, 320))),
    ("", True, ((556, 250), (598, 240), (600, 330), (562, 326))),
)
HIGHWAY = ((0, 226), (70, 220), (140, 214), (220, 216), (300, 212), (380, 208), (440, 204), (496, 196), (526, 195),
           (536, 195), (560, 193), (594, 186))
LANES = (
    ((140, 214), (152, 168), (196, 146), (270, 142), (340, 112), (410, 86), (470, 72), (504, 110), (496, 196)),
    ((140, 214), (160, 258), (230, 276), (310, 304), (400, 318), (480, 306), (537, 296), (594, 350)),
    ((160, 258), (150, 330), (172, 420)),
    ((340, 112), (346, 60), (332, 0)),
    ((496, 196), (492, 250), (480, 306)),
)
VILLAGES = (("Ansel's Store", (128, 204), 20), ("Tolliver", (484, 187), 22))
RIDGES = (
    (24, 34, ((404, 146), (412, 176))), (20, 32, ((406, 244), (412, 270))), (12, 30, ((212, 176), (218, 190))),
    (10, 28, ((216, 244), (222, 252))), (26, 36, ((50, 120), (96, 128))), (20, 30, ((40, 350), (84, 350))),
    (18, 24, ((572, 60), (578, 130))),
)
RAVINES = (
    ((368, 128), (384, 138), (398, 144)), ((446, 282), (432, 274), (418, 268)), ((70, 166), (72, 146), (72, 130)),
)
# fmt: on
LABELS = (
    village("Ansel's Store", 92, 192),
    village("Tolliver", 468, 222),
    forest("HICKORY  WOOD", 5.6, 1.0, (222, 106), (262, 100), (304, 102)),
    forest("THE  CEDARS", 6.0, 2.0, (24, 356), (70, 350), (122, 356)),
    spread("Signal Hill", 5.4, 0.6, (408, 134), (430, 138), (452, 146)),
    spread("Bald Knob", 5.4, 0.6, (404, 292), (428, 294), (452, 292)),
    spread("Orchard Ridge", 5.0, 0.5, (178, 166), (204, 162), (232, 162)),
    spread("Beaver Swamp", 4.6, 0.3, (298, 368), (324, 370), (352, 368)),
    spread("Plum Run", 4.4, 0.4, (392, 352), (414, 346), (438, 339)),
    spread("Dry Fork", 4.4, 0.4, (400, 54), (422, 52), (446, 46)),
    spread("Tolliver River", 5.2, 0.6, (546, 172), (541, 146), (533, 118)),
    spot("Ford", 522, 288),
)
IN_YARDS = Wording("for the American Kriegsspiel, scale", "Scale of", "yards", "A yard is 0.91 metres", METRES_A_YARD)

SKETCH = Sketch(
    frame=Frame((594.0, 420.0), scale=5000, px_per_mm=4),
    margins=Margins("of the hills before", "TOLLIVER", (20, 20), (572.0, 372.0), scale_paces=1000, wording=IN_YARDS),
    river=River(
        "Tolliver River", curve(*RIVER), 7.0, bridge=LineString([(529, 195), (543, 195)]), ford=Point(537, 296)
    ),
    streams=STREAMS,
    ponds=PONDS,
    marshes=MARSHES,
    woods=WOODS,
    highway=HIGHWAY,
    lanes=LANES,
    villages=VILLAGES,
    windmills=(),
    ridges=RIDGES,
    ravines=RAVINES,
    labels=LABELS,
)


def draw() -> None:
    draw_kit()
    draw_ground(SKETCH, SCENARIOS / "the-rear-guard")


if __name__ == "__main__":
    draw()
