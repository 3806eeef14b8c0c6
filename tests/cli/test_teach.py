import io
import json
import shlex

import pytest
from PIL import Image

from companion import api
from companion.cli import main
from companion.errors import BadInput
from companion.files.home import home_path
from companion.files.kit import find_kit, read_kit
from companion.files.maps import find_map
from companion.game.field.geometry import Place
from companion.sim.table import SimulatedTable
from tests.served import companion
from tests.vision.teaching import MAP, MAP_WIDTH_MM, SECRET, laid_out, prussian, sheet_table, with_metadata

TYPES = ["red-half-battalion", "blue-squadron", "red-battery"]
SCENARIO = 'name = "Ours"\nrules = "free"\nkit = "prussian"\n[map]\nimage = "VALLEY"\nscale = 8000\n'


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos")
    table = SimulatedTable(MAP, MAP_WIDTH_MM, prussian())
    (folder / "sheet.jpg").write_bytes(with_metadata(sheet_table(folder, prussian()).frame(laid_out(TYPES, columns=3))))
    (folder / "empty.jpg").write_bytes(with_metadata(table.frame([])))
    (folder / "play.jpg").write_bytes(table.photograph([(TYPES[0], Place(x_mm=400, y_mm=120, facing_deg=215))]))
    (folder / "blank.png").touch()
    Image.new("RGB", (400, 300), "grey").save(folder / "grey.png")
    return folder


@pytest.fixture
def teach(photos, monkeypatch, capsys):
    """Runs the command in this process, with these lines typed. Gives its status, output and message."""

    def run(arguments, *lines):
        monkeypatch.chdir(photos)
        monkeypatch.setattr("sys.argv", ["companion", "teach", *shlex.split(arguments)])
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


def test_a_taught_kit_and_map_are_scanned_with_by_name(teach, photos):
    assert teach("sheet.jpg --kit 'Club Set'", 'name="1st Foot" scores=2', "drop", "KIND=artillery")[0] == 0
    pieces = read_kit(find_kit("club set")).pieces
    assert [(name, one.scores) for name, one in pieces.items()] == [("1st Foot", 2), ("red-artillery", None)]
    assert teach("empty.jpg --map valley --map-width-mm 594", "y")[0] == 0
    [piece] = json.loads(
        companion("scan", photos / "play.jpg", "--map", "Valley", "--kit", "Club Set", "--json").stdout
    )["pieces"]
    assert piece["type"] == "1st Foot"
    assert (piece["x_mm"], piece["y_mm"], piece["facing_deg"]) == pytest.approx((400, 120, 215), abs=2)


def test_a_map_serves_no_game_until_it_is_approved_and_then_has_no_metadata(teach, tmp_path):
    (scenario := tmp_path / "ours.toml").write_text(SCENARIO)
    status, _, message = teach("empty.jpg --map valley --map-width-mm 594", "")
    assert (status, "not approved" in message) == (2, True)
    with pytest.raises(BadInput, match="no such picture"):
        api.new_game(scenario, tmp_path / "game")
    teach("empty.jpg --map valley --map-width-mm 420 --top left --approve")
    api.new_game(scenario, tmp_path / "game")
    with Image.open(find_map("valley").picture) as picture:
        assert picture.height / picture.width == pytest.approx(594 / 420, abs=0.01)
    written = [path for folder in (home_path(), tmp_path / "game") for path in folder.rglob("*") if path.is_file()]
    assert not [path for path in written if SECRET in path.read_bytes()]


def test_a_kit_is_replaced_only_when_asked_and_the_old_one_is_kept(teach):
    teach("sheet.jpg --kit mine --yes")
    assert "already a kit" in teach("sheet.jpg --kit MINE --yes")[2]
    teach("sheet.jpg --kit mine --replace", "", "drop", "drop")
    kept = [find_kit("mine"), home_path() / "kits" / ".replaced" / "mine" / "kit.toml"]
    assert [len(read_kit(path).pieces) for path in kept] == [1, 3]


@pytest.mark.parametrize("find", [find_kit, find_map])
def test_a_name_too_long_for_a_path_is_not_found(find):
    with pytest.raises(BadInput, match=r"no (such picture|kit)"):
        find("x" * 300)


@pytest.mark.parametrize(
    ("arguments", "lines", "said"),
    [
        ("--kit mine", [], "no photo"),
        ("sheet.jpg", [], "either --kit"),
        ("sheet.jpg --kit ../mine", [], "cannot be called"),
        ("sheet.jpg --kit nul", [], "cannot be called"),
        ("sheet.jpg --kit Prussian", [], "built-in"),
        ("sheet.jpg --kit mine --paper foolscap", [], "A4, Letter"),
        ("sheet.jpg --kit mine --paper 29.7x21", [], "greater than or equal to 50"),
        ("sheet.jpg --kit mine --corners 1,2,3", [], "not four corners"),
        ("sheet.jpg --kit mine --corners '0,0 9000,0 9000,900 0,900'", [], "outside the photo"),
        ("nowhere.jpg --kit mine", [], "Check the path"),
        ("blank.png --kit mine", [], "not a picture"),
        ("grey.png --kit mine", [], "--corners"),
        ("grey.png --kit mine --corners '0,0 400,300 400,0 0,300'", [], "No piece was found"),
        ("sheet.jpg --kit mine", [""], "answers ran out"),
        ("sheet.jpg --kit mine", ["name=a", "name=A"], "Another piece is called"),
        ("empty.jpg --map /tmp/valley --map-width-mm 594", [], "cannot be called"),
        ("empty.jpg --map valley", [], "--map-width-mm"),
        ("empty.jpg --map valley --map-width-mm nan", [], "finite"),
        ("empty.jpg --map valley --map-width-mm 594 --top north", [], "right, bottom"),
    ],
)
def test_bad_input_gets_one_plain_message_and_saves_nothing(teach, arguments, lines, said):
    status, _, message = teach(arguments, *lines)
    assert (status, len(message.splitlines()), said in message) == (2, 1, True), message
    assert not list(home_path().rglob("*.toml"))
