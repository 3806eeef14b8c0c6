from PIL import Image

from companion.files.scenario import find_scenario, read_scenario
from companion.game.truth.state import blank, replayed
from companion.sim.table import SimulatedTable
from tests.served import companion

FRAME_PX = (1920, 1350)
WIDTH_PX = 1300


def take(studio):
    scenario = read_scenario(find_scenario("the-crossing"))
    units = replayed(blank(scenario.game), [scenario.opening]).world.units.values()
    table = SimulatedTable(scenario.map_path, scenario.game.setup.width_mm, scenario.kit, frame_px=FRAME_PX)
    frame = studio.scratch / "table.jpg"
    frame.write_bytes(table.photograph((one.piece, one.place) for one in units if one.piece and one.place))
    scanned = companion("scan", frame, "--map", "the-crossing", "--kit", "prussian", "--overlay", studio.scratch)
    assert scanned.returncode == 0, scanned.stderr
    picture = Image.open(studio.scratch / "table-overlay.jpg")
    picture.thumbnail((WIDTH_PX, WIDTH_PX))
    picture.save(studio.path("camera"), quality=75)
